/* Constants round properly among the subnormals of each type. */
/* verify: role=normalize role=irgen feature=floating-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%.9g %.9g\n", 1.4e-45f, 1.1754942e-38f);
    printf("%.17g %.17g\n", 2.4703282292062328e-324, 2.2250738585072011e-308);
    printf("%.17g\n", 7.4109846876186981e-324);
    printf("%.21Lg %.21Lg\n", 3.7e-4951L, 3.3621031431120935059e-4932L);
    return 0;
}
