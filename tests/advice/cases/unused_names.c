#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include "unused_names.h"

int sink(int);

static int idle; /* unused-variable: 'idle' defined but not used */
static const char version[] = "1"; /* unused-const-variable: 'version' defined but not used */
static volatile int for_the_debugger;
static int only_set, only_measured, pointed_at;
static int excused __attribute__((unused));
__attribute__((used)) static int kept;
int exported, *pointer = &pointed_at, sized[sizeof only_measured];

static void forgotten(void) {} /* unused-function: 'forgotten' defined but not used */
static int spin(int n) { return n ? spin(n - 1) : 0; } /* unused-function */
static void promised(void); /* unused-function: 'promised' declared 'static' but never defined */
static int in_table(void) { return 1; }
static int in_sizeof(void) { return 1; }
static int called_early(void);
static void excused_early(void) __attribute__((__unused__));
static void excused_early(void) {}
static inline void offered(void) {}
int (*table[])(void) = {in_table};

int *unnamed = (int[]){1, 2};
const char *name(void) { return __func__; }

struct parts { int n, *p, a[2]; };
typedef int spare __attribute__((unused));

void never_named(void)
{
    int plain; /* unused-variable: unused variable 'plain' */
    int given = sink(called_early()); /* unused-variable */
    static int lasting; /* unused-variable */
    int (*function)(int parameter); /* unused-variable */
    int hidden = 0; /* unused-variable */
    int marked __attribute__((unused)), unmarked; /* unused-variable: unused variable 'unmarked' */
    __attribute__((unused)) int first, second;
    spare by_type;
    int cast, measured, in_length, in_type, in_case, in_enumerator;
    char buffer[sizeof in_length];
    __typeof__(in_type) alike = 0;
    enum { size = sizeof in_enumerator };
    { int hidden = 1; sink(hidden); }
    for (int i = 0;;) break; /* unused-variable */
    sink(({ int inner; 1; })); /* unused-variable */
    (void)cast;
    switch (sizeof measured + sizeof buffer + sizeof in_sizeof() + alike) { case sizeof in_case: ; }
    only_set = size;
}

static int called_early(void) { return 0; }

void never_read(int *out)
{
    int scalar; /* unused-but-set-variable: variable 'scalar' set but not used */
    int array[2][2]; /* unused-but-set-variable */
    struct parts record; /* unused-but-set-variable */
    int left, right; /* unused-but-set-variable */ /* unused-but-set-variable */
    int *through = out, *indexed = out, chained, tested, counted = 0, index = 0, taken, in_literal;
    struct parts holder, *arrow = (struct parts *)out;
    scalar = chained = 1;
    array[index][1] = 1;
    record.n = 1;
    record.a[1] = 1;
    left = 1, right = 2;
    *through = 1;
    indexed[0] = 1;
    holder.p = out;
    holder.p[0] = 1;
    arrow->n = 1;
    counted++;
    if ((tested = sink(0))) sink(1);
    taken = 1;
    in_literal = 1;
    sink(*&taken + (struct parts){.n = in_literal}.n);
}

int variadic(int last, ...)
{
    va_list arguments;
    int only_asserted = 1;
    va_start(arguments, last);
    va_end(arguments);
    assert(only_asserted);
    return 0;
}

void labels(int n)
{
again:
    if (n--) goto again;
idle: /* unused-label: label 'idle' defined but not used */
    sink(({ if (n) goto out; 1; }));
out:;
}

void other_labels(void)
{
again:; /* unused-label */
spared: __attribute__((unused));
}
