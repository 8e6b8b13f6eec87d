/* A cast to void discards a value of any type, but not the effects of computing it. */
/* verify: role=irgen feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct large { long items[8]; };
static int effects;
static struct large make(void) { static struct large large; effects += 10; return large; }
int main(void)
{
    (void)effects++;
    (void)make();
    (void)(void)(effects && (make(), 1));
    (void)(effects += 100.5L);
    printf("%d\n", effects);
    return 0;
}
