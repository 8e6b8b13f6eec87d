/* Storing a bit-field keeps what the right operand's call wrote to its neighbour. */
/* verify: role=irgen feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static struct { unsigned a : 4, b : 4; char c; } shared;
static int change(void) { shared.b += 3; shared.c += 5; return 2; }

int main(void)
{
    shared.a = change();
    shared.a += change();
    printf("%d %d %d\n", shared.a, shared.b, shared.c);
    return 0;
}
