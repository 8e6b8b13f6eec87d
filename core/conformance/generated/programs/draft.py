"""A program while it is being written."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from c89.core.conformance.generated.programs.expressions import (
    INTEGER_TYPES,
    Expression,
    expression,
    literal,
    variable,
)

_PRELUDE = """\
int printf(const char *, ...);
static unsigned long checksum;
static void mix(unsigned long value) { checksum = (checksum ^ value) * 1000003 + (checksum >> 29); }
"""


class Draft:
    """`inputs` are volatile objects, so no optimiser can fold the program away."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.inputs: list[Expression] = []
        self._lines: list[str] = []
        self._name_count = 0
        for type in chance.sample(INTEGER_TYPES, 3):
            name = self.name("in")
            self.add(f"volatile {type.name} {name} = ({type.name}){literal(chance).text};")
            self.inputs.append(variable(name, type))

    def name(self, stem: str) -> str:
        self._name_count += 1
        return f"{stem}{self._name_count}"

    def add(self, *lines: str) -> None:
        self._lines += lines

    def function(self, head: str, body: Iterable[str]) -> None:
        self.add("", head, "{", *indented(body), "}")

    def unknown(self) -> str:
        """An expression whose value is known only at run time. It reads one volatile object."""
        read = self.chance.choice(self.inputs)
        return f"({expression(self.chance, [], 0).text} ^ {read.text})"

    def variables(self, count: int, body: list[str]) -> list[Expression]:
        """Adds the declarations of new integers to `body`."""
        made = []
        for _ in range(count):
            type, name = self.chance.choice(INTEGER_TYPES), self.name("v")
            storage = self.chance.choice(["", "", "", "", "register ", "auto "])
            body.append(f"{storage}{type.name} {name} = {self.unknown()};")
            made.append(variable(name, type))
        return made

    def text(self) -> str:
        return _PRELUDE + "\n".join(self._lines) + "\n"


def indented(lines: Iterable[str]) -> list[str]:
    return [line if line.startswith("#") else f"    {line}" for line in lines]


def mixed(values: Sequence[Expression]) -> list[str]:
    return [f"mix({value.text});" for value in values]
