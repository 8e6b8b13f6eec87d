"""What outlives the reading of one file: the macros, the passages so far and the files."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from c89.contracts.base import ByteText
from c89.contracts.diagnostics import Diagnostic, Kind, Place
from c89.contracts.lex import KEYWORDS
from c89.contracts.preprocess import MacroOption, PreprocessAnswer, PreprocessRequest
from c89.contracts.source_map import NO_PARENT, Inclusion, SourceMap, Span
from c89.core.agent import AgentHost
from c89.plugins.preprocess_agent.headers import Headers
from c89.plugins.preprocess_agent.macros import Macro, defined_by, name_in, reach
from c89.plugins.preprocess_agent.output import Output, merged
from c89.plugins.preprocess_agent.passages import Passage, uses_in
from c89.plugins.preprocess_agent.questions import Questions, Replacements
from c89.plugins.preprocess_agent.source import Refusal, Source, Token, spell, spellings

# Headers define these away for any compiler but gcc. c89 has them, so the system's text keeps them.
_GNU_KEYWORDS = frozenset(word for word in KEYWORDS if word.startswith("__"))
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


class Unit:
    """`inclusion` is that of the file being read."""

    def __init__(self, request: PreprocessRequest, host: AgentHost) -> None:
        self.request = request
        self.host = host
        self.is_c89 = request.dialect.standard == "c89"
        self.headers = Headers(request, host)
        self.questions = Questions(host, request.dialect)
        self.inclusions: list[Inclusion] = []
        self.inclusion = NO_PARENT
        self.passages: list[Passage] = []
        self.read_once: set[tuple[ByteText, ByteText]] = set()
        self.has_error = False
        self._pushed: dict[ByteText, list[Macro | None]] = {}
        self.macros = {
            name: Macro(Token(name, True), None, (), is_computed=True)
            for name in ("__FILE__", "__LINE__")
        }

    @property
    def is_system(self) -> bool:
        return self.inclusion != NO_PARENT and self.inclusions[self.inclusion].is_system

    @property
    def visible_macros(self) -> dict[ByteText, Macro]:
        if not self.is_system or self.macros.keys().isdisjoint(_GNU_KEYWORDS):
            return self.macros
        return {name: each for name, each in self.macros.items() if name not in _GNU_KEYWORDS}

    def place(self, token: Token) -> Place:
        if self.inclusion == NO_PARENT:
            return Place("<command-line>", 0, 0)
        place = self.inclusions[self.inclusion].place(token.line, token.column)
        place.inclusion, place.physical_line = self.inclusion, token.line
        return place

    def report(self, kind: Kind, code: str, message: ByteText, token: Token) -> None:
        self.has_error |= kind == "error"
        self.host.report(Diagnostic(kind, code, message, place=self.place(token)))

    def refuse(self, refusal: Refusal) -> None:
        self.report("error", refusal.code, refusal.message, refusal.token)

    def apply(self, option: MacroOption) -> None:
        lines = Source(f"{option.name} {option.body or ''}", self.is_c89).lines
        operands = lines[0].tokens if lines else []
        try:
            if option.body is None:
                self.undefine(Token("undef", False), operands)
            else:
                self.define(Token("define", False), operands)
        except Refusal as refusal:
            self.refuse(refusal)

    def define(self, directive: Token, operands: list[Token]) -> None:
        macro = defined_by(directive, operands, self.inclusion, self.is_system)
        name = macro.name
        if self.is_system and name.text in _GNU_KEYWORDS:
            return
        if macro.is_variadic:
            self.report("extension", "variadic-macros", "ISO C90 has no variadic macros", name)
        if "__VA_ARGS__" in macro.words:
            self.report("constraint", "misplaced-va-args", "__VA_ARGS__ needs a '...'", name)
        if not macro.is_same_as(self.macros.get(name.text, macro)):
            self.report("constraint", "macro-redefined", f'"{name.text}" redefined', name)
        self.macros[name.text] = macro

    def undefine(self, directive: Token, operands: list[Token]) -> None:
        self.macros.pop(name_in(directive, operands).text, None)
        self.expect_none(directive, operands[1:])

    def push_or_pop(self, operands: list[Token]) -> None:
        """Obey `#pragma push_macro("NAME")` or its `pop_macro`."""
        found = re.fullmatch(r'(push|pop)_macro \( "(.*)" \)', " ".join(spellings(operands)))
        if found is None:
            message = f'#pragma {operands[0].text} needs ("NAME")'
            raise Refusal("malformed-pragma", message, operands[0])
        name = found[2]
        saved = self._pushed.setdefault(name, [])
        if found[1] == "push":
            saved.append(self.macros.get(name))
        elif saved:
            self.macros.pop(name, None)
            if macro := saved.pop():
                self.macros[name] = macro

    def expect_none(self, directive: Token, extra: Sequence[Token]) -> None:
        if extra:
            code = "endif-labels" if directive.text in ("else", "endif") else "extra-tokens"
            self.report("constraint", code, f"extra tokens after #{directive.text}", extra[0])

    def passage(self, tokens: Sequence[Token], commented: ByteText = "") -> Passage:
        table = self.visible_macros
        uses = uses_in(tokens, table)
        place = self.place(tokens[uses[0].start if uses else 0])
        passage = Passage(tokens, uses, {}, self.inclusion, place, commented)
        if not uses:
            return passage
        macros = reach(spellings(tokens), table, passage.line_numbers)
        for name in _GNU_KEYWORDS.intersection(macros):
            if any(macro.is_system and name in macro.words for macro in macros.values()):
                self.host.decline(
                    f"the program defines {name}, and a system header's macro uses it"
                )
        if "__FILE__" in macros and macros["__FILE__"].is_computed:
            literal = Token(f'"{self._renamed(place.file).translate(_ESCAPES)}"', True)
            macros["__FILE__"] = replace(macros["__FILE__"], body=[literal])
        return replace(passage, macros=macros)

    def answer(self) -> PreprocessAnswer:
        """No passage depends on what another becomes, so they all go out together, now."""
        output = Output()
        for passage, replacements in [] if self.has_error else self._expanded():
            if spell(merged(passage, replacements)).startswith("#") and not passage.is_pragma:
                self.host.decline("a macro leaves '#' where it would start a directive")
            output.write(passage, replacements)
        listed = [each for each in self.macros.values() if self.request.lists_macros]
        return PreprocessAnswer(
            output.text,
            SourceMap(self.inclusions, output.expansions, output.spans or [Span(0, 0, 1, 1)]),
            tuple(
                MacroOption(each.head, spell(each.body)) for each in listed if not each.is_computed
            ),
        )

    def _expanded(self) -> list[tuple[Passage, Replacements]]:
        passages = dict(enumerate(self.passages))
        asked = [index for index, each in passages.items() if each.uses or each.commented]
        if not asked and not self.questions.count:
            # A result that the model never saw must not pass for its work.
            asked = [index for index, each in passages.items() if not each.is_pragma]
        answers = dict(zip(asked, self.questions.expand([passages[index] for index in asked])))
        expanded = [(each, answers.get(index, [])) for index, each in passages.items()]
        return [(each, parts) for each, parts in expanded if parts is not None]

    def _renamed(self, path: ByteText) -> ByteText:
        fitting = [each for each in self.request.file_prefixes if path.startswith(each.old)]
        return fitting[-1].new + path.removeprefix(fitting[-1].old) if fitting else path
