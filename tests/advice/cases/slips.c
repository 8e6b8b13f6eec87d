#include <alloca.h>
#include <ctype.h>

int next(void);
struct holder { int n, a[2], *p; };

void conditions(int a, int b)
{
    if (a = b) {} /* parentheses: suggest parentheses around assignment used as truth value */
    while (a = next()) {} /* parentheses */
    do {} while (a = next() != 0); /* parentheses */
    for (a = 0; a = b; a = 1) {} /* parentheses */
    if (b ? a = 1 : 0) {} /* parentheses */
    if ((a = b)) {}
    if (!(a = b) || (a = 1) && (b = 2)) {}
    while ((a = next()) != 0) {}
    if (a -= b) {}
    if (a = b, a) {}
    switch (a = b) {}
}

void branches(int a, int b)
{
    if (a) if (b) next(); else next(); /* dangling-else: suggest explicit braces to avoid ambiguous 'else' */
    if (a) while (b) if (b) next(); else next(); /* dangling-else */
    if (a) { if (b) next(); else next(); }
    if (a) if (b) next(); else next(); else next();
    if (a) do if (b) next(); else next(); while (0);
    if (a) if (b) next();
}

int subscripts(int *table, char c, signed char small, char *text)
{
    int sum = table[c]; /* char-subscripts: array subscript has type 'char' */
    sum += table[*text]; /* char-subscripts */
    sum += table[(unsigned char)c] + table[(int)c] + table[small] + table[c - 'a'];
    return sum + table['a'] + table[(char)1] + *(table + c) + isalpha(c);
}

void *addresses(int n, struct holder *given, int array_parameter[])
{
    int local, array[2], *pointer = &local;
    static int lasting[2];
    struct holder holder = *given;
    switch (n) {
    case 0: return &local; /* return-local-addr: function returns address of local variable */
    case 1: return array + 1; /* return-local-addr */
    case 2: return (char *)&holder.a[1]; /* return-local-addr */
    case 3: return &n; /* return-local-addr */
    case 4: return (int[]){1, 2}; /* return-local-addr */
    case 5: return alloca(4); /* return-local-addr */
    case 6: return lasting;
    case 7: return &holder.p[1];
    case 8: return given->a;
    case 9: return &array_parameter[1];
    case 10: return "text";
    default: return pointer == array ? given : 0;
    }
}

long depth(void) { int local; return (long)&local; }
