"""Goes on after a syntax error, to find the others.

A scout parser runs ahead to the next error, and a second one follows it only as far as the start of
the faulty statement. From there, edits to the tokens are tried, the best is made, and a new scout
sets out. Every parser thus sees a valid program, and its typedef scopes stay sound.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.parse_lark.driver import Parser
from c89.plugins.parse_lark.names import Names
from c89.plugins.parse_lark.phrases import first_token, last_token
from c89.plugins.parse_lark.repairs import end_prototype, find_repair
from c89.plugins.parse_lark.stop import Stop
from c89.plugins.parse_lark.trials import Trials

_MOST_ERRORS: Final = 100
# In units of about the time that it takes to parse a token.
_BUDGET: Final = 2_000_000


def recover(original: list[Token], scout: Parser, index: int, host: Host) -> Branch | None:
    """Report the error that `scout` met at `index`, and the later ones. Gives the salvage."""
    tokens = original.copy()
    names = Names(tokens)
    base = Parser()
    floor = 0
    budget = _BUDGET
    reported = 0
    # The end of the last edit that was a guess. An error in the same statement may be its fault.
    guessed = -1
    doubts: list[tuple[int, int]] = []
    while scout.tree is None:
        stop = Stop(tokens, index, scout, floor)
        unended = stop.after_unended_prototype()
        resumed = -1 if unended is None else tokens.index(unended)
        base.feed(tokens, floor, resumed if resumed >= floor else stop.start)
        trials = Trials(stop, base, budget)
        if resumed >= floor:
            floor = resumed
            repair = end_prototype(stop, trials, resumed)
        else:
            floor = stop.start
            repair = find_repair(stop, trials, names)
        complaint, edit = repair.complaint, repair.edit
        is_echo = stop.start < guessed or index == guessed
        if complaint is not None and (not is_echo or _stands_alone(complaint)):
            host.report(complaint)
            reported += 1
        budget = trials.budget - _survey_cost(scout, tokens)
        if edit is None or budget < 0 or reported == _MOST_ERRORS:
            return None
        if not repair.is_certain:
            doubts.append((tokens[max(edit.start - 1, 0)].position, tokens[edit.stop - 1].position))
        is_blame = edit.stop == edit.start + 1 and tokens[edit.start].text in names.blamed
        guessed = -1 if repair.is_certain or is_blame else edit.start + len(edit.words)
        tokens[edit.start : edit.stop] = edit.words
        scout = base.fork()
        index = scout.feed(tokens, floor, len(tokens))
    doubts += [(one.position, one.position) for one in original if one.text in names.blamed]
    return _salvage(scout.tree, sorted(doubts))


def _survey_cost(scout: Parser, tokens: list[Token]) -> int:
    """To look at an error is to go through the stack many times, and to edit is to move tokens."""
    return 8 * scout.depth() + len(scout.phrases) // 8 + len(tokens) // 1000


def _stands_alone(complaint: Diagnostic) -> bool:
    return complaint.code in ("unknown-type-name", "misspelled-keyword")


def _salvage(tree: Branch, doubts: list[tuple[int, int]]) -> Branch | None:
    """Empty the function bodies that hold these stretches of text. None if one lies elsewhere."""
    index = 0
    for external in tree.children:
        if not isinstance(external, Branch) or external.rule != "function_definition":
            continue
        body = external.children[-1]
        opening, closing = first_token(body), last_token(body)
        while index < len(doubts) and doubts[index][0] <= closing.position:
            first, last = doubts[index]
            if first < opening.position or last > closing.position:
                return None
            external.children[-1] = Branch("compound", [opening, closing])
            index += 1
    return tree if index == len(doubts) else None
