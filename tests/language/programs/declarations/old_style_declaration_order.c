/* The identifier list orders the parameters, whatever the order of their declarations. */
/* verify: role=symbols role=irgen feature=old-style-functions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct pair { long a; double b; };
static void show(first, second, third, fourth, fifth)
    char *fifth, third;
    struct pair fourth;
    long double second;
{
    printf("%d %Lg %c %g %s\n", first, second, third, fourth.b, fifth);
}

int main(void)
{
    struct pair pair = {0, 4.5};
    show(1, 2.5L, '3', pair, "five");
    return 0;
}
