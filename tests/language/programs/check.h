/* Assertions for self-checking programs. A program ends with `return finish();`, which
   prints "ok" only if at least one check ran and every check held. */
#ifndef CHECK_H
#define CHECK_H

int printf(const char *, ...);

#define CHECK(expected, actual) check_integer(__FILE__, __LINE__, (long)(expected), (long)(actual))
#define CHECK_FLOAT(expected, actual) check_floating(__FILE__, __LINE__, (expected), (actual))
#define CHECK_STRING(expected, actual) check_string(__FILE__, __LINE__, (expected), (actual))

/* Checks one operator four times: with each operand a constant, and unknown until run time. */
#define CHECK_BINARY_WITH(check, expected, type, left, op, right) \
    do { \
        volatile type hidden_left = (type)(left), hidden_right = (type)(right); \
        check(expected, (type)(left) op (type)(right)); \
        check(expected, hidden_left op (type)(right)); \
        check(expected, (type)(left) op hidden_right); \
        check(expected, hidden_left op hidden_right); \
    } while (0)
#define CHECK_BINARY(expected, type, left, op, right) \
    CHECK_BINARY_WITH(CHECK, expected, type, left, op, right)
#define CHECK_FLOAT_BINARY(expected, type, left, op, right) \
    CHECK_BINARY_WITH(CHECK_FLOAT, expected, type, left, op, right)

/* Checks one conversion three times: in a static initialiser, folded, and at run time. */
#define CHECK_CAST_WITH(check, expected, to, from, value) \
    do { \
        static to initialised = (to)(from)(value); \
        volatile from hidden = (from)(value); \
        check(expected, initialised); \
        check(expected, (to)(from)(value)); \
        check(expected, (to)hidden); \
    } while (0)
#define CHECK_CAST(expected, to, from, value) CHECK_CAST_WITH(CHECK, expected, to, from, value)
#define CHECK_FLOAT_CAST(expected, to, from, value) \
    CHECK_CAST_WITH(CHECK_FLOAT, expected, to, from, value)

static int checks_run, checks_failed;

/* These return their argument, in a way that no optimiser may see through. */
static int hide(int value) { volatile int copy = value; return copy; }
static long hide_long(long value) { volatile long copy = value; return copy; }
static double hide_double(double value) { volatile double copy = value; return copy; }

static void check_integer(const char *file, int line, long expected, long actual)
{
    checks_run++;
    if (expected != actual) {
        checks_failed++;
        printf("%s:%d: expected %ld, got %ld\n", file, line, expected, actual);
    }
}

static void check_floating(const char *file, int line, long double expected, long double actual)
{
    checks_run++;
    /* The ordered comparisons catch a NaN even if == is what is broken. */
    if (!(expected == actual && expected <= actual && expected >= actual)) {
        checks_failed++;
        printf("%s:%d: expected %.21Lg, got %.21Lg\n", file, line, expected, actual);
    }
}

static void check_string(const char *file, int line, const char *expected, const char *actual)
{
    int i = 0;
    checks_run++;
    while (expected[i] != '\0' && expected[i] == actual[i])
        i++;
    if (expected[i] != actual[i]) {
        checks_failed++;
        printf("%s:%d: expected \"%s\", got \"%s\"\n", file, line, expected, actual);
    }
}

static int finish(void)
{
    if (checks_run == 0 || checks_failed != 0) {
        printf("%d of %d checks failed\n", checks_failed, checks_run);
        return 1;
    }
    printf("ok\n");
    return 0;
}

#endif
