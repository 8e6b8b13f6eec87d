/* A block that is entered again by goto gets its strings and its implied zeros afresh. */
/* verify: role=irgen feature=initialisers feature=storage-duration */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    int round = 0;
    again:
    {
        char text[70] = "ab";
        struct { int a : 4, b : 4; double real; char *pointer; } record = {1};
        printf("%s %d %d %g %d\n", text, text[69], record.b, record.real, !record.pointer);
        text[0] = text[2] = text[69] = 'x';
        record.b = 3, record.real = 1, record.pointer = "set";
    }
    if (++round < 2) goto again;
    return 0;
}
