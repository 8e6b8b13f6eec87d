/* Every call of an inline function shares its static, and has its own parameters. */
/* verify: role=symbols role=irgen feature=inline feature=storage-duration */
int printf(const char *, ...);

static inline int next(int step)
{
    static int total;
    int *address = &step;
    *address *= 2;
    return total += step;
}

int main(void)
{
    int step = 1, (*pointer)(int) = next;
    next(step);
    pointer(step);
    printf("%d %d\n", next(step), step);
    return 0;
}
