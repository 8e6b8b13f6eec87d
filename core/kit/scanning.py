"""Steps through C source, for the built-in gate, preprocessor and lexer.

These do what a few regular expressions would. But compiling those takes longer than scanning a
small program's headers, and once mypyc has compiled a loop it is faster than a match.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.base import ByteText

# The classes of characters, to be combined with `|`.
BLANK: Final = 1
LINE_END: Final = 2
NULL: Final = 4
QUOTE: Final = 8
DIGIT: Final = 16
LETTER: Final = 32
DOLLAR: Final = 64
NON_ASCII: Final = 128

NO_CHARACTER: Final = -1

_PAIRS: Final = frozenset("<< >> -> ++ -- && || ## += -= *= /= %= &= |= ^= <= >= == !=".split())


def _classify() -> bytes:
    classes = bytearray(128) + bytes([NON_ASCII]) * 128
    for members, bit in (
        (b" \t\f\v", BLANK),
        (b"\n\r", LINE_END),
        (b"\0", NULL),
        (b"\"'", QUOTE),
        (b"0123456789", DIGIT),
        (b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", LETTER),
        (b"$", DOLLAR),
    ):
        for member in members:
            classes[member] = bit
    return bytes(classes)


_CLASSES: Final = _classify()


def code_at(text: ByteText, index: int) -> int:
    return ord(text[index]) if index < len(text) else NO_CHARACTER


def class_at(text: ByteText, index: int) -> int:
    """0 for any other character, and past the end."""
    return _CLASSES[ord(text[index])] if index < len(text) else 0


def skip(text: ByteText, index: int, classes: int) -> int:
    """The first offset from `index` on whose character is in none of the `classes`."""
    length = len(text)
    while index < length and _CLASSES[ord(text[index])] & classes:
        index += 1
    return index


def closing_quote(text: ByteText, opening: int) -> int:
    """The offset of the quote that closes a literal, or else of the end of its line."""
    quote = ord(text[opening])
    index = opening + 1
    while index < len(text):
        code = ord(text[index])
        if code == quote or code == ord("\n"):
            return index
        is_escape = code == ord("\\") and code_at(text, index + 1) != ord("\n")
        index += 2 if is_escape else 1
    return len(text)


def punctuator_end(text: ByteText, start: int) -> int:
    """The end of the longest punctuator at `start`, or else of the one character there."""
    first, second, third = ord(text[start]), code_at(text, start + 1), code_at(text, start + 2)
    if second == first:
        is_shift = first == ord("<") or first == ord(">")
        if (is_shift and third == ord("=")) or (first == ord(".") and third == ord(".")):
            return start + 3
    elif second != ord("=") and second != ord(">"):
        return start + 1
    return start + 2 if text[start : start + 2] in _PAIRS else start + 1


def starts_number(text: ByteText, start: int) -> bool:
    return class_at(text, start + 1 if ord(text[start]) == ord(".") else start) == DIGIT


def find_comment(text: ByteText, start: int) -> int:
    """The offset of the next `/*` or `//` outside a literal, or -1. `start` is outside one."""
    slash = text.find("/", start)
    while slash >= 0:
        following = code_at(text, slash + 1)
        if following == ord("*") or following == ord("/"):
            start = max(start, text.rfind("\n", start, slash) + 1)
            while start < slash:
                if _CLASSES[ord(text[start])] == QUOTE:
                    start = closing_quote(text, start)
                start += 1
            if start == slash:
                return slash
        slash = text.find("/", max(start, slash + 1))
    return -1
