/* A narrow unsigned bit-field promotes to int under unary operators, shifts and ?:. */
/* verify: role=typecheck feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct bits { unsigned small : 4; };

int main(void)
{
    struct bits bits = {5};
    int yes = 1;
    printf("%d %d %ld\n", -bits.small < 0, ~bits.small < 0, (long)-bits.small);
    printf("%d %d\n", bits.small << 8, (yes ? bits.small : -1) - 6 < 0);
    printf("%d\n", (unsigned)bits.small - 6 < 1);
    switch (bits.small) { case 21: return 1; case 5: printf("five\n"); }
    return 0;
}
