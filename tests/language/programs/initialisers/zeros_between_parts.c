/* Long runs of zeros between initialised parts keep every part in its place. */
/* verify: role=irgen feature=initialisers feature=arrays */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static struct { char tag; long gap[5000]; const char *name; } sparse[3] = {
    {'a', {1}, "first"}, {0}, {'c', {0, 0, 2}, "third"}
};

int main(void)
{
    printf("%c %ld %s\n", sparse[0].tag, sparse[0].gap[4999], sparse[0].name);
    printf("%d %ld %s\n", !sparse[1].name, sparse[2].gap[2], sparse[2].name);
    return 0;
}
