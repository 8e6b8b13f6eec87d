"""Spreads the sources of one build over workers, each of which takes a source as far as text."""

from __future__ import annotations

from typing import NamedTuple

from c89.core.driver.operands import Operand
from c89.core.driver.sources import Sources
from c89.core.driver.translation import Translation, Translator
from c89.core.errors import CompileError
from c89.core.host.messages import Message
from c89.core.host.reports import Reports
from c89.core.host.session import Session
from c89.core.host.stats import Usage
from c89.core.parallel.pool import Pool, Task


class _Outcome(NamedTuple):
    """All that translating a source does to a build. With errors, there is no `translation`."""

    translation: Translation | None
    messages: list[Message]
    headers: list[str]
    usages: list[Usage]


class SourcePool:
    """A context. `costs` has every source that `translate` will be given, in that order."""

    def __init__(
        self,
        costs: list[tuple[Operand, int]],
        translator: Translator,
        session: Session,
        sources: Sources,
        jobs: int,
    ) -> None:
        self._operands = [operand for operand, _ in costs]
        self._translator = translator
        self._session = session
        self._sources = sources
        self._numbers = iter(range(len(costs)))
        tasks = [Task(f"'{operand.name}'", cost) for operand, cost in costs]
        self._pool = Pool(tasks, self._in_worker, jobs)

    def __enter__(self) -> SourcePool:
        return self

    def __exit__(self, *failure: object) -> None:
        self._pool.__exit__(*failure)

    def translate(self, source: Operand, messages: list[Message]) -> Translation:
        """What the translator would give or raise. A worker's diagnostics join `messages`."""
        outcome = self._pool.take(next(self._numbers))
        if outcome is None:
            return self._translator.translate(source, self._sources.open(source))
        messages += outcome.messages
        self._sources.headers += outcome.headers
        self._session.stats.add(outcome.usages)
        if outcome.translation is None:
            raise CompileError()
        return outcome.translation

    def _in_worker(self, number: int) -> _Outcome:
        session, sources, source = self._session, self._sources, self._operands[number]
        session.reports = Reports(session.dialect, session.reports.policy)
        session.stats.reset()
        sources.headers = []
        try:
            translation = self._translator.translate(source, sources.open(source))
        except CompileError:
            translation = None
        messages = session.reports.messages()
        return _Outcome(translation, messages, sources.headers, session.stats.used())
