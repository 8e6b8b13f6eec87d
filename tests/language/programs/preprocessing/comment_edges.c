/* Comments do not nest, share no star between their ends, and ignore quotes. */
/* verify: role=preprocess role=lex feature=comments */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    int a = 1 /*/ + 10 /*/ + 100;
    int b = 2 /***/ * /****/ 3 /* ** / */;
    int c = 4 /* it's " */ + 5 /* " */;
    int *p = &b;
    printf("%d %d %d %d\n", a, b, c, 12 / *p/**/*2);
    printf("%d %s\n", '"' /* " */, "*/" /* /* */ "/*");
    return 0;
}
