/* Trigraphs are replaced before lines are spliced, so a splice cannot form one. */
/* verify: role=gate feature=trigraphs feature=line-splices */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    const char *first = "?\
?=", *second = "??\
(";
    printf("%s %s\n", first, second);
    printf("%s %s\n", "??a??", "????-");
    return 0;
}
