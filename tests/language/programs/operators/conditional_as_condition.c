/* Conditionals nest inside the conditions of others, and under ! and &&. */
/* verify: role=irgen role=cfg feature=conditional-operator feature=logical-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int count = 8;
    int bits;
    for (bits = 0; bits < count; bits++) {
        int first = bits & 1, second = bits & 2, third = bits & 4;
        if (!(first ? second : !third) && (second ? 0.5 : third))
            printf("%d: taken\n", bits);
        else
            printf("%d: %d\n", bits, (first ? third : second) ? 7 : first || third);
    }
    return 0;
}
