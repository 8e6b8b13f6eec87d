/* Pasting touches only the first and the last token of the variable arguments. */
/* verify: role=preprocess feature=variadic-macros feature=token-pasting */
int printf(const char *, ...);

#define WRAP(...) 1 ## __VA_ARGS__ ## 9
#define CALL(macro, ...) macro(__VA_ARGS__)
#define SUBTRACT(a, b) a - b

int main(void)
{
    int many[] = {WRAP(2, 3, 4)}, none[] = {WRAP()};
    printf("%d %d %d %d\n", many[0], many[1], many[2], none[0]);
    printf("%d\n", CALL(SUBTRACT, WRAP(5, 6)));
    return 0;
}
