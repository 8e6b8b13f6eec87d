/* A call to an undeclared function promotes its arguments, and the name is then usable. */
/* verify: role=symbols role=typecheck feature=implicit-declarations */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int early(void)
{
    int result = later(1.5f, (unsigned char)200), (*pointer)() = later;
    return result + pointer(0.5, 0);
}
int later(double real, int whole) { return real * 2 + whole; }

int main(void)
{
    printf("%d\n", early());
    return 0;
}
