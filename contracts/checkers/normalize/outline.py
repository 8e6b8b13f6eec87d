"""The form in which a syntax tree and an AST can be compared: a flat list of marks."""

from __future__ import annotations

from typing import Final, final

# Below NO_POSITION, which is a wrong position for any node.
ANYWHERE: Final = -2
CLOSE: Final = "the end of the construct"


@final
class Mark:
    """The start or end of a construct, or a word in it. `rule` is broken if it goes missing."""

    def __init__(self, rule: str, text: str, position: int = ANYWHERE) -> None:
        self.rule = rule
        self.text = text
        self.position = position


END: Final = Mark("nesting", CLOSE)


@final
class Outline:
    """Attributes move about on their way into the AST, so they are listed last, by position."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self._attributes: list[list[Mark]] = []

    def set_aside(self, start: int, name: str, home: str, position: int) -> None:
        """Take the marks from `start` on as the arguments of an attribute."""
        head = Mark("attributes", f"the attribute {name} of {home}", position)
        self._attributes.append([head, *self.marks[start:], END])
        del self.marks[start:]

    def finish(self) -> list[Mark]:
        for attribute in sorted(self._attributes, key=lambda marks: marks[0].position):
            self.marks += attribute
        return [*self.marks, Mark("attributes", "no more attributes")]


def pack_mark(alignment: int) -> Mark:
    return Mark("packing", f"packing to {alignment}" if alignment else "no packing")


def integer_mark(
    value: int, is_decimal: bool, is_unsigned: bool, longs: int, position: int
) -> Mark:
    base = "decimal" if is_decimal else "octal or hexadecimal"
    sign = "unsigned " if is_unsigned else ""
    return Mark("literals", f"the {sign}{base} integer {hex(value)} with {longs} 'l'", position)


def floating_mark(digits: str, suffix: str, position: int) -> Mark:
    return Mark("literals", f"the floating constant {digits} with suffix {suffix!r}", position)


def character_mark(units: list[int], is_wide: bool, position: int) -> Mark:
    return Mark("literals", f"the {'wide ' if is_wide else ''}character {units}", position)


def string_mark(data: bytes, is_wide: bool, position: int) -> Mark:
    return Mark("literals", f"the {'wide ' if is_wide else ''}string {data!r}", position)
