"""Holds what follows a directive or a mnemonic to a form in which no other statement can hide.

After an error the assembler goes on, from the next `;` even if that is in a string, or from the
very next word. It makes no object then, but it would still read a file and quote it in a message.
"""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.checkers.emit.statements import STRING, Statement

_PLAIN_STRING: Final = r'"[\w.$-]*+"'
_TERM: Final = rf"(?:[@%]?[\w.$]++|{_PLAIN_STRING})(?:@\w++)?"
# No term follows another without an operator or a comma between them.
_EXPRESSIONS: Final = re.compile(
    rf"(?:[-+*~,( \t]*+{_TERM}[) \t]*+(?=[-+*,]|$))*+[, \t]*+", re.ASCII
)
_OPERANDS: Final = re.compile(rf'(?:[^"]++|{_PLAIN_STRING})*+', re.ASCII)
_STRINGS: Final = re.compile(rf"{STRING}(?:[ \t]*+,[ \t]*+{STRING})*+")
_LOCATION_OPTION: Final = (
    r"prologue_end|epilogue_begin|basic_block|(?:is_stmt|isa|discriminator)[ \t]+[0-9]+"
)
_FORMS: Final = {
    ".ascii": _STRINGS,
    ".asciz": _STRINGS,
    ".string": _STRINGS,
    ".ident": _STRINGS,
    ".file": re.compile(rf"(?:[1-9][0-9]{{0,5}}[ \t]+(?:{STRING}[ \t]+)?)?{STRING}"),
    ".loc": re.compile(rf"[0-9]+(?:[ \t]+[0-9]+){{1,2}}(?:[ \t]+(?:{_LOCATION_OPTION}))*"),
}


def check_arguments(statement: Statement) -> None:
    word = statement.word
    form = _FORMS.get(word, _EXPRESSIONS) if word[0] == "." else _OPERANDS
    if form.fullmatch(statement.rest) is None:
        raise statement.breach("syntax", f"{word} cannot take {statement.rest[:80]!r}")
