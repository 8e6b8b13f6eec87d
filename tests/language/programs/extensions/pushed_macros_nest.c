/* push_macro keeps a stack for each name, and remembers that a name was undefined. */
/* verify: role=preprocess feature=macros */
int printf(const char *, ...);

#define VALUE 1
#pragma push_macro("VALUE")
#undef VALUE
#pragma push_macro("VALUE")
#define VALUE(x) x

int main(void)
{
    int VALUE = VALUE(3);
#pragma pop_macro("VALUE")
    printf("%d\n", VALUE);
#pragma pop_macro("VALUE")
    printf("%d\n", VALUE);
    return 0;
}
