/* A library function changes a local through its address, or through one that it kept. */
/* verify: role=pass feature=library feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
char *strtok(char *, const char *);
long strtol(const char *, char **, int);
int main(void)
{
    char text[] = "12,34,56", *end = 0;
    long number;
    strtok(text, ",");
    text[5] = ';';
    strtok(0, ";");
    number = strtol(text + 3, &end, 10);
    printf("%d %ld %ld\n", text[5], number, end - text);
    return 0;
}
