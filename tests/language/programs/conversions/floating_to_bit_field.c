/* A floating value stored in a bit-field loses its fraction, and comes back with its sign. */
/* verify: role=irgen feature=floating-conversions feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct fields { signed int small : 4; unsigned large : 32; };
int main(void)
{
    volatile double negative = -7.9, huge = 4000000000.5;
    struct fields fields = {0, 0};
    fields.small = negative;
    fields.large = huge;
    printf("%.1f %.1f\n", (double)fields.small, (double)fields.large);
    fields.small *= 0.5;
    printf("%d\n", fields.small);
    return 0;
}
