/* An address escapes when the structure that holds it is copied. */
/* verify: role=pass feature=optimisation feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct handle { long tag; int *object; };
static struct handle published;
static void increment(void) { ++*published.object; }
static void (*volatile callback)(void) = increment;
int main(void)
{
    int counter = 10;
    struct handle handle;
    handle.tag = 0;
    handle.object = &counter;
    published = handle;
    counter = 20;
    callback();
    printf("%d\n", counter);
    return 0;
}
