/* A counter that rises on one path and falls on another is bounded on neither side. */
/* verify: role=pass feature=optimisation feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    const char *volatile text = "()))((((";
    const char *next = text;
    int depth = 0;
    while (*next) {
        printf("%d %d %ld\n", depth < 0, depth > 0, (long)depth);
        if (*next++ == '(') {
            depth++;
            continue;
        }
        depth--;
    }
    return 0;
}
