/* Bit-fields of char, short and enum types use the units and signs of those types. */
/* verify: role=declarator role=typecheck feature=bit-fields feature=enums */
int printf(const char *, ...);

enum level { LOW, HIGH = 3 };
struct bytes { char a : 5, b : 5; unsigned char c : 3; };
struct mixed { short a : 9; char b : 7; enum level level : 2; };

int main(void)
{
    struct bytes bytes = {-16, 15, 7};
    struct mixed mixed = {-256, -1, HIGH};
    printf("%d %d %d %d\n", (int)sizeof bytes, bytes.a, bytes.b, bytes.c);
    printf("%d %d %d %d\n", (int)sizeof mixed, mixed.a, mixed.b, mixed.level);
    return 0;
}
