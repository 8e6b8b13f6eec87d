/* A static is initialised even where control never passes its declaration. */
/* verify: role=irgen feature=storage-duration */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int next(int which)
{
    switch (which) {
        static int value = 40;
        int scratch = 99;
    case 0:
        scratch = 1;
        return value += scratch;
    }
    goto inside;
    if (0) { static int dead = 7; inside: return dead++; }
    return -1;
}

int main(void)
{
    next(0);
    next(1);
    printf("%d %d\n", next(0), next(1));
    return 0;
}
