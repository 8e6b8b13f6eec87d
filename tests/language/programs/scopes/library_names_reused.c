/* With no header included, a static may take a library function's name and differ from it. */
/* verify: role=symbols role=irgen feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int abs(int n) { return n + 1; }
static int strlen(const char *text) { return *text; }
static double sqrt = 2.5;
static char exit[] = "stay";

int main(void)
{
    printf("%d %d %g %s\n", abs(-5), strlen("A"), sqrt, exit);
    return 0;
}
