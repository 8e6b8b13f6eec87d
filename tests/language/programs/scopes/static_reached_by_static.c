/* A function that only a block static's initialiser mentions is still emitted. */
/* verify: role=symbols role=irgen feature=storage-duration feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

typedef int (*Action)(void);
static int secret(void) { return 42; }
static Action *table(void)
{
    static Action actions[] = {0, secret};
    static Action *last = actions + 1;
    return last;
}

int main(void)
{
    printf("%d\n", (*table())());
    return 0;
}
