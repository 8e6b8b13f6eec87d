/* Static data mixes bit-fields, bytes that share their unit, and addresses. */
/* verify: role=irgen feature=initialisers feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int target = 9;
static struct mixed {
    char lead; int a : 5, : 3, b : 7; char tail; int *pointer; unsigned : 0, c : 17, d : 17;
} mixed = {-1, -16, 63, -2, &target, 0x1ffff, 3.9};

int main(void)
{
    printf("%d %d %d %d\n", mixed.lead, mixed.a, mixed.b, mixed.tail);
    printf("%d %d %d\n", *mixed.pointer, mixed.c, mixed.d);
    return 0;
}
