"""What a case says of itself, in comments that start with `verify:`."""

from __future__ import annotations

import os
import re
import shlex
from dataclasses import dataclass, field

from c89.core.driver import flags
from c89.core.driver.operands import OPERAND_SUFFIXES, is_flag
from c89.core.errors import UsageError
from c89.core.host.byte_text import to_native
from c89.core.host.selection import PASS, SELECTABLE_ROLES
from c89.core.verify.case_flags import is_program_setting, operands, program_flags

# Literals are matched only to be passed over. `//` hides nothing, since C89 has no such comment.
_LITERAL_OR_COMMENT = re.compile(
    r"""
    "(?:[^"\\\n]|\\\r?.)*+" | '(?:[^'\\\n]|\\\r?.)*+'
    | /\*[\s*]*verify:(?P<block>.*?)\*/ | //[ \t]*verify:(?P<line>[^\n]*)
    | (?P<prose> /(?:\\\r?\n)*\*.*?(?:\*(?:\\\r?\n)*/|\Z) | //[ \t]*(?i:verify)[\w \t:=]* )
    """,
    re.VERBOSE | re.DOTALL,
)
_MARGIN = re.compile(r"^[ \t]*\*+|\*+\Z", re.MULTILINE)
# Taken for prose, a mistyped directive would let its case pass untested.
_MISTYPED = re.compile(r"(?i)\bverify[\s:]+(refuse\b|(role|feature|flags|exit) ?=)")
_ROLES = (*SELECTABLE_ROLES, PASS)
_HIGHEST_STATUS = 255
_HIGHEST_LINE = 2**31 - 1


@dataclass
class Directives:
    """`flags` and `operands` have their paths joined to the case's folder."""

    flags: list[str] = field(default_factory=list)
    operands: list[str] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    features: list[str] = field(default_factory=list)
    status: int | None = None
    refused_at: int | None = None


def read_directives(path: str, source: str) -> Directives:
    directives = Directives()
    line, counted_to = 1, 0
    for match in _LITERAL_OR_COMMENT.finditer(source) if "verify" in source.lower() else ():
        if match.lastgroup is None or (match["prose"] and not _MISTYPED.search(match["prose"])):
            continue
        line += source.count("\n", counted_to, match.start())
        counted_to = match.start()
        try:
            if match["prose"]:
                raise UsageError("a directive needs a comment that starts with exactly 'verify:'")
            for word in _split(to_native(_MARGIN.sub("", match[match.lastgroup]))):
                _apply(directives, word, os.path.dirname(path), line)
        except UsageError as error:
            raise UsageError(f"{path}:{line}: {error}") from None
    return directives


def _apply(directives: Directives, word: str, folder: str, line: int) -> None:
    key, has_value, value = word.partition("=")
    if key == "refuse":
        if directives.refused_at is not None:
            raise UsageError("'refuse' is given twice, but only the first error is judged")
        directives.refused_at = _number(word, value, 1, _HIGHEST_LINE) if has_value else line
    elif key == "exit":
        if directives.status is not None:
            raise UsageError("'exit' is given twice")
        directives.status = _number(word, value, 0, _HIGHEST_STATUS)
    elif key == "role":
        if value not in _ROLES:
            raise UsageError(f"unknown role '{value}'; the roles are: {', '.join(_ROLES)}")
        directives.roles.append(value)
    elif key == "feature" and value:
        directives.features.append(value)
    elif key == "flags" and has_value:
        _add_flags(directives, value, folder)
    else:
        raise UsageError(
            f"unknown directive '{word}'; the directives are: "
            "role=NAME, feature=NAME, flags=WORDS, exit=STATUS, refuse, refuse=LINE"
        )
    if directives.refused_at is not None and directives.status is not None:
        raise UsageError("a case that must be refused has no exit status")


def _add_flags(directives: Directives, text: str, folder: str) -> None:
    line = flags.parse(_split(text))
    are_its_own = all(is_program_setting(*setting) for setting in line.settings.items())
    if line.output is not None or line.query is not None or not are_its_own:
        raise UsageError(
            f"a case's flags give only its dialect, macros, folders, files and libraries: {text}"
        )
    for operand in operands(line, folder):
        if not is_flag(operand):
            if not operand.endswith(OPERAND_SUFFIXES):
                raise UsageError(f"{operand}: the input files are {', '.join(OPERAND_SUFFIXES)}")
            if not os.path.isfile(operand):
                raise UsageError(f"{operand}: no such file")
        directives.operands.append(operand)
    directives.flags += program_flags(line, folder)


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UsageError(f"cannot split the directive into words: {str(error).lower()}") from None


def _number(word: str, digits: str, least: int, most: int) -> int:
    if not re.fullmatch("[0-9]{1,10}", digits) or not least <= int(digits) <= most:
        raise UsageError(f"'{word}' needs a number from {least} to {most}")
    return int(digits)
