"""Goes on after a syntax error, to find the others.

A scout parser runs ahead to the next error, and a second one follows it only as far as the start of
the faulty statement. From there, edits to the tokens are tried, the best is made, and a new scout
sets out. Every parser thus sees a valid program, and its typedef scopes stay sound.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.parse_lark.driver import Parser
from c89.plugins.parse_lark.names import Names
from c89.plugins.parse_lark.phrases import first_token, last_token
from c89.plugins.parse_lark.repairs import Repair, end_prototype, find_repair
from c89.plugins.parse_lark.stop import Stop
from c89.plugins.parse_lark.trials import Edit, Trials

_MOST_ERRORS: Final = 100
# In units of about the time that it takes to parse a token.
_BUDGET: Final = 2_000_000


def recover(tokens: list[Token], scout: Parser, index: int, host: Host) -> Branch | None:
    """Report the error that `scout` met at `index`, and the later ones. Gives the salvage."""
    recovery = _Recovery(tokens, host)
    while scout.tree is None:
        if not recovery.mend(scout, index):
            return None
        scout = recovery.base.fork()
        index = scout.feed(recovery.tokens, recovery.floor, len(recovery.tokens))
    blamed = [(one.position, one.position) for one in tokens if one.text in recovery.names.blamed]
    return _salvage(scout.tree, sorted(recovery.doubts + blamed))


@final
class _Recovery:
    """`base` has taken the `tokens` before `floor`. `doubts` are the stretches edited by guess."""

    def __init__(self, tokens: list[Token], host: Host) -> None:
        self.tokens = tokens.copy()
        self.names = Names(tokens)
        self.base = Parser()
        self.floor = 0
        self.doubts: list[tuple[int, int]] = []
        self._host = host
        self._budget = _BUDGET
        self._reported = 0
        # An error in a statement that starts before this index may be the last guess's fault.
        self._echoes_until = -1
        self._last_guess = -1

    def mend(self, scout: Parser, index: int) -> bool:
        """Report one error and edit it away. False if there is no going on."""
        stop = Stop(self.tokens, index, scout, self.floor)
        repair = self._find_repair(stop)
        if repair.complaint is not None and not self._is_echo(stop, repair):
            self._host.report(repair.complaint)
            self._reported += 1
        if repair.edit is None or self._budget < 0 or self._reported == _MOST_ERRORS:
            return False
        self._apply(repair.edit, repair.is_certain)
        return True

    def _find_repair(self, stop: Stop) -> Repair:
        unended = stop.after_unended_prototype()
        resumed = -1 if unended is None else self.tokens.index(unended)
        is_unended = resumed >= self.floor
        self.floor = self.base.feed(self.tokens, self.floor, resumed if is_unended else stop.start)
        trials = Trials(stop, self.base, self._budget)
        if is_unended:
            repair = end_prototype(stop, trials, resumed)
        else:
            repair = find_repair(stop, trials, self.names)
        self._budget = trials.budget - _survey_cost(stop.parser, self.tokens)
        return repair

    def _is_echo(self, stop: Stop, repair: Repair) -> bool:
        """Whether an error that was reported before may be the cause of this one."""
        code = "" if repair.complaint is None else repair.complaint.code
        if repair.is_certain or code in ("unknown-type-name", "misspelled-keyword"):
            return False
        if code == "unpaired-brace":
            return self._last_guess >= stop.last_body_start()
        return stop.start < self._echoes_until or stop.index == self._echoes_until

    def _apply(self, edit: Edit, is_certain: bool) -> None:
        tokens = self.tokens
        self._echoes_until = -1
        if not is_certain:
            first = tokens[max(edit.start - 1, 0)].position
            self.doubts.append((first, tokens[edit.stop - 1].position))
            is_name = edit.stop == edit.start + 1 and tokens[edit.start].text in self.names.blamed
            if not is_name:
                self._last_guess = first
            # A `;` that was only guessed does not end the statement.
            is_insertion = edit.stop == edit.start and len(edit.words) == 1
            self._echoes_until = edit.start + len(edit.words) + (1 if is_insertion else 0)
        tokens[edit.start : edit.stop] = edit.words


def _survey_cost(scout: Parser, tokens: list[Token]) -> int:
    """To look at an error is to go through the stack many times, and to edit is to move tokens."""
    return 8 * scout.depth() + len(scout.phrases) // 8 + len(tokens) // 1000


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
