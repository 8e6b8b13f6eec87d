"""The values of constants and string literals in directives (C90 6.1.3, 6.1.4)."""

from __future__ import annotations

import re
from typing import Final, final

from c89.core.kit.scanning import DIGIT, skip
from c89.plugins.preprocess_std.context import Context
from c89.plugins.preprocess_std.tokens import Token

LONG_MAX: Final[int] = 2**63 - 1
ULONG_MAX: Final[int] = 2**64 - 1

_HEXADECIMAL_DIGITS: Final = "0123456789abcdefABCDEF"
_SUFFIXES: Final = ("", "l", "L", "ll", "LL")
_ELEMENT: Final = r"(?s)\\([0-7]{1,3})|\\x([0-9a-fA-F]*)|\\(.)|(.)"
_ESCAPES: Final = dict(zip("abfnrtv\\'\"?", "\a\b\f\n\r\t\v\\'\"?"))
# More significant digits than this overflow 64 bits in any base, and may be too many for `int`.
_ENOUGH_DIGITS: Final = 64


@final
class Value:
    """A `long` or an `unsigned long`."""

    def __init__(self, number: int, is_unsigned: bool = False) -> None:
        self.number = number
        self.is_unsigned = is_unsigned


def to_signed(number: int, bits: int) -> int:
    sign = 1 << (bits - 1)
    return ((number + sign) & (2 * sign - 1)) - sign


def digits_value(digits: str, base: int) -> int:
    """The value of a digit sequence, exact if it fits in 64 bits."""
    return int(digits.lstrip("0")[:_ENOUGH_DIGITS] or "0", base)


def _split_integer(number: str) -> tuple[str, str]:
    """The digits of a preprocessing number, with any `0x`, and the rest."""
    end = skip(number, 0, DIGIT)
    if number.startswith(("0x", "0X")):
        suffix = number[2:].lstrip(_HEXADECIMAL_DIGITS)
        if len(suffix) < len(number) - 2:
            end = len(number) - len(suffix)
    return number[:end], number[end:]


def integer_value(context: Context, token: Token) -> Value:
    digits, suffix = _split_integer(token.text)
    is_hexadecimal = digits[1:2] in ("x", "X")
    if suffix.startswith((".", "p", "P") if is_hexadecimal else (".", "e", "E")):
        message = "floating constant in preprocessor expression"
        raise context.refuse("floating-in-condition", message, token)
    length = suffix[1:] if suffix.startswith(("u", "U")) else suffix
    if length == suffix and suffix.endswith(("u", "U")):
        length = suffix[:-1]
    if length not in _SUFFIXES:
        message = f'invalid suffix "{suffix}" on integer constant'
        raise context.refuse("invalid-suffix", message, token)
    if len(length) == 2:
        context.report("extension", "long-long", "use of C99 long long integer constant", token)
    if is_hexadecimal:
        number = digits_value(digits[2:], 16)
    elif digits.startswith("0"):
        wrong = digits.lstrip("01234567")
        if wrong:
            message = f'invalid digit "{wrong[0]}" in octal constant'
            raise context.refuse("invalid-octal-digit", message, token)
        number = digits_value(digits, 8)
    else:
        number = digits_value(digits, 10)
    if number > ULONG_MAX:
        message = "integer constant is too large for its type"
        context.report("constraint", "integer-too-large", message, token)
        number &= ULONG_MAX
    return Value(number, length != suffix or number > LONG_MAX)


def character_value(context: Context, token: Token) -> Value:
    """As in gcc, one character has the sign of `char`. `wchar_t` is an `int` with a code point."""
    is_wide = token.text.startswith("L")
    body = token.text[2 if is_wide else 1 : -1]
    if is_wide:
        body = body.encode("latin-1").decode("utf-8", "replace")
    elements = _elements(context, token, body, 32 if is_wide else 8)
    if not elements:
        raise context.refuse("empty-character", "empty character constant", token)
    if len(elements) > (1 if is_wide else 4):
        message = "character constant too long for its type"
        context.report("warning", "character-constant-too-long", message, token)
    elif len(elements) > 1:
        context.report("warning", "multichar", "multi-character character constant", token)
    if not is_wide and len(elements) == 1 and not context.form.char_is_signed:
        return Value(elements[0], True)
    if is_wide or len(elements) == 1:
        return Value(to_signed(elements[-1], 32 if is_wide else 8))
    return Value(int.from_bytes(bytes(elements[-4:]), "big", signed=len(elements) >= 4))


def string_value(context: Context, token: Token) -> str:
    return bytes(_elements(context, token, token.text[1:-1], 8)).decode("latin-1")


def _elements(context: Context, token: Token, body: str, bits: int) -> list[int]:
    elements: list[int] = []
    for octal, hexadecimal, escaped, plain in re.findall(_ELEMENT, body):
        if plain:
            element = ord(plain)
        elif escaped in _ESCAPES:
            element = ord(_ESCAPES[escaped])
        elif escaped in ("e", "E"):
            message = f"non-ISO-standard escape sequence, '\\{escaped}'"
            context.report("extension", "unknown-escape", message, token)
            element = 0x1B
        elif escaped:
            message = f"unknown escape sequence: '\\{escaped}'"
            context.report("constraint", "unknown-escape", message, token)
            element = ord(escaped)
        elif octal or hexadecimal:
            element = int(octal, 8) if octal else int(hexadecimal, 16)
            if element >> bits:
                message = f"{'octal' if octal else 'hex'} escape sequence out of range"
                context.report("constraint", "escape-out-of-range", message, token)
        else:
            raise context.refuse("empty-hex-escape", "\\x used with no following hex digits", token)
        elements.append(element & ((1 << bits) - 1))
    return elements
