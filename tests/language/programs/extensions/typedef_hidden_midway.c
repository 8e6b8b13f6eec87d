/* The same tokens are a declaration, then an expression, once a typedef is hidden. */
/* verify: role=parse role=symbols feature=mixed-declarations feature=typedefs */
int printf(const char *, ...);

typedef int Name;

int main(void)
{
    int x = 3;
    { x++; Name (x); x = 50; printf("%d\n", x); }
    for (int Name = 0; Name < 2; Name++)
        for (int i = 0; i < 1; i++)
            if (Name) printf("%d\n", (Name) * x);
    Name (y) = 6;
    printf("%d %d\n", x, y);
    return 0;
}
