/* A callback from the library may call it in turn, and change a static that the caller reads. */
/* verify: role=emit role=regalloc feature=library feature=function-pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
void qsort(void *, unsigned long, unsigned long, int (*)(const void *, const void *));
double atof(const char *);
static int was_called;
static int by_value(const void *left, const void *right)
{
    double first = atof(*(char *const *)left), second = atof(*(char *const *)right);
    was_called = 1;
    return (first > second) - (first < second);
}
int main(void)
{
    char *words[] = {"10", "-2.5", "9e0"};
    was_called = 0;
    qsort(words, 3, sizeof *words, by_value);
    printf("%s %s %s %d\n", words[0], words[1], words[2], was_called);
    return 0;
}
