/* An implicit declaration ends with its block, so the name is free again outside. */
/* verify: role=symbols feature=implicit-declarations feature=scopes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    { printf("%d\n", abs(-12)); }
    {
        typedef long abs;
        printf("%d\n", (int)sizeof(abs));
    }
    { printf("%d %d\n", (int)sizeof abs(1), abs(-34)); }
    return 0;
}
