"""The programs that ship with the kit.

`programs/` holds cases as `c89 verify` reads them, `invalid.toml` those that must be refused, and
`trials/` those that requests for `verify` name.
"""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from c89.core.host.byte_text import to_native
from c89.core.verify.cases import find_cases

FOLDER = Path(__file__).parent
STRICT = ("-std=c89", "-pedantic-errors")

# Small and broad first, since a low count takes only the first few. Every second one is hard on a
# back end, and those are built in more ways.
_PROGRAMS = """
    tour integers calls library pressure preprocessing control declarations jumps records
    floating extensions
""".split()


@dataclass(frozen=True)
class Program:
    """It must print `output` and exit with 0, or else be refused at the line `refused_at`.

    With neither, it must do as it does under the built-ins. `features` are the named ones it uses.
    """

    name: str
    title: str
    source: str
    flags: Sequence[str] = ()
    output: bytes | None = None
    refused_at: int | None = None
    features: Sequence[str] = ()


def valid_programs() -> list[Program]:
    programs = []
    for name in _PROGRAMS:
        [case] = find_cases([FOLDER / "programs" / f"{name}.c"])
        # The directive names files by paths that hold only here.
        source = "".join(each for each in case.source.splitlines(True) if "verify:" not in each)
        flags = [to_native(flag) for flag in case.flags]
        title = f"the program {name}.c"
        programs.append(
            Program(f"{name}.c", title, source, flags, case.expected_output, None, case.features)
        )
    return programs


def invalid_programs() -> dict[str, list[Program]]:
    """By the role that finds the error."""
    with open(FOLDER / "invalid.toml", "rb") as file:
        tables: dict[str, dict[str, str]] = tomllib.load(file)
    return {
        role: [_invalid(title, text) for title, text in table.items()]
        for role, table in tables.items()
    }


def _invalid(title: str, text: str) -> Program:
    """The error is put on neither the first line nor the last."""
    source = f"int before;\n{text}\nint after;\n"
    line = source.count("\n") - 1
    return Program("invalid.c", f"a program with {title}", source, STRICT, refused_at=line)
