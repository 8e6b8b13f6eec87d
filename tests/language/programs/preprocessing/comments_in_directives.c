/* Comments may surround the # of a directive, and may hide a directive. */
/* verify: role=preprocess feature=comments feature=conditional-inclusion */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

/* before */ # /* between */ define /* over
two lines */ VALUE /**/ 5
#
# /* a null directive */
/*
#undef VALUE
*/
#if 0
/*
#else
*/
#undef VALUE
#endif /* after */

int main(void)
{
    printf("%d\n", VALUE);
    return 0;
}
