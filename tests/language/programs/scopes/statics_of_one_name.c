/* Statics of one name in sibling blocks are distinct from each other and from a global. */
/* verify: role=symbols role=irgen feature=storage-duration feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int n = 100, n_1 = 200;
static void step(void)
{
    { static int n = 1; printf("%d ", n++); }
    { static int n = 10; printf("%d ", n++); }
    printf("%d %d\n", n++, n_1);
}

int main(void)
{
    step();
    step();
    return 0;
}
