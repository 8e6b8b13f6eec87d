/* A prototype may take and return a struct that is completed only before the call. */
/* verify: role=symbols role=typecheck feature=prototypes feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct wide;
static struct wide swap(struct wide);
static struct wide (*pointer)(struct wide) = swap;
struct wide { long a, b, c; };
static struct wide swap(struct wide w) { long a = w.a; w.a = w.c; w.c = a; return w; }

int main(void)
{
    struct wide before = {1, 2, 3}, after = pointer(before);
    printf("%ld %ld %ld\n", after.a, after.c, before.a);
    return 0;
}
