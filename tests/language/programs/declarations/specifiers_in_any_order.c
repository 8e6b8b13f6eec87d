/* Storage classes and qualifiers may follow or split the type specifiers. */
/* verify: role=parse role=declarator feature=declarators feature=qualifiers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct pair { int a, b; } const static pair = {1, 2};
enum { ON = 3 } typedef Switch;
char volatile typedef unsigned Byte;
double const extern long half;
const long double half = 0.5;

int main(void)
{
    int register short signed small = -4;
    Byte auto const byte = 255;
    Switch static state = ON;
    printf("%d %d %d %d %Lg\n", pair.b, small, byte, (int)state, half);
    return 0;
}
