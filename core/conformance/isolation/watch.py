"""Follows the requests that a session puts to the plugin under test."""

from __future__ import annotations

import os
import signal
from typing import Any

from c89.contracts import wire
from c89.contracts.gate import GateRequest
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.roles import Role
from c89.core.conformance.isolation.jobs import Fault, Question, Tally
from c89.core.conformance.plan import Plan
from c89.core.host.discovery import PluginInfo
from c89.core.host.selection import PASS
from c89.core.host.stats import Stats

# The host's own limit on a program comes first, since it has more to say.
_GRACE_SECONDS = 5.0


def set_alarm(plan: Plan) -> None:
    """Unless it is put off, it ends the process, even inside an extension module."""
    grace = _GRACE_SECONDS if plan.is_of_a_program else 0.0
    signal.setitimer(signal.ITIMER_REAL, plan.timeout + grace)


def is_overdue(plan: Plan) -> bool:
    """Whether a program has had all its time, and the alarm is in its period of grace."""
    left = signal.getitimer(signal.ITIMER_REAL)[0]
    return plan.is_of_a_program and 0 < left <= _GRACE_SECONDS


def read_pending(path: str) -> Question | None:
    """The request that a watch left in this file, unanswered."""
    with open(path, "rb") as file:
        record = file.read()
    return Question(record[1:], record[0]) if record else None


class Watch:
    """A session's router and observer. The session must keep its figures in `stats`.

    `delegation` is the fault of the first request that was handed on, if the plan forbids that.
    """

    def __init__(self, plan: Plan, pending_file: str) -> None:
        self.stats = Stats()
        self.tally = Tally()
        self.level = 0
        self.questions: list[Question] = []
        self.delegation: Fault | None = None
        self._plan = plan
        self._plugin = plan.plugin()
        self._title = PASS if plan.is_pass else plan.role
        self._pending = os.open(pending_file, os.O_WRONLY)
        self._scratch = os.fsencode(os.path.dirname(pending_file) + os.sep)
        self._request: object = None
        self._defaults_asked = 0
        self._declines = 0

    def route(self, role: str, candidates: list[PluginInfo], request: object) -> list[PluginInfo]:
        is_own = role == self._title and candidates[:1] == [self._plugin]
        # An observer hears of no answer that comes with an error, nor of a pass that declines.
        if is_own or len(self._hand_overs()) > self._declines:
            self.finish()
        if is_own:
            self._start(request)
        return candidates

    def asked(self, role: Role, request: Any) -> None:
        """Only a router is told who gets the request."""

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        if request is self._request:
            self.finish()

    def finish(self) -> None:
        """The request at hand, if any, has had its answer."""
        signal.setitimer(signal.ITIMER_REAL, 0)
        if self._request is None:
            return
        self._request = None
        os.ftruncate(self._pending, 0)
        hand_overs = self._hand_overs()
        if len(hand_overs) > self._declines:
            self.tally.declined += 1
            self._note_delegation(hand_overs[self._declines].rpartition("; ")[0])
            self._declines = len(hand_overs)
        elif self.stats.defaults_asked > self._defaults_asked:
            self.tally.delegated += 1
            self._note_delegation(f"{self._title} plugin '{self._plugin.name}' called ask_default")
        else:
            self.tally.answered += 1

    def _start(self, request: object) -> None:
        document = wire.encode(request)
        if isinstance(request, GateRequest | PreprocessRequest):
            # The scratch folder's name differs on each run, and would show in messages.
            document = document.replace(self._scratch, b"")
        question = Question(document, getattr(request, "level", self.level))
        self.questions.append(question)
        self._request = request
        self._defaults_asked = self.stats.defaults_asked
        os.pwrite(self._pending, bytes([question.level]) + question.document, 0)
        set_alarm(self._plan)

    def _hand_overs(self) -> list[str]:
        return self.stats.usage(self._title, self._plugin.name).hand_overs

    def _note_delegation(self, message: str) -> None:
        if not self._plan.may_delegate and self.delegation is None:
            self.delegation = Fault("delegation", message, question=self.questions[-1])
