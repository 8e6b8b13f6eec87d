/* The operand of sizeof may follow a null pointer or divide by zero. */
/* verify: role=typecheck feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct record { char name[13]; struct record *next; long double weights[2]; };
int main(void)
{
    struct record *volatile null = 0;
    volatile int zero = 0;
    printf("%lu %lu\n", sizeof *null->next->next, sizeof null->next->name);
    printf("%lu %lu\n", sizeof(1 / zero), sizeof(null->weights[1 % zero] = zero++));
    printf("%d\n", zero);
    return 0;
}
