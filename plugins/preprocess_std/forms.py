"""What differs between C, the output of `-E`, and assembly."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.base import Dialect
from c89.contracts.preprocess import SourceForm
from c89.core.kit.scanning import BLANK, DIGIT, DOLLAR, LETTER, NON_ASCII, class_at, code_at, skip
from c89.plugins.preprocess_std.tokens import BLANKS

_ASSEMBLY_DIRECTIVES: Final = (
    "define|undef|include|include_next|if|ifdef|ifndef|elif|elifdef|elifndef|else|endif|line|error"
    "|warning|pragma"
)


@final
class DirectiveName:
    """What follows the `#`: a name, the first digit of a line marker, or nothing."""

    def __init__(self, line: str, start: int, end: int) -> None:
        self.text = line[start:end]
        self.start = start
        self.end = end


@final
class Form:
    """`letters` are the classes of the characters that can start a name."""

    def __init__(self, form: SourceForm, dialect: Dialect) -> None:
        self.is_assembly = form == "assembly"
        self.is_preprocessed = form == "preprocessed"
        self.is_c89 = form == "c" and dialect.standard == "c89"
        self.is_strict = self.is_c89 and dialect.pedantic
        self.char_is_signed = dialect.char_is_signed
        # In assembly, `$NAME` is an immediate operand.
        self.letters = LETTER | NON_ASCII | (0 if self.is_assembly else DOLLAR)
        # Outside C, a `#` starts a directive only before certain names.
        self._directive: re.Pattern[str] | None = None
        if self.is_assembly:
            self._directive = re.compile(rf"[{BLANKS}]*#[{BLANKS}]*({_ASSEMBLY_DIRECTIVES})\b")
        elif self.is_preprocessed:
            # Definitions are what `gcc -E -dD` leaves.
            names = "pragma|line|define|undef|ident"
            self._directive = re.compile(rf"#[{BLANKS}]*((?:{names})\b|[0-9])")

    def directive_in(self, line: str) -> DirectiveName | None:
        if self._directive is not None:
            match = self._directive.match(line)
            return None if match is None else DirectiveName(line, match.start(1), match.end())
        sign = skip(line, 0, BLANK)
        if code_at(line, sign) != ord("#"):
            return None
        start = skip(line, sign + 1, BLANK)
        if class_at(line, start) == DIGIT:
            return DirectiveName(line, start, start + 1)
        return DirectiveName(line, start, skip(line, start, self.letters | DIGIT))
