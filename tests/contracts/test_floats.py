"""The formats, against the machine's own floats and against known x87 bit patterns."""

import struct
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from c89.contracts.floats import FORMATS

SINGLE, DOUBLE, EXTENDED = FORMATS[4], FORMATS[8], FORMATS[16]


@pytest.mark.parametrize(("size", "code"), [(4, ">f"), (8, ">d")])
@given(data=st.data())
def test_bits_and_ratios_agree_with_the_machine(size, code, data):
    number = data.draw(
        st.floats(width=size * 8, allow_nan=False, allow_infinity=False).filter(bool)
    )
    bits = int.from_bytes(struct.pack(code, number))
    assert Fraction(*FORMATS[size].to_ratio(bits)) == number
    assert FORMATS[size].from_ratio(*number.as_integer_ratio()) == bits


@given(st.integers(-(2**200), 2**200), st.integers(1, 2**200), st.integers(0, 1200))
def test_a_ratio_rounds_as_true_division_does(top, bottom, shift):
    bottom <<= shift
    assert DOUBLE.from_ratio(top, bottom).to_bytes(8) == struct.pack(">d", top / bottom)


@pytest.mark.parametrize(
    ("top", "bottom", "bits"),
    [
        pytest.param(1, 1, 0x3FFF_8000000000000000, id="one"),
        pytest.param(-1, 3, 0xBFFD_AAAAAAAAAAAAAAAB, id="third"),
        pytest.param(2**64 + 1, 1, 0x403F_8000000000000000, id="tie-down"),
        pytest.param(2**64 + 3, 1, 0x403F_8000000000000002, id="tie-up"),
        pytest.param(2**65 - 1, 1, 0x4040_8000000000000000, id="carry"),
        pytest.param(1, 2**16445, 1, id="least"),
        pytest.param(1, 2**16446, 0, id="underflow"),
        pytest.param(2**64 - 1, 2**16446, 0x0001_8000000000000000, id="up-to-normal"),
        pytest.param((2**64 - 1) << 16320, 1, 0x7FFE_FFFFFFFFFFFFFFFF, id="greatest"),
        pytest.param((2**65 - 1) << 16319, 1, 0x7FFF_8000000000000000, id="overflow"),
    ],
)
def test_x87_patterns(top, bottom, bits):
    assert EXTENDED.from_ratio(top, bottom) == bits


@pytest.mark.parametrize("format", [SINGLE, DOUBLE, EXTENDED])
def test_each_special_value_is_of_one_class(format):
    tests = [format.is_zero, format.is_infinite, format.is_nan]
    for sign in (0, format.sign_bit):
        for test, bits in zip(tests, [0, format.infinity, format.quiet_nan]):
            assert [other for other in tests if other(sign | bits)] == [test]
            assert format.is_negative(sign | bits) == bool(sign)
