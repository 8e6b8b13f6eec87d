/* An operand that #if does not evaluate may divide by zero, and still gives its type. */
/* verify: role=preprocess feature=conditional-inclusion */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
#if 1 || 1 / 0
    printf("or\n");
#endif
#if !(0 && (1 % 0 || 1 / 0))
    printf("and\n");
#endif
#if (0 ? 1u / 0 : -1) > 0 && (1 ? 2 : 0 ? 1 / 0 : 3) == 2
    printf("choice\n");
#endif
    return 0;
}
