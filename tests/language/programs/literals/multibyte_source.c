/* A UTF-8 character is several elements of a narrow string, and one of a wide string. */
/* verify: role=gate role=normalize feature=wide-characters feature=string-literals */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%d %d\n", (int)sizeof "é€𝄞", (int)sizeof L"é€𝄞");
    printf("%d %d %d\n", L'é', L"é€𝄞"[1], L"é€𝄞"[2]);
    printf("%d %d\n", "é"[0], L"\303\251"[1]);
    return 0;
}
