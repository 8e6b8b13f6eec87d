"""A passage is text that can be expanded alone: a logical line, or those that a call spans."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from c89.contracts.base import ByteText
from c89.contracts.diagnostics import Place
from c89.plugins.preprocess_agent.macros import Macro, reach
from c89.plugins.preprocess_agent.source import Token, spellings


@dataclass(frozen=True)
class Use:
    """The tokens from `start` to `end`, which replacement may change. No others can.

    If it `takes_arguments`, a `(` after it may belong to it. `depth` parentheses are still open.
    """

    start: int
    end: int
    takes_arguments: bool
    depth: int


@dataclass(frozen=True)
class Passage:
    """`place` is that of the first use, or else of the first token.

    `commented` is its text with the comments, if they are for the model to remove.
    """

    tokens: Sequence[Token]
    uses: Sequence[Use]
    macros: Mapping[ByteText, Macro]
    inclusion: int
    place: Place
    commented: ByteText = ""
    is_pragma: bool = False

    @property
    def line_numbers(self) -> list[int]:
        """What `__LINE__` is at each token."""
        shift = self.place.line - self.place.physical_line
        return [token.line + shift for token in self.tokens]

    @property
    def pastes(self) -> bool:
        return any("##" in macro.words for macro in self.macros.values())

    @property
    def stringizes(self) -> bool:
        return any(macro.parameters and "#" in macro.words for macro in self.macros.values())

    @property
    def has_calls(self) -> bool:
        return any(macro.parameters is not None for macro in self.macros.values())


def uses_in(tokens: Sequence[Token], table: Mapping[ByteText, Macro]) -> list[Use]:
    words, uses, end = spellings(tokens), [], 0
    for start, word in enumerate(words):
        if start < end or word not in table:
            continue
        reached = reach([word], table).values()
        takes_arguments = any(macro.parameters is not None for macro in reached)
        depth = sum(_open_calls(macro, table) for macro in reached) if takes_arguments else 0
        end = start + 1
        while takes_arguments and end < len(words) and (depth or words[end] == "("):
            depth += (words[end] == "(") - (words[end] == ")")
            end += 1
        uses.append(Use(start, end, takes_arguments, depth))
    return uses


def _open_calls(macro: Macro, table: Mapping[ByteText, Macro]) -> int:
    """How many `)` it takes to close a call that the body starts, as in `#define h g(~`."""
    callees: list[ByteText] = []
    previous = ""
    for word in spellings(macro.body):
        if word == "(":
            callees.append(previous)
        elif word == ")" and callees:
            callees.pop()
        previous = word
    for index, callee in enumerate(callees):
        if callee in table or callee in macro.parameter_names:
            return len(callees) - index
    return 0
