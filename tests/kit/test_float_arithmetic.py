"""Arithmetic on bits, against the machine's doubles and against known results in other formats."""

import itertools
import math
import operator
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from c89.contracts.floats import FORMATS
from c89.core.kit import float_arithmetic as exact

SINGLE, DOUBLE, EXTENDED = FORMATS[4], FORMATS[8], FORMATS[16]
EDGES = [sign * size for size in (0.0, 5e-324, 1.0, 3.0, 1.7e308, math.inf) for sign in (1, -1)]


def bits_of(number):
    return int.from_bytes(struct.pack(">d", number))


def divide(left, right):
    """Python refuses a zero divisor."""
    return left / right if right else left * math.copysign(math.inf, right)


def assert_as_the_machine(left, right):
    for ours, machines in [
        (exact.add, operator.add),
        (exact.subtract, operator.sub),
        (exact.multiply, operator.mul),
        (exact.divide, divide),
    ]:
        result, expected = ours(DOUBLE, bits_of(left), bits_of(right)), machines(left, right)
        assert DOUBLE.is_nan(result) if math.isnan(expected) else result == bits_of(expected)
    order = None if math.isnan(left) or math.isnan(right) else (left > right) - (left < right)
    assert exact.compare(DOUBLE, bits_of(left), bits_of(right)) == order


def test_every_pair_of_edge_values():
    for left, right in itertools.product([*EDGES, math.nan], repeat=2):
        assert_as_the_machine(left, right)


@given(st.floats(), st.floats())
def test_any_two_doubles(left, right):
    assert_as_the_machine(left, right)


@given(st.floats(-3e38, 3e38))
def test_conversions(number):
    bits = bits_of(number)
    assert exact.convert(DOUBLE, SINGLE, bits).to_bytes(4) == struct.pack(">f", number)
    assert exact.convert(EXTENDED, DOUBLE, exact.convert(DOUBLE, EXTENDED, bits)) == bits
    assert exact.to_integer(DOUBLE, bits) == int(number)


@pytest.mark.parametrize(
    ("single", "extended"),
    [
        (0x80000000, 0x8000_0000000000000000),
        (0xFF800000, 0xFFFF_8000000000000000),
        (0x7FC00001, 0x7FFF_C000010000000000),
    ],
)
def test_special_values_keep_their_sign_and_payload(single, extended):
    assert exact.convert(SINGLE, EXTENDED, single) == extended
    assert exact.convert(EXTENDED, SINGLE, extended) == single


def test_each_format_rounds_at_its_own_precision():
    for format in (SINGLE, DOUBLE, EXTENDED):
        limit = 1 << format.precision
        below, one = exact.from_integer(format, limit - 1), exact.from_integer(format, 1)
        at_limit = exact.add(format, below, one)
        assert exact.to_integer(format, below) == limit - 1
        assert exact.to_integer(format, exact.add(format, at_limit, one)) == limit
        assert exact.to_integer(format, format.infinity) is None
