"""The value and form of constant expressions. The expected values are gcc's."""

import re

import pytest

from c89.contracts.text import consteval as text
from tests.constants import evaluated


def verdict(expression):
    return re.sub(r"#\d+", "", text.render(*evaluated(expression))).rstrip("\n")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("-7 / 2", "-3 (integral)"),
        ("-7 % 2", "-1 (integral)"),
        ("-7 >> 1", "-4 (integral)"),
        ("1 << 31", "-2147483648 (integral)"),
        ("0u - 1", "4294967295 (integral)"),
        ("-1 < 0u", "0 (integral)"),
        ("(char) 300", "44 (integral)"),
        ("2147483647 + 1", "-2147483648 (integral, overflowed)"),
        ("-(-2147483647 - 1)", "-2147483648 (integral, overflowed)"),
        ("(-2147483647 - 1) % -1", "0 (integral, overflowed)"),
        ("1 << 32", "0 (folded)"),
        ("1l << 4000000000000", "0 (folded)"),
        # Operands that are passed over.
        ("0 && 1 / 0", "0 (integral)"),
        ("2 || 1 << -1", "1 (integral)"),
        ("1 ? 2 : 2147483647 + 1", "2 (integral)"),
        ("0 && 1.5", "0 (initializer)"),
        ("0 && x", "0 (folded)"),
        ("1 || &x", "1 (folded)"),
        ("1 ? 2 : (3, 4)", "2 (folded)"),
        # Floating values.
        ("(int) 2.9", "2 (integral)"),
        ("(int) -2.9", "-2 (initializer)"),
        ("(int) +2.9", "2 (initializer)"),
        ("(int) (double) 2", "2 (initializer)"),
        ("(int) 1e30", "2147483647 (integral, overflowed)"),
        ("(unsigned) -1.0", "0 (initializer, overflowed)"),
        ("0.1 + 0.2", "0.30000000000000004 (initializer)"),
        ("(float) 16777217", "16777216.0 (initializer)"),
        ("1.0L / 3", "0xaaaaaaaaaaaaaaabp-65 (initializer)"),
        ("-0.0", "-0.0 (initializer)"),
        ("!-0.0", "1 (initializer)"),
        ("1.0 / 0.0", "inf (initializer)"),
        ("0.0 / 0.0", "nan (initializer)"),
        ("0.0 / 0.0 != 0.0 / 0.0", "1 (initializer)"),
        # Addresses.
        ("f", "&f (initializer)"),
        ('"ab" + 1', r'&"ab\000"+1 (initializer)'),
        ("&many[2].a[1]", "&many+96 (initializer)"),
        ("(char *) &(&s)->a - 9", "&s-1 (initializer)"),
        ("0 ? &x : &y", "&y (initializer)"),
        ("(char *) -1", "18446744073709551615 (initializer)"),
        ("4 + (long) &x - 1", "&x+3 (folded)"),
        ("(long) &a[3] - (long) a", "12 (folded)"),
        ("&a[1] - &a[4]", "-3 (folded)"),
        ("&a[1] < &a[4]", "1 (folded)"),
        ("&x != 0", "1 (folded)"),
        ("!f", "0 (folded)"),
        ("(int) &((struct s *) 0)->a[2]", "24 (folded)"),
        (r'"a\377"[1]', "-1 (folded)"),
    ],
)
def test_values_and_forms(expression, expected):
    assert verdict(expression).rpartition(" = ")[2] == expected


@pytest.mark.parametrize(
    ("expression", "obstacle"),
    [
        ("1 + x", "it reads the value of 'x'"),
        ("a[0]", "it reads the value of an object"),
        ('"ab"[3]', "it reads the value of an object"),
        ("1 && f()", "it calls a function"),
        ("x++", "it changes an object"),
        ("1, 2", "it has a comma operator"),
        ("1 % 0", "it divides by zero"),
        ("1 << -1", "it shifts by a negative count"),
        ("&local", "'local' does not have static storage duration"),
        ("(int) &x", "it cuts an address short"),
        ("(long) &x * 2", "it applies '*' to an address"),
        ("&x - &y", "it computes with an address, which is not known until load time"),
        ("(void) 0", "it has no value"),
    ],
)
def test_obstacles(expression, obstacle):
    assert verdict(expression).endswith(f" is not constant: {obstacle}")
