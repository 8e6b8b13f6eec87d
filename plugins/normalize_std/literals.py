"""Decodes constants and string literals (C90 6.1.3 and 6.1.4). Source text is UTF-8."""

from __future__ import annotations

from typing import Final

from c89.contracts.ast import CharacterLiteral, FloatLiteral, IntegerLiteral, StringLiteral
from c89.contracts.base import ByteText
from c89.contracts.lex import Token
from c89.plugins.normalize_std.context import Context

_INTEGER_BITS: Final = 64
_SIMPLE_ESCAPES: Final = dict(zip("'\"?\\abfnrtv", b"'\"?\\\a\b\f\n\r\t\v"))
_GNU_ESCAPES: Final = dict(zip("eE([{%", b"\x1b\x1b([{%"))
_OCTAL_DIGITS: Final = "01234567"
_HEX_DIGITS: Final = "0123456789abcdefABCDEF"


def integer(token: Token, context: Context) -> IntegerLiteral:
    """A value too large for any type keeps its low bits, as with gcc."""
    digits = token.text.rstrip("uUlL")
    suffix = token.text[len(digits) :].lower()
    is_decimal = digits[0] != "0"
    if is_decimal:
        # int() refuses thousands of decimal digits. Those before the last 64 add only multiples
        # of 2**64, so a single 1 can stand for them.
        value = int(digits if len(digits) <= _INTEGER_BITS else "1" + digits[-_INTEGER_BITS:])
    else:
        value = int(digits, 16 if digits[1:2] in ("x", "X") else 8)
    if value >> _INTEGER_BITS:
        message = "integer constant is too large for its type"
        context.report("constraint", "integer-too-large", message, token.position)
        value &= (1 << _INTEGER_BITS) - 1
    longs = suffix.count("l")
    if longs == 2:
        message = "use of C99 long long integer constant"
        context.report("extension", "long-long", message, token.position)
    return IntegerLiteral(token.position, value, is_decimal, "u" in suffix, longs)


def floating(token: Token, context: Context) -> FloatLiteral:
    text = token.text
    if text[1] in "xX":
        message = "use of C99 hexadecimal floating constant"
        context.report("extension", "hexadecimal-floating", message, token.position)
    if text[-1] in "fF":
        return FloatLiteral(token.position, text[:-1], "f")
    if text[-1] in "lL":
        return FloatLiteral(token.position, text[:-1], "l")
    return FloatLiteral(token.position, text, "")


def character(token: Token, context: Context) -> CharacterLiteral:
    is_wide = token.text[0] == "L"
    return CharacterLiteral(token.position, _units(token, is_wide, context), is_wide)


def string(tokens: list[Token], context: Context) -> StringLiteral:
    """Each piece is decoded before they are joined (5.1.1.2). One wide piece makes all wide."""
    is_wide = any(token.text[0] == "L" for token in tokens)
    pieces: list[bytes] = []
    for token in tokens:
        if is_wide:
            pieces.extend([unit.to_bytes(4, "little") for unit in _units(token, True, context)])
        elif "\\" in token.text:
            pieces.append(bytes(_units(token, False, context)))
        else:
            pieces.append(token.text[1:-1].encode("latin-1"))
    return StringLiteral(tokens[0].position, b"".join(pieces), is_wide)


def _units(token: Token, is_wide: bool, context: Context) -> list[int]:
    """The codes of the characters between a literal's quotes."""
    body = token.text[2 if token.text[0] == "L" else 1 : -1]
    if is_wide:
        body = _from_utf8(body, token.position, context)
    limit = 0xFFFFFFFF if is_wide else 0xFF
    units: list[int] = []
    index = 0
    while index < len(body):
        code = ord(body[index])
        index += 1
        if code == ord("\\"):
            end = _escape_end(body, index)
            code = _escape_value(body[index:end], limit, token.position, context)
            index = end
        units.append(code)
    return units


def _from_utf8(body: ByteText, position: int, context: Context) -> str:
    try:
        return body.encode("latin-1").decode("utf-8")
    except UnicodeDecodeError:
        message = "wide literal is not valid UTF-8"
        context.report("error", "invalid-multibyte", message, position)
        return body


def _escape_end(body: str, start: int) -> int:
    """The end of the escape sequence whose backslash stands just before `start`."""
    end = start + 1
    if body[start] == "x":
        while end < len(body) and body[end] in _HEX_DIGITS:
            end += 1
    elif body[start] in _OCTAL_DIGITS:
        while end < min(len(body), start + 3) and body[end] in _OCTAL_DIGITS:
            end += 1
    return end


def _escape_value(escape: str, limit: int, position: int, context: Context) -> int:
    letter = escape[0]
    if letter in _SIMPLE_ESCAPES:
        return _SIMPLE_ESCAPES[letter]
    if escape == "x":
        message = "\\x used with no following hex digits"
        context.report("error", "empty-hex-escape", message, position)
        return 0
    if letter == "x" or letter in _OCTAL_DIGITS:
        value = int(escape[1:], 16) if letter == "x" else int(escape, 8)
        if value > limit:
            message = f"{'hex' if letter == 'x' else 'octal'} escape sequence out of range"
            context.report("constraint", "escape-out-of-range", message, position)
        return value & limit
    if letter in _GNU_ESCAPES:
        message = f"non-ISO-standard escape sequence, '\\{letter}'"
        context.report("extension", "unknown-escape", message, position)
        return _GNU_ESCAPES[letter]
    if letter in "uU":
        message = "universal character names are not supported"
        context.report("error", "unsupported-feature", message, position)
        return 0
    shown = letter if " " < letter <= "~" else f"{ord(letter):03o}"
    message = f"unknown escape sequence: '\\{shown}'"
    context.report("constraint", "unknown-escape", message, position)
    return ord(letter)
