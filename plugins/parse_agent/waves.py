"""Asks for the declarations in waves, since a typedef changes how later ones are read.

A declaration waits only while it mentions a name that an unanswered typedef before it may declare.
"""

from __future__ import annotations

from collections.abc import Sequence

from c89.contracts.grammar import ROOT
from c89.contracts.lex import Token
from c89.contracts.parse import Branch, ParseAnswer, ParseRequest
from c89.core.agent import AgentHost
from c89.plugins.parse_agent.cutting import cut, outside_braces
from c89.plugins.parse_agent.declarations import piece_for
from c89.plugins.parse_agent.typedefs import declared_typedefs


class _Unit:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.declarations = list(cut(tokens))
        self.trees: dict[int, list[Branch | Token]] = {}
        self._mentioned = [_names(each) for each in self.declarations]
        self._candidates = [_possible_typedefs(each) for each in self.declarations]
        self._first_typedef: dict[str, int] = {}

    def next_wave(self) -> list[int]:
        wave = []
        unsettled: set[str] = set()
        for index, mentioned in enumerate(self._mentioned):
            if index not in self.trees:
                if unsettled.isdisjoint(mentioned):
                    wave.append(index)
                if self._candidates[index]:
                    unsettled |= self._candidates[index].difference(self.typedefs_in(index))
        return wave

    def typedefs_in(self, index: int) -> list[str]:
        first = self._first_typedef
        return sorted(name for name in self._mentioned[index] if first.get(name, index) < index)

    def settle(self, index: int, trees: list[Branch | Token]) -> None:
        self.trees[index] = trees
        for tree in trees:
            for name in declared_typedefs(tree):
                self._first_typedef.setdefault(name, index)


def parse(request: ParseRequest, host: AgentHost) -> ParseAnswer:
    pragmas = [token.text for token in request.tokens if token.kind == "pragma"]
    if any(pragma[1:].split()[1:2] == ["scalar_storage_order"] for pragma in pragmas):
        host.decline("to ignore '#pragma scalar_storage_order' would give wrong code")
    unit = _Unit([token for token in request.tokens if token.kind != "pragma"])
    while wave := unit.next_wave():
        pieces = [
            piece_for(request, host, unit.declarations[index], unit.typedefs_in(index))
            for index in wave
        ]
        for index, trees in zip(wave, host.solve(pieces)):
            if trees is None:
                return ParseAnswer(None)
            unit.settle(index, trees)
    return ParseAnswer(
        Branch(ROOT, [tree for index in sorted(unit.trees) for tree in unit.trees[index]])
    )


def _names(tokens: Sequence[Token]) -> set[str]:
    return {token.text for token in tokens if token.kind == "identifier"}


def _possible_typedefs(declaration: Sequence[Token]) -> set[str]:
    outer = list(outside_braces(declaration))
    return _names(outer) if any(token.text == "typedef" for token in outer) else set()
