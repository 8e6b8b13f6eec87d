/* Dense, sparse, narrow and 64-bit switches, and labels in odd places. */
/* verify: role=irgen role=isel feature=switch */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static int dense(int value)
{
    int result = 0;
    switch (value) {
    case -2: result += 1;
    case -1: result += 2; break;
    case 0: case 1: return 10;
    default: result = 100;
    case 3: result += 4; break;
    case 4: break;
    case 5: return 50;
    case 2 * 3: return 60;
    }
    return result;
}

static int sparse(int value)
{
    switch (value) {
    case -2147483647 - 1: return 1; case -1000: return 2; case 7: return 3;
    case 4096: return 4; case 1000000: return 5; case 2147483647: return 6;
    }
    return 0;
}

static int wide(unsigned long value)
{
    switch (value) {
    case 0: return 1; case 1: return 2; case 2: return 3; case 3: return 4; case 4: return 5;
    case 0x80000000: return 6; case 0x100000000: return 7; case 0x8000000000000000: return 8; case -1: return 9;
    }
    return 0;
}

static int far_table(long value)
{
    switch (value) {
    case 0x500000000: return 1; case 0x500000001: return 2; case 0x500000002: return 3;
    case 0x500000003: return 4; case 0x500000004: return 5; case 0x500000005: return 6;
    }
    return 0;
}

static int top(unsigned value)
{
    switch (value) {
    case -1: return 1; case -2: return 2; case -3: return 3; case -4: return 4; case -5: return 5; case 0: return 6;
    }
    return 0;
}

static void duff(char *to, const char *from, int count)
{
    int rounds = (count + 3) / 4;
    switch (count % 4) {
    case 0: do { *to++ = *from++;
    case 3:      *to++ = *from++;
    case 2:      *to++ = *from++;
    case 1:      *to++ = *from++;
            } while (--rounds > 0);
    }
    *to = '\0';
}

int main(void)
{
    static int dense_results[] = {104, 3, 2, 10, 10, 104, 4, 0, 50, 60, 104};
    static int sparse_cases[] = {8, -2147483647 - 1, -1000, 7, 4096, 1000000, 2147483647};
    static unsigned long wide_cases[] = {0x100000001, 0, 1, 2, 3, 4, 1UL << 31, 1UL << 32, 1UL << 63, -1};
    char buffer[12];
    int i, total = 0;
    for (i = 0; i < 11; i++) CHECK(dense_results[i], dense(hide(i - 3)));
    for (i = 0; i < 7; i++) CHECK(i, sparse(hide(sparse_cases[i])));
    for (i = 0; i < 10; i++) CHECK(i, wide(hide_long(wide_cases[i])));
    for (i = 0; i < 8; i++) CHECK(i % 7, far_table(hide_long(0x4ffffffff + i)));
    for (i = 1; i < 7; i++) CHECK(i % 6, top(hide(-i)));
    CHECK(0, far_table(hide(2)));
    CHECK(104, dense(hide(-2147483647 - 1)));
    CHECK(18, dense(-2) + sparse(1000000) + wide(-1) + top(-1));
    duff(buffer, "abcdefghij", hide(7));
    CHECK_STRING("abcdefg", buffer);
    switch ((char)hide(255)) { case 255: total = 1; break; case -1: total = 2; }
    CHECK(2, total);
    switch (hide(1)) { int skipped; total = 9; case 1: skipped = 3; total += skipped; }
    switch (total++) { }
    switch (0) default: total++;
    CHECK(7, total);
    for (i = 0; i < 3; i++) { switch (i) { case 0: continue; case 1: switch (i) { case 1: break; } total += 10; } total += 100; }
    CHECK(217, total);
    return finish();
}
