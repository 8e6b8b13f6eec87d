/* Declarations in separate blocks name one object, defined only afterwards. */
/* verify: role=symbols role=irgen feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static void set(void) { extern long shared; shared += 5; }
static long get(void) { int shared = 0; { extern long shared; return shared; } }
long shared = 10;

int main(void)
{
    set();
    printf("%ld %ld\n", get(), shared);
    return 0;
}
