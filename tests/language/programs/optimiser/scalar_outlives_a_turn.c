/* The standard leaves `total` indeterminate on each turn. With gcc it keeps its value, and real
   programs count on that. */
/* verify: role=irgen feature=optimisation */
int printf(const char *, ...);
volatile int turns = 4;
int main(void)
{
    int i;
    for (i = 0; i < turns; i++) {
        int total;
        if (i == 0)
            total = turns;
        total += i;
        printf("%d\n", total);
    }
    return 0;
}
