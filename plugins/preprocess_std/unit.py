"""The state of one translation unit, and the options and pragmas that change it."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.host import Host
from c89.contracts.preprocess import MacroOption, PreprocessRequest
from c89.contracts.source_map import NO_EXPANSION
from c89.plugins.preprocess_std.context import Abandoned, Context
from c89.plugins.preprocess_std.expander import Expander
from c89.plugins.preprocess_std.forms import Form
from c89.plugins.preprocess_std.headers import Headers, SourceFile
from c89.plugins.preprocess_std.limits import Budget
from c89.plugins.preprocess_std.macros import MacroTable
from c89.plugins.preprocess_std.output import Output
from c89.plugins.preprocess_std.source import Source
from c89.plugins.preprocess_std.tokens import NAME, STRING, Token, spell

_C89_BRANCHES: Final = ("else", "elif")
_BRANCHES: Final = ("else", "elif", "elifdef", "elifndef")


@final
class Unit:
    """What outlives the reading of one file."""

    def __init__(self, request: PreprocessRequest, host: Host) -> None:
        self.context = Context(host, Form(request.form, request.dialect))
        self.table = MacroTable(self.context)
        self.budget = Budget(self.context, self.table)
        self.expander = Expander(self.context, self.table, self.budget, request.file_prefixes)
        self.headers = Headers(self.context, request.include_directories)
        self.output = Output()
        self.branch_names = _C89_BRANCHES if self.context.form.is_c89 else _BRANCHES

    def apply(self, option: MacroOption) -> None:
        """Define or undefine a macro from the command line."""
        if option.body is not None and self.table.define_plainly(option.name, option.body):
            return
        text = f"{option.name} {option.body or ''}"
        source = Source(text, self.context.form, False)
        directive = Token(NAME, "define", False, 1, 1, NO_EXPANSION)
        try:
            if option.body is None:
                operands = source.tokens(self.context.scanner, 0, 0)
                self.table.undefine(directive.replaced(NAME, "undef"), operands)
            else:
                self.table.define(directive, source, 0, 0)
        except Abandoned:
            return

    def obey_pragma(self, directive: Token, operands: list[Token], file: SourceFile) -> None:
        """Obey the pragmas that concern preprocessing, and pass the others on."""
        words = [operand.text for operand in operands]
        if words[:1] == ["once"]:
            message = "ISO C90 does not support #pragma once"
            self.context.report("extension", "pragma-once", message, operands[0])
            self.context.expect_end(directive, operands, 1)
            self.headers.mark_once_only(file)
        elif words and words[0] in ("push_macro", "pop_macro"):
            if words[1::2] != ["(", ")"] or operands[2].kind != STRING:
                message = f"invalid #pragma {words[0]} directive"
                raise self.context.refuse("malformed-pragma", message, operands[0])
            if words[0] == "push_macro":
                self.table.push(words[2][1:-1])
            else:
                self.table.pop(words[2][1:-1])
        else:
            text = f"#pragma {spell(operands)}".rstrip(" ")
            self.output.write_line(text, self.context.inclusion, directive.line)
