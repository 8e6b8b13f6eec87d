"""What differs between C, the output of `-E`, and assembly."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.base import Dialect
from c89.contracts.preprocess import SourceForm
from c89.plugins.preprocess_std.tokens import BLANKS, NAME_PATTERN

# In assembly, `$NAME` is an immediate operand.
_ASSEMBLY_NAME: Final = NAME_PATTERN.replace("$", "")
_ASSEMBLY_DIRECTIVES: Final = (
    "define|undef|include|include_next|if|ifdef|ifndef|elif|elifdef|elifndef|else|endif|line|error"
    "|warning|pragma"
)


@final
class Form:
    """`directive` matches the start of a directive, and its group 1 the name or a first digit."""

    def __init__(self, form: SourceForm, dialect: Dialect) -> None:
        self.is_assembly = form == "assembly"
        self.is_preprocessed = form == "preprocessed"
        self.is_c89 = form == "c" and dialect.standard == "c89"
        self.is_strict = self.is_c89 and dialect.pedantic
        self.char_is_signed = dialect.char_is_signed
        self.name_pattern = _ASSEMBLY_NAME if self.is_assembly else NAME_PATTERN
        self.names = re.compile(self.name_pattern)
        if self.is_assembly:
            start = rf"[{BLANKS}]*#[{BLANKS}]*({_ASSEMBLY_DIRECTIVES})\b"
        elif self.is_preprocessed:
            # Definitions are what `gcc -E -dD` leaves.
            start = rf"#[{BLANKS}]*((?:pragma|line|define|undef|ident)\b|[0-9])"
        else:
            start = rf"[{BLANKS}]*#[{BLANKS}]*({NAME_PATTERN}|[0-9]?)"
        self.directive = re.compile(start)
