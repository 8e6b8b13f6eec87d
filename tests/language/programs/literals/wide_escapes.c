/* A wide escape fills a whole wchar_t, and ends where its literal ends. */
/* verify: role=normalize feature=wide-characters */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    const int *text = L"\777\x100" L"1\xd800\x7fffffff";
    int i;
    for (i = 0; i < 6; i++) printf("%x\n", (unsigned)text[i]);
    printf("%d %d %d\n", L'\400', L'\xffffffff', (int)sizeof L"");
    return 0;
}
