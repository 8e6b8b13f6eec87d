/* A local whose address was kept as an integer can still be changed through it. */
/* verify: role=pass feature=optimisation feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static volatile unsigned long kept;
int main(void)
{
    int local = 1;
    kept = (unsigned long)&local;
    local = 2;
    *(int *)kept += 40;
    printf("%d\n", local);
    return 0;
}
