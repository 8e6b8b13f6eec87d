/* A wide string fills an array of wchar_t's type, also with the braces left out. */
/* verify: role=typecheck role=irgen feature=initialisers feature=wide-characters */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

typedef int Wide;
static struct { Wide exact[2]; int n; Wide padded[4]; } record = {L"ab", 7, L"c"};

int main(void)
{
    Wide rows[][3] = {L"x", {L"yz"}, 1, 2};
    printf("%d %d %d %d\n", record.exact[1], record.n, record.padded[0], record.padded[3]);
    printf("%d %d %d %d\n", (int)sizeof rows, rows[0][2], rows[1][1], rows[2][1]);
    return 0;
}
