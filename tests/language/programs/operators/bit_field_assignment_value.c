/* An assignment to a bit-field yields what the field then holds. */
/* verify: role=irgen feature=assignment feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct fields { unsigned plain : 3; signed int with_sign : 3; };
int main(void)
{
    volatile int thirteen = 13;
    struct fields fields = {0, 0};
    int plain = fields.plain = thirteen;
    int with_sign = fields.with_sign = thirteen;
    printf("%d %d\n", plain, with_sign);
    printf("%d\n", (fields.plain += 3) ? 1 : 2);
    return 0;
}
