/* A dense switch on an int that was cut from a long looks only at the low half. */
/* verify: role=isel feature=switch feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile long start = 0x7700000000;
    long value;
    for (value = start; value < start + 7; value++)
        switch ((int)value) {
        case 0: printf("zero\n"); break;
        case 1: printf("one\n"); break;
        case 2: printf("two\n"); break;
        case 3: printf("three\n"); break;
        case 4: printf("four\n"); break;
        case 5: printf("five\n"); break;
        default: printf("other\n");
        }
    return 0;
}
