/* A decimal exactly between two doubles goes to the even one; any excess breaks the tie. */
/* verify: role=normalize role=consteval feature=floating-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%.17g\n", 1.00000000000000011102230246251565404236316680908203125);
    printf("%.17g\n", 1.000000000000000111022302462515654042363166809082031250000001);
    printf("%.17g\n", 1.00000000000000033306690738754696212708950042724609375);
    printf("%.17g %.17g\n", 1e23, 8.41e21);
    return 0;
}
