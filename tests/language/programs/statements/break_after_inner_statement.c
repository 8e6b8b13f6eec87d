/* After an inner loop or switch ends, break and continue refer to the outer one again. */
/* verify: role=irgen feature=loops feature=switch */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int limit = 4;
    int i, j;
    for (i = 0; i < limit; i++) {
        switch (i) {
        case 1:
            for (j = 0; j < limit; j++)
                if (j == 2)
                    break;
            printf("inner %d\n", j);
            continue;
        case 2:
            do continue; while (0);
            break;
        }
        if (i == 2)
            break;
        printf("outer %d\n", i);
    }
    printf("%d\n", i);
    return 0;
}
