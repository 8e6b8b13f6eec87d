/* Bytes that mean something to an assembler pass through a string unchanged. */
/* verify: role=normalize role=irgen feature=string-literals */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static const char text[] = "\0" "1\n#;\"\\\r\f\177\200\377" "7%@\0";

int main(void)
{
    unsigned i;
    for (i = 0; i < sizeof text; i++) printf(" %d", (unsigned char)text[i]);
    printf("\n");
    return 0;
}
