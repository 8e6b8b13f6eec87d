/* A union is copied as bytes, not as its first or its most aligned member. */
/* verify: role=irgen feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

union value { long double real; float single; unsigned char bytes[16]; };
static union value same(union value value) { return value; }

int main(void)
{
    union value from, to;
    int i;
    for (i = 0; i < 16; i++) from.bytes[i] = 255 - i;
    to = same(from);
    printf("%d %d %d\n", to.bytes[0], to.bytes[10], to.bytes[15]);
    return 0;
}
