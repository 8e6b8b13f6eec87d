"""Answers of the default plugins, for requests that no compile made."""

from __future__ import annotations

from functools import cache

from c89.contracts.base import AnswerT, Dialect, Request, Target
from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.core.host.selection import Selection
from c89.core.host.session import Session


def default_answer(request: Request[AnswerT]) -> AnswerT:
    return _session().call(request)


def flow_of(targets: list[list[int]]) -> ControlFlow:
    return default_answer(CfgRequest(Target(), Dialect(), "f", targets))


@cache
def _session() -> Session:
    return Session(Selection([]))
