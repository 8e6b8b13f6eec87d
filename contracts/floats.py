"""Floating values, held exactly as the bits of their format.

A format is named by its size in bytes: 4 and 8 for IEEE single and double, 16 for the x87's.
Arithmetic goes through fractions, so it does not depend on the machine that compiles.
"""

from __future__ import annotations

from typing import Final, final


@final
class Format:
    """`precision` counts the leading bit, which only the x87 stores."""

    def __init__(self, precision: int, exponent_bits: int, stores_leading_bit: bool) -> None:
        self.precision = precision
        self.fraction_bits = precision if stores_leading_bit else precision - 1
        self.leading_bit = 1 << (precision - 1)
        self.top_exponent = (1 << exponent_bits) - 1
        self.bias = self.top_exponent >> 1
        self.sign_bit = 1 << (self.fraction_bits + exponent_bits)
        self.infinity = self.top_exponent << self.fraction_bits
        if stores_leading_bit:
            self.infinity |= self.leading_bit
        self.quiet_nan = self.infinity | self.leading_bit >> 1

    def is_negative(self, bits: int) -> bool:
        return bits & self.sign_bit != 0

    def is_zero(self, bits: int) -> bool:
        return bits & ~self.sign_bit == 0

    def is_infinite(self, bits: int) -> bool:
        return bits & ~self.sign_bit == self.infinity

    def is_nan(self, bits: int) -> bool:
        return bits & ~self.sign_bit > self.infinity

    def to_ratio(self, bits: int) -> tuple[int, int]:
        """A finite value as a numerator and a positive denominator."""
        exponent = (bits >> self.fraction_bits) & self.top_exponent
        significand = bits & ((1 << self.fraction_bits) - 1)
        if exponent:
            significand |= self.leading_bit
        if self.is_negative(bits):
            significand = -significand
        scale = max(exponent, 1) - self.bias - (self.precision - 1)
        return (significand << scale, 1) if scale >= 0 else (significand, 1 << -scale)

    def from_ratio(self, numerator: int, denominator: int) -> int:
        """The nearest value to a ratio with a positive denominator. Ties go to even."""
        if numerator == 0:
            return 0
        sign = self.sign_bit if numerator < 0 else 0
        numerator = abs(numerator)
        exponent = numerator.bit_length() - denominator.bit_length()
        if numerator << max(-exponent, 0) < denominator << max(exponent, 0):
            exponent -= 1
        exponent = max(exponent, 1 - self.bias)
        shift = self.precision - 1 - exponent
        denominator <<= max(-shift, 0)
        significand, remainder = divmod(numerator << max(shift, 0), denominator)
        if 2 * remainder + (significand & 1) > denominator:
            significand += 1
        if significand >> self.precision:
            significand >>= 1
            exponent += 1
        if exponent > self.bias:
            return sign | self.infinity
        biased = exponent + self.bias if significand & self.leading_bit else 0
        return sign | biased << self.fraction_bits | significand & ((1 << self.fraction_bits) - 1)


FORMATS: Final = {4: Format(24, 8, False), 8: Format(53, 11, False), 16: Format(64, 15, True)}
