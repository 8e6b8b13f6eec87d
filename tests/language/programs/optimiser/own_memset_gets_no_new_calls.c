/* A loop cannot become a call of memset or memcpy where the unit has its own by that name. */
/* verify: role=pass feature=optimisation */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int calls;
static void memset(void) { calls++; }
static int memcpy = 5;
void (*volatile count)(void) = memset;
int *volatile number = &memcpy;
char filled[100], copied[100];
int main(void)
{
    volatile int given = 90;
    int length = given, i;
    for (i = 0; i < length; i++)
        filled[i] = 7;
    for (i = 0; i < length; i++)
        copied[i] = filled[i];
    count();
    printf("%d %d %d %d %d\n", filled[89], copied[89], copied[90], calls, *number);
    return 0;
}
