"""Puts saved requests to the plugin, outside any compile."""

from __future__ import annotations

import contextlib
import hashlib
from typing import Any

from c89.contracts import wire
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.preprocess import PreprocessRequest
from c89.core.conformance.isolation.jobs import Ask, Fault, Result
from c89.core.conformance.isolation.watch import Watch
from c89.core.conformance.plan import Plan
from c89.core.driver.settings import selection_of
from c89.core.host.reports import Reports
from c89.core.host.selection import BACKEND
from c89.core.host.session import Session, TrialRunner


def ask(job: Ask, plan: Plan, watch: Watch, result: Result, runner: TrialRunner | None) -> None:
    """Fills in `result` as it goes, since a failure of the plugin is raised."""
    # A session loads a plugin afresh, so one must serve for all that it might remember.
    sessions: dict[int, Session] = {}
    with contextlib.ExitStack() as at_the_end:
        for question in job.questions:
            level = watch.level = question.level
            if level not in sessions:
                sessions[level] = _new_session(plan, level, watch, runner)
                at_the_end.callback(sessions[level].close)
            answer = _answer(sessions[level], plan, wire.decode(question.document))
            watch.finish()
            reported = sessions[level].reports.diagnostics
            error = next((each for each in reported if each.kind == "error"), None)
            if error is not None and job.are_valid:
                result.fault = Fault("refused", f"{error.message} [{error.code}]", error.code)
            if result.fault or watch.delegation:
                return
            # An answer that comes with an error is not used.
            result.digests.append(_digest(None if error else answer, reported))


def _new_session(plan: Plan, level: int, watch: Watch, runner: TrialRunner | None) -> Session:
    selection = selection_of(plan.options(level))
    session = Session(selection, check=True, observers=[watch], router=watch, trial_runner=runner)
    session.stats = watch.stats
    return session


def _answer(session: Session, plan: Plan, request: Any) -> object:
    session.target, session.dialect = request.target, request.dialect
    session.reports = Reports(request.dialect)
    if isinstance(request, PreprocessRequest):
        session.form = request.form
        session.reports.sources[request.path] = request.text
    if plan.is_pass:
        return session.call_optional(session.selection.passes[0], request)
    if plan.role == BACKEND:
        return session.call_optional(session.selection.candidates(BACKEND)[0], request)
    return session.call(request)


def _digest(answer: object, reported: list[Diagnostic]) -> bytes:
    digest = hashlib.sha256(b"" if answer is None else wire.encode(answer))
    for each in reported:
        place = each.place and (each.place.line, each.place.column)
        digest.update(ascii((each.kind, each.code, each.message, each.position, place)).encode())
    return digest.digest()
