/* A long run of digits and an exponent out of range can cancel. */
/* verify: role=normalize feature=floating-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%g\n", 0.00000000000000000000000000000000000000000000000001e50f);
    printf("%g\n", 100000000000000000000000000000000000000000000000000e-50F);
    printf("%g\n", .000000000000000000000000000001e330);
    printf("%g %Lg\n", 0e999999, 0.0e-999999L);
    return 0;
}
