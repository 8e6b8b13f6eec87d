/* A nested struct keeps its tail padding, and passes on its alignment. */
/* verify: role=declarator feature=structs feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct inner { long wide; char narrow; };
struct outer { struct inner inner; char after; };
struct holder { char before; union { long double real; char bytes[17]; } either; };

int main(void)
{
    struct outer outer;
    printf("%d %d\n", (int)(&outer.after - (char *)&outer), (int)sizeof outer);
    printf("%d\n", (int)sizeof(struct holder));
    return 0;
}
