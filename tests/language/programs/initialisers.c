/* Aggregate initialisers, with and without inner braces, in static and automatic storage. */
/* verify: role=typecheck role=irgen feature=initialisers */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

struct pair { int a[2]; char b; };
struct named { char name[4]; const char *text; double weight; };
union first { struct { char x, y; } parts; long whole; };

#define DEFINE_CHECKS(function, storage) \
    static void function(void) { \
        storage int scalar = {3}, partial[40] = {1, 2,}, flat[][3] = {1, 2, 3, 4}; \
        storage int column[3][2] = {{1}, {2}, 3, 4}, cube[2][2][2] = {{1, 2, 3}, {{4}, 5}}; \
        storage struct pair pairs[] = {1, 2, 3, {{4}, 5}, {6, 7}, 8}; \
        storage struct named names[] = {"abc", "def", 1, {{'x'}, 0, 2.5F}, "full"}; \
        storage union first unions[2] = {1, 2, {{3}}}; \
        storage struct { char rows[2][3]; float tail; } text = {"ab", "c", 2}; \
        storage unsigned char converted[] = {257, -1, 2.9, {'a'}}; \
        CHECK(3, scalar); \
        CHECK(2, partial[1] + partial[2] + partial[hide(39)]); \
        CHECK(24, sizeof flat); \
        CHECK(4, flat[1][0] + flat[1][2]); \
        CHECK(204, column[1][0] * 100 + column[1][1] * 10 + column[2][1]); \
        CHECK(305, cube[0][1][0] * 100 + cube[1][0][1] * 10 + cube[1][1][0]); \
        CHECK(48, sizeof pairs); \
        CHECK(357, pairs[0].b * 100 + pairs[1].b * 10 + pairs[2].a[1]); \
        CHECK(8, pairs[3].a[0] + pairs[3].b + pairs[1].a[1]); \
        CHECK_STRING("def", names[0].text); \
        CHECK_STRING("x", names[1].name); \
        CHECK_FLOAT(3.5, names[0].weight + names[1].weight + names[2].weight); \
        CHECK(1, names[2].name[3] == 'l' && !names[2].text); \
        CHECK(23, unions[0].parts.y * 10 + unions[1].parts.x); \
        CHECK('c' + 2, text.rows[1][0] + text.tail); \
        CHECK(355, converted[0] + converted[1] + converted[2] + converted[3]); \
    }
DEFINE_CHECKS(check_static, static)
DEFINE_CHECKS(check_automatic, auto)

static void dirty_stack(void) { volatile char junk[2000]; int i; for (i = 0; i < 2000; i++) junk[i] = -1; }

int main(void)
{
    int i;
    check_static();
    dirty_stack();
    check_automatic();
    for (i = 0; i < 2; i++) { int fresh[3] = {1}; CHECK(1, fresh[0]++ + fresh[2]++); }
    return finish();
}
