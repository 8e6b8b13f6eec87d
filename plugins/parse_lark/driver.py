"""The LR driver.

Finished phrases lie on one flat stack, and each state remembers where its symbol's phrases start.
An inlined rule therefore moves nothing, and a list of any length is gathered once, by the branch
that owns it. A chain of unit reductions, such as the fifteen from a name up to an expression, is
walked once and from then on taken in one step.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.parse_lark.automaton import (
    BRANCH,
    END,
    IDENTIFIER,
    MARKER,
    PRODUCTIONS,
    ROWS,
    TERMINALS,
    TYPEDEF_NAME,
    UNIT,
    can_shift,
    skip_units,
)
from c89.plugins.parse_lark.scopes import Scopes

END_OF_INPUT: Final = Token("punctuator", "$END", 1 << 60)

_STATE_COUNT: Final = len(ROWS)
_TERMINAL_COUNT: Final = len(TERMINALS)


@final
class Parser:
    """A parse in progress. It has a `tree` once it has taken END_OF_INPUT."""

    def __init__(self) -> None:
        self.tree: Branch | None = None
        self.scopes = Scopes()
        self.phrases: list[Branch | Token] = []
        self._states = [0]
        self._starts = [0]
        self._shortcuts: dict[int, int] = {}

    def fork(self) -> Parser:
        """A parser that goes on from here without disturbing this one."""
        other = Parser()
        other.scopes = self.scopes.copy()
        other.phrases = self.phrases.copy()
        other._states = self._states.copy()
        other._starts = self._starts.copy()
        other._shortcuts = self._shortcuts
        return other

    def depth(self) -> int:
        return len(self._states)

    def takes(self, terminal: str) -> bool:
        return can_shift(self._states, TERMINALS[terminal])

    def feed(self, tokens: list[Token], index: int, stop: int) -> int:
        """Take the tokens from `index` up to `stop`. Gives `stop`, or the index of one refused."""
        if index >= stop:
            return stop
        scopes = self.scopes
        typedefs = scopes.typedefs
        shortcuts = self._shortcuts
        phrases = self.phrases
        # The top of the stack is held in `state` and `start`, and the rest in these lists.
        states = self._states
        starts = self._starts
        state = states.pop()
        start = starts.pop()
        terminal = _terminal(tokens[index], typedefs)
        while True:
            action = ROWS[state][terminal]
            if action > 0:
                states.append(state)
                starts.append(start)
                state = action
                start = len(phrases)
                phrases.append(tokens[index])
                index += 1
                if index == stop:
                    break
                terminal = _terminal(tokens[index], typedefs)
                continue
            if action == 0:
                break
            production = PRODUCTIONS[~action]
            effect = production.effect
            if effect == UNIT:
                key = (states[-1] * _STATE_COUNT + state) * _TERMINAL_COUNT + terminal
                target = shortcuts.get(key)
                if target is None:
                    target = shortcuts[key] = skip_units(states[-1], state, terminal)
                state = target
                continue
            if effect == MARKER:
                if not scopes.mark(production.label, phrases):
                    break
                # The lookahead was classified in the scopes as they were.
                terminal = _terminal(tokens[index], typedefs)
            length = production.length
            if length == 0:
                states.append(state)
                starts.append(start)
                start = len(phrases)
            while length > 1:
                states.pop()
                start = starts.pop()
                length -= 1
            if effect == BRANCH:
                branch = Branch(production.label, phrases[start:])
                if terminal == END and branch.rule == "translation_unit":
                    self.tree = branch
                    return stop
                del phrases[start:]
                phrases.append(branch)
            state = ROWS[states[-1]][production.column]
        states.append(state)
        starts.append(start)
        return index


def _terminal(token: Token, typedefs: set[str]) -> int:
    kind = token.kind
    if kind == "punctuator" or kind == "keyword":
        return TERMINALS[token.text]
    if kind == "identifier":
        return TYPEDEF_NAME if token.text in typedefs else IDENTIFIER
    return TERMINALS[kind.upper()]
