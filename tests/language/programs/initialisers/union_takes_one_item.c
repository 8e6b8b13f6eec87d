/* A union consumes items for its first member only, and is padded to its full size. */
/* verify: role=typecheck role=irgen feature=initialisers feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

union small { char first; long rest[2]; };
static struct { union small a; int between; union small b[2]; int last; } all = {1, 2, 3, 4, 5};
static union { int : 3; float real; int whole; } named = {2};

int main(void)
{
    printf("%d %d %d %d %d\n", all.a.first, all.between, all.b[0].first, all.b[1].first, all.last);
    printf("%g\n", named.real);
    return 0;
}
