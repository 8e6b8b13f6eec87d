/* #line is decimal, and splices, comments and skipped groups all count as lines. */
/* verify: role=gate role=preprocess feature=line-control feature=line-splices */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
#line 010
    printf("%d\n", __LINE__);
    /* two
       lines */
#if 0
    skipped \
text
#endif
    printf("%d\n", __LI\
NE__ > 16);
    printf("%d\n", __LINE__);
#line 32760
    printf("%d\n", __LINE__);
    return 0;
}
