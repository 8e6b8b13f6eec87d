/* A store that is soon overwritten stays if a call or a narrower load comes between. */
/* verify: role=pass feature=optimisation feature=calls */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int state;
static void report(void) { printf("%d\n", state); }
static void (*volatile callback)(void) = report;
int main(void)
{
    unsigned char *volatile bytes = (unsigned char *)&state;
    int second_byte;
    state = 1;
    callback();
    state = 0x4200;
    second_byte = bytes[1];
    state = 3;
    printf("%d %d\n", second_byte, state);
    return 0;
}
