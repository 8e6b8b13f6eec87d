"""What every part of the preprocessor shares: where it is, and how it tells the user."""

from __future__ import annotations

from typing import final

from c89.contracts.diagnostics import Diagnostic, Kind, Note, Place
from c89.contracts.host import Host
from c89.contracts.source_map import NO_EXPANSION, NO_PARENT, Expansion, Inclusion
from c89.plugins.preprocess_std.forms import Form
from c89.plugins.preprocess_std.tokens import CHARACTER, STRING, Scanner, Token


class Stopped(Exception):
    """An error has been reported, after which there is no sense in reading on."""


class Abandoned(Exception):
    """An error has been reported, and the rest of the directive is to be ignored."""


@final
class Context:
    """`inclusion` is the file being read, or NO_PARENT while the command line is."""

    def __init__(self, host: Host, form: Form) -> None:
        self.host = host
        self.form = form
        self.scanner = Scanner(form.is_c89, form.letters)
        self.inclusions: list[Inclusion] = []
        self.expansions: list[Expansion] = []
        self.inclusion = NO_PARENT

    def is_system(self, inclusion: int) -> bool:
        return inclusion != NO_PARENT and self.inclusions[inclusion].is_system

    def place(self, line: int, column: int) -> Place:
        return self.place_in(self.inclusion, line, column)

    def place_in(self, inclusion: int, line: int, column: int) -> Place:
        if inclusion == NO_PARENT:
            return Place("<command-line>", 0, 0)
        place = self.inclusions[inclusion].place(line, column)
        place.inclusion = inclusion
        place.physical_line = line
        return place

    def place_of(self, token: Token) -> Place:
        place = self.place(token.line, token.column)
        expansion = place.expansion = token.expansion
        if expansion != NO_EXPANSION and self.is_system(self.expansions[expansion].inclusion):
            place.is_system = True
        return place

    def report_at(
        self, kind: Kind, code: str, message: str, place: Place, notes: tuple[Note, ...] = ()
    ) -> None:
        if kind != "extension" or not self.form.is_assembly:
            self.host.report(Diagnostic(kind, code, message, place=place, notes=notes))

    def report(self, kind: Kind, code: str, message: str, token: Token) -> None:
        self.report_at(kind, code, message, self.place_of(token))

    def refuse(self, code: str, message: str, token: Token) -> Abandoned:
        """Report an error in a directive, and return the exception that gives the directive up."""
        self.report("error", code, message, token)
        return Abandoned()

    def stop(self, code: str, message: str, token: Token) -> Stopped:
        """Report an error, and return the exception that gives the whole unit up."""
        self.report("error", code, message, token)
        return Stopped()

    def refuse_lookalikes(self, tokens: list[Token]) -> None:
        """Stop at a curly quote or its kin in tokens that `lex` will never see."""
        for token in tokens:
            if token.text.isascii() or token.kind in (STRING, CHARACTER):
                continue
            from c89.core.kit.lookalikes import find_lookalike

            found = find_lookalike(token.text)
            if found is not None:
                character = token.replaced(token.kind, "")
                if token.expansion == NO_EXPANSION:
                    character.column += found.offset
                raise self.stop(found.code, found.message, character)

    def expect_end(self, directive: Token, operands: list[Token], count: int) -> None:
        """Complain if a directive has more than `count` operands."""
        if len(operands) > count:
            self.refuse_lookalikes(operands[count:])
            message = f"extra tokens at end of #{directive.text} directive"
            code = "endif-labels" if directive.text in ("else", "endif") else "extra-tokens"
            self.report("constraint", code, message, operands[count])
