"""Definitions: what a `#define` says, and which of them some text can reach. None is applied."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from c89.contracts.base import ByteText
from c89.contracts.source_map import NO_PARENT
from c89.plugins.preprocess_agent.source import NAME, Refusal, Token, spell, spellings

_PARAMETERS = re.compile(rf"(?:{NAME.pattern} , )*(?:{NAME.pattern}(?: \.\.\.)?|\.\.\.)|")


@dataclass(frozen=True)
class Macro:
    """`parameters` is None unless it is function-like. One that `is_computed` varies by place."""

    name: Token
    parameters: tuple[ByteText, ...] | None
    body: Sequence[Token]
    inclusion: int = NO_PARENT
    is_system: bool = False
    is_computed: bool = False

    @property
    def head(self) -> ByteText:
        if self.parameters is None:
            return self.name.text
        return f"{self.name.text}({','.join(self.parameters)})"

    @property
    def is_variadic(self) -> bool:
        return self.head.endswith("...)")

    @cached_property
    def parameter_names(self) -> list[ByteText]:
        return [each.removesuffix("...") or "__VA_ARGS__" for each in self.parameters or ()]

    @cached_property
    def words(self) -> list[ByteText]:
        """The tokens of its own that it can put into the text."""
        return [word for word in spellings(self.body) if word not in self.parameter_names]

    def is_same_as(self, other: Macro) -> bool:
        is_alike = self.head == other.head and spell(self.body) == spell(other.body)
        return is_alike and self.is_computed == other.is_computed


def name_in(directive: Token, operands: Sequence[Token]) -> Token:
    if not operands or not NAME.fullmatch(operands[0].text):
        culprit = operands[0] if operands else directive
        raise Refusal("macro-name", f"#{directive.text} needs the name of a macro", culprit)
    if operands[0].text == "defined" and directive.text in ("define", "undef"):
        raise Refusal("macro-name", "no macro may be named 'defined'", operands[0])
    return operands[0]


def defined_by(directive: Token, operands: list[Token], inclusion: int, is_system: bool) -> Macro:
    name, body, parameters = name_in(directive, operands), operands[1:], None
    if body and body[0].text == "(" and not body[0].follows_space:
        listed, closing, _ = " ".join(spellings(body[1:])).partition(")")
        if not closing or not _PARAMETERS.fullmatch(listed.strip()):
            raise Refusal("macro-parameters", "this is no list of parameters", body[0])
        parameters = tuple(each for each in listed.replace(" ", "").split(",") if each)
        body = body[len(listed.split()) + 2 :]
    macro = Macro(name, parameters, body, inclusion, is_system)
    names = macro.parameter_names
    if len(set(names)) < len(names):
        raise Refusal("duplicate-macro-parameter", "two parameters have one name", name)
    for token in body[:1] + body[-1:]:
        if token.text == "##":
            raise Refusal("misplaced-paste", "'##' needs a token on each side", token)
    for token, following in pairwise([*body, Token("", False)]):
        if token.text == "#" and parameters is not None and following.text not in names:
            raise Refusal("misplaced-stringize", "'#' needs a parameter after it", token)
        if token.text == "__VA_OPT__" and macro.is_variadic:
            raise Refusal("unsupported-va-opt", "__VA_OPT__ is not supported", token)
    return macro


def reach(
    words: Iterable[ByteText], table: Mapping[ByteText, Macro], line_numbers: Iterable[int] = ()
) -> dict[ByteText, Macro]:
    """The macros that the words name, that those name in turn, or whose names `##` might make."""
    reached: dict[ByteText, Macro] = {}
    pending = list(words)
    seen: set[ByteText] = set()
    while pending:
        for word in pending:
            if word not in seen and word in table:
                reached[word] = table[word]
                pending += map(str, line_numbers) if word == "__LINE__" else table[word].words
            seen.add(word)
        pending = []
        if "##" in seen:
            parts = tuple(seen)
            likely = (name for name in table if name.startswith(parts) and name.endswith(parts))
            pending = [name for name in likely if name not in seen and is_made_of(name, seen)]
    return reached


def is_made_of(text: ByteText, parts: Collection[ByteText]) -> bool:
    lengths = {len(part) for part in parts} - {0}
    ends = {0}
    for start in range(len(text)):
        if start in ends:
            ends.update(start + size for size in lengths if text[start : start + size] in parts)
    return len(text) in ends
