/* A string fills a character array, but is one element of an array of pointers. */
/* verify: role=typecheck feature=initialisers feature=string-literals */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static struct { char *pointers[2]; char letters[2]; } mixed = {"a", "b", "c"};
static char *one[] = {"only"}, deep[][2][3] = {"ab", "cd", "ef"};
static char *braced = {"scalar"};

int main(void)
{
    printf("%s %s %s\n", mixed.pointers[0], mixed.pointers[1], mixed.letters);
    printf("%d %d %s %s\n", (int)sizeof one, (int)sizeof deep, deep[1][0], braced);
    return 0;
}
