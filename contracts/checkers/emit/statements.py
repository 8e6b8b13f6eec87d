"""Splits assembly into statements, and refuses what the assembler might split in another way."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.breach import Breach

NAME: Final = r'"[\w.$]+"|[A-Za-z_.][\w.$]*'

# Possessive, so that matching a line of megabytes takes no memory.
STRING: Final = r'"(?:[^"\\]++|\\.)*+"'
_STATEMENT: Final = re.compile(rf"((?:[^\"#;'/\\]++|{STRING})*+)(;|#.*|$)")
_LABEL: Final = re.compile(rf"[ \t]*({NAME}|[0-9]+)[ \t]*:", re.ASCII)
_WORD: Final = re.compile(r"(\.[A-Za-z0-9_]+|[A-Za-z][A-Za-z0-9]*)(?:[ \t]+(.*))?")
_CONTROL: Final = re.compile(
    r"[\x00-\x08\x0b-\x1f]|#(?:NO_)?APP(?=\s*$)|[^\x00-\xff]", re.MULTILINE
)
# To the assembler `# 1 "a.c"` is a statement, and another may follow it. At the very start of the
# text it drops the character after a `#`, and reads on if that may begin `#APP` or `#NO_APP`.
_LINE_MARKER: Final = re.compile(r"#[ \t]*[0-9]")
_OPENING_COMMENT: Final = re.compile(r"#(?:[AN]|.[ \t]*[0-9])")
_ARGUMENT: Final = re.compile(rf'(?:[^",(]|{STRING}|\([^)]*\))+')
_ESCAPE: Final = re.compile(r"\\([0-7]{1,3}|x[0-9a-fA-F]+|.)")
_ESCAPED: Final = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}


@final
class Statement:
    """A label, whose `word` is ":" and whose `rest` is its name; a directive; or an instruction.

    An instruction's `preamble` has the `.cfi_` and `.loc` directives since the one before.
    """

    def __init__(self, line: int, word: str, rest: str) -> None:
        self.line = line
        self.word = word
        self.rest = rest
        self.preamble: tuple[Statement, ...] = ()

    def arguments(self) -> list[str]:
        return [argument.strip() for argument in _ARGUMENT.findall(self.rest)]

    def breach(self, rule: str, detail: str) -> Breach:
        return Breach(rule, f"line {self.line}: {detail}")


def split_statements(assembly: str) -> list[Statement]:
    if assembly and not assembly.endswith("\n"):
        raise Breach("syntax", "the last line is not ended")
    control = _CONTROL.search(assembly)
    if control is not None:
        raise Breach("syntax", f"{control.group()!r} is not allowed")
    if _OPENING_COMMENT.match(assembly):
        raise Breach("syntax", "line 1: the assembler may not take this for a comment")
    statements: list[Statement] = []
    for index, line in enumerate(assembly.split("\n")):
        position = 0
        while position < len(line):
            found = _STATEMENT.match(line, position)
            if found is None:
                raise Breach("syntax", f"line {index + 1}: cannot read {line[:80]!r}")
            text, ending = found.group(1), found.group(2)
            if _LINE_MARKER.match(ending) and (not text or '"' in ending):
                raise Breach("syntax", f"line {index + 1}: this comment looks like a line marker")
            _add_statement(statements, index + 1, text)
            position = found.end()
    return statements


def _add_statement(statements: list[Statement], line: int, text: str) -> None:
    position = 0
    while (label := _LABEL.match(text, position)) is not None:
        statements.append(Statement(line, ":", label.group(1).strip('"')))
        position = label.end()
    text = text[position:].strip(" \t")
    if not text:
        return
    found = _WORD.fullmatch(text)
    rest = "" if found is None else found.group(2) or ""
    # A colon could end a label, except after the segment of a string instruction's operand.
    has_colon = ":" in rest.replace("%es:(", "")
    if found is None or (text[0] != "." and ("=" in rest or has_colon)):
        raise Breach("syntax", f"line {line}: cannot read {text[:80]!r}")
    statements.append(Statement(line, found.group(1).lower(), rest))


def parse_integer(text: str) -> int | None:
    digits = text.lstrip("+-")
    try:
        return int(text, 8 if digits.isdigit() and digits.startswith("0") else 0)
    except ValueError:
        return None


def parse_string(text: str) -> bytes | None:
    if re.fullmatch(STRING, text) is None:
        return None
    return _ESCAPE.sub(_unescape, text[1:-1]).encode("latin-1")


def _unescape(escape: re.Match[str]) -> str:
    body = escape.group(1)
    if body[0] in "01234567":
        return chr(int(body, 8) & 0xFF)
    if len(body) > 1:
        return chr(int(body[1:], 16) & 0xFF)
    return _ESCAPED.get(body, body)
