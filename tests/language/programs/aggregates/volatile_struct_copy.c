/* The value of a qualified struct is unqualified, and its members' addresses are not. */
/* verify: role=typecheck role=irgen feature=qualifiers feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct pair { int a; char text[3]; };
static const struct pair constant = {1, "hi"};
static volatile struct pair device;
static struct pair fetch(void) { return device; }

int main(void)
{
    struct pair copy;
    const volatile char *text = device.text;
    device = constant;
    copy = fetch();
    copy.a += (copy.a ? constant : device).a;
    printf("%d %s %c\n", copy.a, copy.text, text[1]);
    return 0;
}
