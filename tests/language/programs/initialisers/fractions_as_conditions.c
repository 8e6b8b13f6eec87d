/* A floating constant is tested against zero without being truncated first. */
/* verify: role=consteval feature=constant-expressions feature=floating-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int truths[] = {!0.5, 0.25 && 1e-300, 0.0 || 1e-4000L, 0.1f ? 1 : 2, -0.0 ? 1 : 2};

int main(void)
{
    int i;
    for (i = 0; i < 5; i++) printf("%d\n", truths[i]);
    return 0;
}
