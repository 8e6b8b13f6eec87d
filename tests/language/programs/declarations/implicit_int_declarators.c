/* With no type specifier, int is the base of every kind of declarator. */
/* verify: role=parse role=declarator feature=implicit-declarations feature=declarators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static numbers[] = {4, 5}, *second = numbers + 1;
*first() { return numbers; }
(twice)(register n) { return 2 * n; }
struct record { const member; volatile bits : 3; };

int main(void)
{
    struct record record = {1, -2};
    printf("%d %d %d\n", *first(), twice(*second), record.bits);
    printf("%d %d\n", (int)sizeof(const), (const)2.9);
    return 0;
}
