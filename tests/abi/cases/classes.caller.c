#include "check.h"
#include "classes.h"

#define SET_UP(type, first, last) \
    static type big, small; \
    type result, expected; \
    big.first = 20, big.last = 30, small.first = 1, small.last = 2; \
    expected = big

/* The type's name stands in for the file's, so that a failure says which type it was. */
#define COMPARE(type, first, last, digest) \
    check_floating(#type, __LINE__, expected.first, result.first); \
    check_floating(#type, __LINE__, expected.last, result.last); \
    check_floating(#type, __LINE__, digest, others)

#define CHECK_ROOMY(type, first, last) { \
        SET_UP(type, first, last); \
        expected.last += 1; \
        result = roomy##type(big, 4, 5); \
        COMPARE(type, first, last, 45); \
    }

#define CHECK_CROWDED(type, first, last) { \
        SET_UP(type, first, last); \
        expected.last += small.first + small.last; \
        result = crowded##type(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, big, 6, 7, small); \
        COMPARE(type, first, last, 7867); \
    }

#define CHECK_VARIADIC(type, first, last) { \
        SET_UP(type, first, last); \
        expected.last += 8 * (small.first + small.last); \
        result = variadic##type(9, big, 8, small, small, small, small, small, small, small, small, 9.0); \
        COMPARE(type, first, last, 89); \
    }

int main(void)
{
    EACH_TYPE(CHECK_ROOMY)
    EACH_TYPE(CHECK_CROWDED)
    EACH_VARIADIC_TYPE(CHECK_VARIADIC)
    return finish();
}
