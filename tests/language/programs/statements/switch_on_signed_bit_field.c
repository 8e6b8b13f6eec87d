/* A switch on a signed bit-field sees its negative values. */
/* verify: role=irgen feature=switch feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct step { unsigned before : 5; signed int delta : 2; };
int main(void)
{
    volatile struct step step = {31, 0};
    int bits;
    for (bits = -2; bits < 2; bits++) {
        step.delta = bits;
        switch (step.delta) {
        case -2: printf("far back\n"); break;
        case -1: printf("back\n"); break;
        case 2: case 3: printf("not extended\n"); break;
        default: printf("ahead %d\n", step.delta);
        }
    }
    return 0;
}
