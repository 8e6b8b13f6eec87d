/* The system's own headers, and the library behind them. */
/* verify: flags="-std=c89 -pedantic-errors -lm" */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double sqrt(double);

struct entry { char key; double weight; };

static int by_weight(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    return (a->weight > b->weight) - (a->weight < b->weight);
}

static void farewell(void) { fputs("at exit\n", stdout); }

int main(void)
{
    static struct entry entries[] = {{'c', 3.5}, {'a', -1}, {'b', 2}};
    char *text = malloc(32), *end;
    ldiv_t parts = ldiv(-7L, 2L);
    size_t i;
    assert(text != NULL);
    atexit(farewell);
    qsort(entries, 3, sizeof *entries, by_weight);
    for (i = 0; i < 3; i++)
        text[i] = toupper(entries[i].key);
    strcpy(text + i, "99999999999999999999");
    printf("%s %lu\n", text, (unsigned long)strlen(text));
    errno = 0;
    printf("%d", strtol(text + 3, &end, 10) == LONG_MAX);
    printf(" %d %d\n", errno == ERANGE, isdigit(end[-1]) != 0);
    printf("%ld %ld %d\n", parts.quot, parts.rem, (int)offsetof(struct entry, weight));
    printf("%.3f %d\n", sqrt(entries[1].weight), INT_MIN);
    free(text);
    return EXIT_SUCCESS;
}
