/* A pointer to void steps by bytes, in a static initialiser as at run time. */
/* verify: role=typecheck role=consteval feature=constant-expressions feature=sizeof */
int printf(const char *, ...);

static char text[] = "abcdef";
static void *start = (void *)text + 2;

int main(void)
{
    void *at = start;
    at++;
    at += 2;
    printf("%c %d %d\n", *(char *)--at, (int)(start - (void *)text), (int)sizeof(void));
    return 0;
}
