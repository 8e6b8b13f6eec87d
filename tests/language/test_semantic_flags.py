"""-fwrapv and -fno-strict-aliasing define what the standard leaves undefined."""

from tests.support import C89, run_ok

WRAPPING = r"""
#include <limits.h>
#include <stdio.h>
volatile int largest = INT_MAX, smallest = INT_MIN;
int grows(int x) { return x + 1 > x; }
long successor(int x) { return x + 1; }
long doubled(int x) { return x * 2; }
long negated(int x) { return -x; }
long decremented(int x) { return --x; }
int steps(void) { int x, count = 0; for (x = INT_MAX - 2; x > 0; x++) count++; return count; }
int main(void) {
    printf("%d %ld %ld ", grows(largest), successor(largest), doubled(largest));
    printf("%ld %ld %d", negated(smallest), decremented(smallest), steps());
    return 0;
}
"""

PUNNING = r"""
#include <stdio.h>
int overwrite(int *whole, float *real) { *whole = 1; *real = 2.0f; return *whole; }
int (*volatile opaque)(int *, float *) = overwrite;
int main(void) { int cell; printf("%x", opaque(&cell, (float *)&cell)); return 0; }
"""


def output_of(tmp_path, text, *flags):
    source = tmp_path / "program.c"
    source.write_text(text)
    return run_ok(C89, "run", "-O2", "--check", *flags, source)


def test_signed_overflow_wraps(tmp_path):
    wrapped = "0 -2147483648 -2 -2147483648 2147483647 3"
    assert output_of(tmp_path, WRAPPING, "-fwrapv") == wrapped


def test_any_type_may_access_an_object(tmp_path):
    assert output_of(tmp_path, PUNNING, "-fno-strict-aliasing") == "40000000"
    assert output_of(tmp_path, PUNNING) == "1"
