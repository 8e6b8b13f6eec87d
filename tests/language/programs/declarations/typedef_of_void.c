/* A typedef of void serves as an empty parameter list, a result and a cast. */
/* verify: role=declarator role=parse feature=typedefs feature=prototypes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

typedef void Nothing;
static int calls;
static Nothing touch(Nothing);
static void touch(void) { calls++; }
static int count(Nothing) { return calls; }

int main(void)
{
    Nothing *pointer = &calls;
    (Nothing)touch();
    printf("%d %d\n", count(), *(int *)pointer);
    return 0;
}
