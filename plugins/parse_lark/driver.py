"""The LR driver.

Finished phrases lie on one flat stack, and each state remembers where its symbol's phrases start.
An inlined rule therefore moves nothing, and a list of any length is gathered once, by the branch
that owns it. A chain of unit reductions, such as the fifteen from a name up to an expression, is
walked once and from then on taken in one step.
"""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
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
    skip_units,
)
from c89.plugins.parse_lark.errors import Stop
from c89.plugins.parse_lark.scopes import Scopes

_STATE_COUNT: Final = len(ROWS)
_TERMINAL_COUNT: Final = len(TERMINALS)


def parse(tokens: list[Token], host: Host) -> Branch | None:
    """The tree of a translation unit, or None once its first syntax error is reported."""
    outcome = _run(_without_pragmas(tokens, host))
    if isinstance(outcome, Branch):
        return outcome
    host.report(outcome.explain(_run))
    return None


def _run(tokens: list[Token]) -> Branch | Stop:
    count = len(tokens)
    scopes = Scopes()
    typedefs = scopes.typedefs
    shortcuts: dict[int, int] = {}
    phrases: list[Branch | Token] = []
    # The top of the stack is held in `state` and `start`, and the rest in these lists.
    states: list[int] = []
    starts: list[int] = []
    state = 0
    start = 0
    index = 0
    terminal = _terminal(tokens[0], typedefs) if tokens else END
    while True:
        action = ROWS[state][terminal]
        if action > 0:
            states.append(state)
            starts.append(start)
            state = action
            start = len(phrases)
            phrases.append(tokens[index])
            index += 1
            terminal = _terminal(tokens[index], typedefs) if index < count else END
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
            if index < count:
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
                return branch
            del phrases[start:]
            phrases.append(branch)
        state = ROWS[states[-1]][production.column]
    return Stop(tokens, index, [*states, state], phrases, typedefs)


def _terminal(token: Token, typedefs: set[str]) -> int:
    kind = token.kind
    if kind == "punctuator" or kind == "keyword":
        return TERMINALS[token.text]
    if kind == "identifier":
        return TYPEDEF_NAME if token.text in typedefs else IDENTIFIER
    return TERMINALS[kind.upper()]


def _without_pragmas(tokens: list[Token], host: Host) -> list[Token]:
    """Unknown pragmas are ignored (6.8.6), but to ignore one that changes layout is wrong code."""
    kept = []
    for token in tokens:
        if token.kind != "pragma":
            kept.append(token)
            continue
        layout = re.match(r"\s*#\s*pragma\s+(scalar_storage_order)\b", token.text)
        if layout is not None:
            message = f"'#pragma {layout[1]}' is not supported"
            host.report(Diagnostic("error", "unsupported-feature", message, token.position))
    return kept
