"""Reads a format of the printf or scanf family, as glibc does, into the arguments that it wants."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.types import (
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    LONG_DOUBLE,
    LONG_LONG,
    SHORT,
    SIGNED_CHAR,
    UNSIGNED_CHAR,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    UNSIGNED_LONG_LONG,
    UNSIGNED_SHORT,
    VOID,
    PointerType,
    Type,
)

_NUMBER: Final = r"(?:(?P<number>\d{1,9})\$)?"
_LENGTH: Final = r"(?P<length>hh|ll|[hlLqjzZt]|)"
_PRINTF: Final = re.compile(
    rf"%{_NUMBER}(?P<flags>[-+ #0'I]*)"
    r"(?:(?P<width>\*)(?:(?P<width_number>\d{1,9})\$)?|\d*)"
    r"(?P<dot>\.(?:(?P<precision>\*)(?:(?P<precision_number>\d{1,9})\$)?|\d*))?"
    rf"{_LENGTH}(?P<letter>.?)",
    re.DOTALL | re.ASCII,
)
_SCANF: Final = re.compile(
    rf"%{_NUMBER}(?P<flags>[*'I]*)\d*(?P<allocates>m?){_LENGTH}"
    r"(?P<letter>\[\^?\]?[^]]*\]?|.?)",
    re.DOTALL | re.ASCII,
)

# The type that each length modifier gives a kind of conversion.
_SIGNED: Final[dict[str, Type]] = {
    "": INT,
    "hh": SIGNED_CHAR,
    "h": SHORT,
    **dict.fromkeys(("l", "j", "z", "Z", "t"), LONG),
    **dict.fromkeys(("ll", "L", "q"), LONG_LONG),
}
_UNSIGNED: Final[dict[str, Type]] = {
    "": UNSIGNED_INT,
    "hh": UNSIGNED_CHAR,
    "h": UNSIGNED_SHORT,
    **dict.fromkeys(("l", "j", "z", "Z", "t"), UNSIGNED_LONG),
    **dict.fromkeys(("ll", "L", "q"), UNSIGNED_LONG_LONG),
}
_CHARACTER: Final[dict[str, Type]] = {"": CHAR, "l": INT}
_KINDS: Final[dict[str, dict[str, Type]]] = {
    "din": _SIGNED,
    "ouxXbB": _UNSIGNED,
    "aAeEfFgG": {"": FLOAT, "l": DOUBLE, "L": LONG_DOUBLE},
    "cs[": _CHARACTER,
    "CS": {"": INT},
    "p": {"": PointerType(VOID)},
}
_TYPES: Final = {letter: types for letters, types in _KINDS.items() for letter in letters}

# The conversions of printf on which each flag has a meaning.
_FLAGS: Final = {
    "-": "diouxXbBaAeEfFgGcCsSpm",
    "+": "diaAeEfFgG",
    " ": "diaAeEfFgG",
    "#": "oxXbBaAeEfFgGm",
    "0": "diouxXbBaAeEfFgG",
    "'": "diufFgG",
    "I": "diueEfFgG",
}


@final
class Wanted:
    """An argument of `type`, before any promotion. `number` is its `n$`, or else None.

    `asker` is the part of the format that wants it, as a message names it.
    """

    def __init__(self, asker: str, type: Type, number: str | None, is_written: bool) -> None:
        self.asker = asker
        self.type = type
        self.number = None if number is None else int(number)
        self.is_written = is_written


@final
class Format:
    """Unless it `is_understood` to its end, `wanted` is only the start of the list."""

    def __init__(self) -> None:
        self.wanted: list[Wanted] = []
        self.faults: list[str] = []
        self.is_understood = True

    def give_up(self, fault: str) -> None:
        self.faults.append(fault)
        self.is_understood = False


def read_format(text: str, is_scanf: bool) -> Format:
    result = Format()
    for found in (_SCANF if is_scanf else _PRINTF).finditer(text):
        if found[0] == "%%":
            continue
        if found[0] == "%":
            result.give_up("spurious trailing '%' in format")
        elif found["letter"] in ("", "%"):
            result.give_up("conversion lacks type at end of format")
        elif is_scanf:
            _read_scanf(result, found, text[found.end() : found.end() + 1])
        else:
            _read_printf(result, found)
        if not result.is_understood:
            break
    return result


def _read_printf(result: Format, found: re.Match[str]) -> None:
    letter, length = found["letter"], found["length"]
    if found["width"]:
        result.wanted.append(Wanted("field width specifier '*'", INT, found["width_number"], False))
    if found["precision"]:
        asker = "field precision specifier '.*'"
        result.wanted.append(Wanted(asker, INT, found["precision_number"], False))
    if letter == "m":
        return
    if letter == "[":
        result.give_up(_unknown(letter))
        return
    type = _type_of(result, letter, length)
    if type is None:
        return
    for flag in dict.fromkeys(found["flags"]):
        if letter not in _FLAGS[flag]:
            result.faults.append(f"'{flag}' flag used with '%{letter}' printf format")
    if found["dot"] and letter in "cCpn":
        result.faults.append(f"precision used with '%{letter}' printf format")
    if letter in "sSn":
        type = PointerType(type)
    asker = f"format '%{length}{letter}'"
    result.wanted.append(Wanted(asker, type, found["number"], letter == "n"))


def _read_scanf(result: Format, found: re.Match[str], following: str) -> None:
    conversion, length = found["letter"], found["length"]
    letter = conversion[0]
    if letter == "a" and following in ("s", "S", "["):
        # Whether this `a` is a conversion or glibc's old spelling of `m` rests on feature macros.
        result.is_understood = False
        return
    if letter == "[" and (conversion in ("[]", "[^]") or not conversion.endswith("]")):
        result.give_up("no closing ']' for '%[' format")
        return
    type = _type_of(result, letter, length)
    if type is None or "*" in found["flags"]:
        return
    if found["allocates"]:
        type = PointerType(type)
    asker = f"format '%{found['allocates']}{length}{letter}'"
    result.wanted.append(Wanted(asker, PointerType(type), found["number"], True))


def _type_of(result: Format, letter: str, length: str) -> Type | None:
    types = _TYPES.get(letter)
    if types is None:
        result.give_up(_unknown(letter))
        return None
    if length not in types:
        result.give_up(
            f"use of '{length}' length modifier with '{letter}' type character"
            " has either no effect or undefined behavior"
        )
    return types.get(length)


def _unknown(letter: str) -> str:
    shown = letter if " " <= letter <= "~" else f"\\x{ord(letter):02x}"
    return f"unknown conversion type character '{shown}' in format"
