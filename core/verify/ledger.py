"""Runs the `verify` role's trials, and holds its answer to what they really showed."""

from __future__ import annotations

import hashlib

from c89.contracts.breach import Breach
from c89.contracts.trials import Case, Outcome, Player, Setup, Trial
from c89.contracts.verify import VerifyAnswer, VerifyRequest
from c89.core.host.byte_text import to_native
from c89.core.host.field_types import find_mistyped
from c89.core.host.selection import BACKEND, rivals
from c89.core.verify.packing import pack
from c89.core.verify.pool import Progress, TrialPool


class Ledger:
    """Keeps digests, so an outcome that the plugin changes is no longer the one that was run."""

    def __init__(self, pool: TrialPool, on_progress: Progress | None) -> None:
        self._pool = pool
        self._on_progress = on_progress
        self._trials_run = 0
        self._entries: set[bytes] = set()

    def run(self, trials: list[Trial]) -> list[Outcome]:
        for trial in trials:
            if not isinstance(trial, Trial):
                raise TypeError("host.run_trials takes a list of Trial")
            fault = find_mistyped(trial)
            if fault is not None:
                raise TypeError(fault)
        outcomes = self._pool.run(trials, self._report_progress)
        self._trials_run += len(trials)
        for trial, outcome in zip(trials, outcomes):
            self._entries.add(_digest(trial.case, trial.setup, outcome))
        return outcomes

    def check(self, request: VerifyRequest, answer: VerifyAnswer) -> None:
        for written in answer.written:
            if _digest(written.case, Setup(0, [], []), written.reach) not in self._entries:
                path = to_native(written.case.path)
                raise Breach("evidence", f"the reach of {path} is not that of its trial")
        added = [(written.case, written.result) for written in answer.written]
        for case, result in [*zip(request.cases, answer.results), *added]:
            for what, setup, outcome in (
                ("outcome", request.setup, result.outcome),
                ("reference's outcome", None, result.reference),
                ("other back end's outcome", _other_back_end(request), result.cross),
            ):
                if outcome is not None and _digest(case, setup, outcome) not in self._entries:
                    raise Breach(
                        "evidence", f"the {what} of {to_native(case.path)} is not that of its trial"
                    )

    def _report_progress(self, done: int, total: int) -> None:
        if self._on_progress is not None:
            self._on_progress(self._trials_run + done, self._trials_run + total)


def _other_back_end(request: VerifyRequest) -> Setup:
    players = [each for each in request.setup.players if each.role != BACKEND]
    if len(players) == len(request.setup.players):
        players = [each for each in players if each.role not in rivals(BACKEND)]
        players += [each for each in request.alternatives if each.role == BACKEND]
    return _with_players(request.setup, players)


def _with_players(setup: Setup, players: list[Player]) -> Setup:
    return Setup(setup.level, players, setup.passes, setup.check, setup.fallback, setup.limit)


def _digest(case: Case, setup: Setup | None, outcome: Outcome) -> bytes:
    if setup is not None:
        setup = _with_players(setup, sorted(setup.players, key=lambda player: player.role))
    return hashlib.sha256(pack((case, setup, outcome))).digest()
