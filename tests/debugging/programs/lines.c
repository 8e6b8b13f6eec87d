/* The tests find lines by their comments. The last store is past the end of its block. */
#include <stdlib.h>
#include "lines.h"

volatile int seen;

__attribute__((noinline)) int inner(volatile int *cells, int index)
{
    seen = index; /* first */
    seen += included(cells, index); /* second */
    return seen + 1; /* third */
}

__attribute__((noinline)) void outer(volatile int *cells)
{
    int i;
    for (i = 0; i < 9; i++) { /* for */
        if (i == 1) /* if-skip */
            continue; /* continue */
        if (i == 3) /* if-stop */
            break; /* break */
        seen = inner(cells, i); /* call */
    }
    seen = 0; /* after */
} /* closing */

int main(void)
{
    int *cells = malloc(2 * sizeof *cells); /* malloc */
    outer(cells); /* main */
    free(cells); /* free */
    return 0;
}
