/* Each run of alloca gives new bytes, whether the runs stand in a row or in an unrolled loop. */
/* verify: role=pass feature=optimisation feature=alloca */
int printf(const char *, ...);
int main(void)
{
    char *first = __builtin_alloca(8), *second = __builtin_alloca(8), *turns[3];
    int i;
    *first = 1;
    *second = 2;
    for (i = 0; i < 3; i++) {
        turns[i] = __builtin_alloca(4);
        *turns[i] = i;
    }
    printf("%d %d, %d %d %d\n", *first, *second, *turns[0], *turns[1], *turns[2]);
    return 0;
}
