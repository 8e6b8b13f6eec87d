/* Unnamed bit-fields take room but add no alignment; a zero width at a boundary adds nothing. */
/* verify: role=declarator feature=bit-fields feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%d\n", (int)sizeof(struct { char a; int : 0; char b; }));
    printf("%d\n", (int)sizeof(struct { char a; int : 0; }));
    printf("%d\n", (int)sizeof(struct { int : 0; char a; }));
    printf("%d\n", (int)sizeof(struct { char a; int : 25; char b; }));
    printf("%d\n", (int)sizeof(struct { int a : 32, : 0, : 0, b : 1; }));
    printf("%d\n", (int)sizeof(union { char a; int : 17; }));
    return 0;
}
