/* Empty and variadic macro arguments, va_copy and #include_next. */
/* verify: role=preprocess feature=variadic-macros feature=va-copy feature=include-next */
/* verify: flags="-Iinclude -Iinclude_next" */
#include <layered.h>
#include <stdarg.h>
#include "check.h"

#define QUOTE(...) #__VA_ARGS__
#define SPELL(...) QUOTE(__VA_ARGS__)
#define PASTE(a, b, c) a ## b ## c
#define THIRD(a, b, c, ...) c
#define COUNT(...) THIRD(__VA_ARGS__, 2, 1, 0)
#define REST(first, ...) __VA_ARGS__
#define NAMED(count, values...) sum_twice(count, values)

static int sum_twice(int count, ...)
{
    va_list list, copy;
    int total;
    va_start(list, count);
    total = va_arg(list, int);
    va_copy(copy, list);
    for (int i = 1; i < count; i++) total += va_arg(list, int);
    for (int i = 1; i < count; i++) total += 100 * va_arg(copy, int);
    va_end(copy);
    va_end(list);
    return total;
}

int main(void)
{
    CHECK_STRING("", QUOTE());
    CHECK_STRING("a, b,c", QUOTE(a, b,c));
    CHECK_STRING("", SPELL(PASTE(,,)));
    CHECK(13, PASTE(1,,3));
    CHECK(2, PASTE(,2,));
    CHECK(21, COUNT(x, y) * 10 + COUNT((x, y)));
    CHECK_STRING("2, 3", SPELL(REST(1, 2, 3)));
    CHECK_STRING("", SPELL(REST(1,)));
    CHECK(3536, NAMED(8, 1, 2, 3, 4, 5, 6, 7, 8));
    CHECK(23, UPPER_LAYER + LOWER_LAYER + SIBLING);
    return finish();
}
