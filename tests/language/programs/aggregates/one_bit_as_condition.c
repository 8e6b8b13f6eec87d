/* A test of an updated bit-field sees the truncated value. */
/* verify: role=irgen feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    struct { unsigned flag : 1; } bit = {0};
    struct { unsigned count : 2; } ring = {0};
    int turns = 0;
    if (bit.flag = 2) printf("set\n"); else printf("clear\n");
    while (++ring.count) turns++;
    printf("%d %d\n", turns, !(bit.flag += 4));
    printf("%d\n", --bit.flag && ring.count-- == 0);
    printf("%d\n", ring.count);
    return 0;
}
