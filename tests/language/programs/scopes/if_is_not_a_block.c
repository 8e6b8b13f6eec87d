/* In C89 a selection or iteration statement opens no scope of its own. */
/* verify: role=symbols role=parse feature=scopes feature=enums */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

enum { FIRST = 1, SECOND = 2 };
typedef char Third;

int main(void)
{
    if (sizeof(enum { FIRST = 10 }) == 0) return 1;
    while (sizeof(enum { SECOND = 20 }) == 0) return 2;
    switch (sizeof(enum { Third = 30 })) ;
    printf("%d %d %d\n", FIRST, SECOND, (Third) - 1);
    return 0;
}
