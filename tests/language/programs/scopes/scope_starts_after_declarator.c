/* A name is hidden only once its declarator is complete. */
/* verify: role=symbols feature=scopes feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static char size[3];
enum { count = 2 };

int main(void)
{
    long size[sizeof size], after = sizeof size;
    int count[count] = {sizeof count};
    printf("%ld %d %d\n", after, count[0], count[1]);
    return 0;
}
