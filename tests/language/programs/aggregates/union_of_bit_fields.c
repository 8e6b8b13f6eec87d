/* Every bit-field of a union starts at bit 0. */
/* verify: role=declarator role=irgen feature=unions feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

union bits { unsigned whole; unsigned low : 3; int nibble : 4; unsigned : 9; unsigned most : 20; };

int main(void)
{
    union bits bits = {0x1234567d};
    printf("%d %d %x\n", bits.low, bits.nibble, (unsigned)bits.most);
    printf("%d\n", (int)sizeof bits);
    return 0;
}
