/* Subtraction and division keep their order when one operand is a narrower type in memory. */
/* verify: role=isel feature=long-double feature=assignment */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile long double ten = 10;
    volatile float single = 4;
    volatile short half = 5;
    volatile double real = 8;
    printf("%Lg %Lg %Lg %Lg\n", ten - single, single - ten, ten / half, half / ten);
    real /= ten;
    half -= ten;
    ten /= single;
    printf("%g %d %Lg\n", real, half, ten);
    return 0;
}
