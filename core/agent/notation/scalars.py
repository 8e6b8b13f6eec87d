"""Integers, C strings and floating values, as text."""

from __future__ import annotations

import re
from decimal import Context, Decimal
from fractions import Fraction
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.floats import FORMATS
from c89.core.agent.notation.terms import RULE
from c89.core.agent.pieces import as_bytes

_ESCAPES: Final = dict(zip("abfnrtv\\\"'?", "\a\b\f\n\r\t\v\\\"'?"))
_LETTERS: Final = {character: letter for letter, character in _ESCAPES.items()}
_NEEDS_ESCAPE = re.compile(r'[^ -~]|["\\]')
_ESCAPE = re.compile(r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|x([0-9a-fA-F]{1,2})|(.?))", re.DOTALL)
_INTEGER = re.compile(r"-?(?:(0[xX][0-9a-fA-F]{1,32})|[0-9]{1,40})")
_DECIMAL = re.compile(r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?(?:e([-+]?[0-9]{1,30}))?")
_HEXADECIMAL = re.compile(r"0x(?=\.?[0-9a-f])([0-9a-f]*)(?:\.([0-9a-f]*))?(?:p([-+]?[0-9]{1,30}))?")

_MOST_DIGITS: Final = 20_000
_BEYOND_EVERY_FORMAT: Final = 17_000


def read_integer(text: str) -> int:
    found = _INTEGER.fullmatch(text)
    if found is None:
        raise Breach(RULE, f"{text[:60]!r} is not an integer")
    return int(text, 16 if found[1] else 10)


def write_string(data: bytes) -> str:
    def escape(found: re.Match[str]) -> str:
        if found[0] in _LETTERS:
            return "\\" + _LETTERS[found[0]]
        precedes_digit = data[found.end() : found.end() + 1].isdigit()
        return f"\\{ord(found[0]):0{3 if precedes_digit else 1}o}"

    return '"' + _NEEDS_ESCAPE.sub(escape, data.decode("latin-1")) + '"'


def read_string(text: str) -> bytes:
    """The bytes between the quotes. No terminator is added, and `\\x` takes two digits at most."""

    def unescape(found: re.Match[str]) -> str:
        if found[1] or found[2]:
            return chr(int(found[1], 8) if found[1] else int(found[2], 16))
        if found[3] not in _ESCAPES:
            raise Breach(RULE, f"{found[0]!r} is not an escape of C")
        return _ESCAPES[found[3]]

    if len(text) < 2 or text[0] not in "'\"" or text[-1] != text[0]:
        raise Breach(RULE, f"{text[:60]!r} is not a string in quotes")
    try:
        return _ESCAPE.sub(unescape, as_bytes(text[1:-1])).encode("latin-1")
    except UnicodeError:
        raise Breach(RULE, f"{text[:60]!a} holds what is no character") from None


def write_float(bits: int, size: int) -> str:
    """A short decimal that reads back as these bits, but for a NaN's payload."""
    layout = FORMATS[size]
    sign = "-" if layout.is_negative(bits) else ""
    if layout.is_nan(bits) or layout.is_infinite(bits):
        return sign + ("nan" if layout.is_nan(bits) else "inf")
    numerator, denominator = layout.to_ratio(bits)
    for digits in range(1, 22):
        rounded = Context(prec=digits).divide(Decimal(abs(numerator)), Decimal(denominator))
        text = sign + format(rounded, "f" if -5 < rounded.adjusted() < 16 else "e")
        if read_float(text, size) == bits:
            break
    return text if "." in text or "e" in text else text + ".0"


def read_float(text: str, size: int) -> int:
    """The bits nearest to a decimal or hexadecimal number, `inf` or `nan`."""
    layout = FORMATS[size]
    sign = layout.sign_bit if text.startswith("-") else 0
    unsigned = text.lower().removeprefix("-" if sign else "+")
    if unsigned in ("inf", "nan"):
        return sign | (layout.infinity if unsigned == "inf" else layout.quiet_nan)
    is_hexadecimal = unsigned.startswith("0x")
    found = (_HEXADECIMAL if is_hexadecimal else _DECIMAL).fullmatch(unsigned)
    if found is None or len(text) > _MOST_DIGITS:
        raise Breach(RULE, f"{text[:60]!r} is not a floating number such as 1.5e3 or 0x1.8p3")
    whole, fraction, exponent = found.groups("")
    digits = int(whole + fraction, 16) if is_hexadecimal else int(Decimal(whole + fraction))
    scale = int(exponent or 0) - len(fraction) * (4 if is_hexadecimal else 1)
    scale = max(-_BEYOND_EVERY_FORMAT - digits.bit_length(), min(scale, _BEYOND_EVERY_FORMAT))
    value = digits * Fraction(2 if is_hexadecimal else 10) ** scale
    return sign | layout.from_ratio(value.numerator, value.denominator)
