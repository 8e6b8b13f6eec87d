/* , ## drops its comma only when the variable arguments are left out. */
/* verify: role=preprocess feature=variadic-macros feature=token-pasting */
int printf(const char *, ...);

#define QUOTE(...) #__VA_ARGS__
#define SPELL(...) QUOTE(__VA_ARGS__)
#define LIST(first, ...) [first, ## __VA_ARGS__]
#define ONLY(...) [0, ## __VA_ARGS__]
#define NOTHING

int main(void)
{
    printf("%s %s %s\n", SPELL(LIST(1)), SPELL(LIST(1,)), SPELL(LIST(1,2,3)));
    printf("%s %s\n", SPELL(ONLY()), SPELL(LIST(1,NOTHING)));
    return 0;
}
