"""Refuses a tree that is too deep for the recursive walks of later roles."""

from __future__ import annotations

from bisect import bisect_left
from typing import Final

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.grammar import CHAINS, MOST_DEPTH, MOST_NESTING
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.parse_lark.phrases import first_token, last_token

# No way of nesting adds more branches than tokens, but for a few at the top and the bottom.
_SURELY_SHALLOW: Final = MOST_NESTING - 16


def is_within_limits(tree: Branch, tokens: list[Token], host: Host) -> bool:
    """Only the rare declaration that is long enough to be too deep is walked."""
    for external in tree.children:
        first, last = first_token(external).position, last_token(external).position
        if isinstance(external, Token) or last - first < _SURELY_SHALLOW:
            continue
        if _count_before(tokens, last) - _count_before(tokens, first) >= _SURELY_SHALLOW:
            fault = _fault_in(external)
            if fault is not None:
                host.report(fault)
                return False
    return True


def _count_before(tokens: list[Token], position: int) -> int:
    return bisect_left(tokens, position, key=lambda token: token.position)


def _fault_in(external: Branch) -> Diagnostic | None:
    """Goes down a level at a time. Each branch comes with its nesting."""
    level = [(external, 2)]
    depth = 2
    while level:
        if depth > MOST_DEPTH:
            message = f"chain of operators, labels or 'else if' is longer than {MOST_DEPTH} links"
            return Diagnostic("error", "chain-too-long", message, _own_position(level[0][0]))
        below: list[tuple[Branch, int]] = []
        for branch, nesting in level:
            if nesting > MOST_NESTING:
                message = f"constructs are nested more than {MOST_NESTING} levels deep"
                return Diagnostic("error", "nesting-too-deep", message, _own_position(branch))
            children = branch.children
            link = CHAINS.get(branch.rule, len(children))
            chained = children[link] if link < len(children) else None
            for child in children:
                if isinstance(child, Branch):
                    below.append((child, nesting if child is chained else nesting + 1))
        level = below
        depth += 1
    return None


def _own_position(branch: Branch) -> int:
    for child in branch.children:
        if isinstance(child, Token):
            return child.position
    return first_token(branch).position
