"""Stands between a session that has agents and all its plugins.

It traces every request. An agent's it also sees through the checker, again if need be, and past
the shadow.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from c89.contracts.breach import Breach
from c89.contracts.diagnostics import NO_POSITION, Diagnostic, Note
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.roles import Role
from c89.core.agent import shadow
from c89.core.agent.agent import Agent
from c89.core.agent.faults import Fault
from c89.core.agent.hosting import Hosting, check
from c89.core.agent.solver import Solver
from c89.core.agent.store.events import Asked, Ended, Shadowed
from c89.core.agent.store.traces import decoded
from c89.core.agent.team import Team
from c89.core.errors import CompileError, Error
from c89.core.host.agent_options import require_extra
from c89.core.host.byte_text import to_native
from c89.core.host.checking import function_of, subject_of
from c89.core.host.messages import Message
from c89.core.host.registry import Plugin, describe_exception
from c89.core.host.unwinding import Abandoned, Declined

if TYPE_CHECKING:
    from c89.core.host.session import Session

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

_ASKED_BY_FUNCTION = ("cfg", "isel", "regalloc", "emit")


class Supervisor:
    def __init__(self, session: Session) -> None:
        if session.selection.agents:
            require_extra()
        self._session = session
        self.team = Team(session)
        self.requests = 0
        self.unproven: dict[str, None] = {}
        self._remote_notes: list[Message] = []

    def answer(
        self, role: Role, plugin: Plugin, hook: Callable[..., Any], request: Any, host: Any
    ) -> Any:
        tracer = self.team.tracer
        subject = subject_of(request).removeprefix(" on ")
        try:
            if isinstance(request, PreprocessRequest):
                tracer.note_source(to_native(request.path))
            if plugin.is_agent:
                return self._agents_answer(role, hook, request, host, subject)
        except Error as error:
            # It is the store's or a setting's, and no stand-in should hide it.
            raise Abandoned(error) from None
        steps = tracer.step(role.name, plugin.name, subject)
        try:
            return hook(request=request, host=host)
        except (Declined, Exception) as failure:
            steps.failure = describe_exception(failure)
            raise

    def map(self, work: Callable[[ItemT], ResultT], functions: Sequence[ItemT]) -> list[ResultT]:
        """`work` on each function, with as many at a time as the agents can take."""
        agents = [self.team.agents[role] for role in _ASKED_BY_FUNCTION if role in self.team.agents]
        width = max((agent.settings.concurrency for agent in agents), default=1)
        if width == 1:
            return [work(function) for function in functions]
        return self.team.turns.map(work, functions, width)

    def adopt(self, role: str, texts: list[str], notes: list[Message], is_unproven: bool) -> None:
        """Take in what an agent on a worker did for one request."""
        if not texts:
            return
        self.requests += 1
        events = decoded(texts)
        for event in events:
            if hasattr(event, "request"):
                event.request = self.requests
        self.team.tracer.record(*events)
        self._remote_notes += [note for note in notes if note not in self._remote_notes]
        if is_unproven:
            self.unproven[role] = None

    def conclude(self, error: BaseException | None) -> list[Message]:
        """End the trace, and return what the user should know of the agents' work."""
        notes = self.team.conclude(_outcome(error))
        notes[-1:-1] = self._remote_notes if notes else []
        if self.unproven and notes and (error is None or isinstance(error, CompileError)):
            notes.insert(-1, Message("note", "agent-unproven", self._doubts()))
        return notes

    def _agents_answer(
        self, role: Role, hook: Callable[..., Any], request: Any, host: Any, subject: str
    ) -> Any:
        agent, reports = self.team.agents[role.name], self._session.reports
        number = self.requests = self.requests + 1
        agent.tracer.record(
            Asked(role=role.name, request=number, function=function_of(request), subject=subject)
        )
        ended = Ended(role=role.name, request=number, verdict="failed")
        solver = Solver(agent, number, reports, host.usage)
        hosting, count = Hosting(host, solver, agent.definition), len(reports.diagnostics)
        try:
            answer = self._checked(solver, lambda: hook(request=request, host=hosting), request)
            ours = shadow.Side(answer, reports.diagnostics[count:])
            ended.verdict = "accepted" if ours.error is None else "errors"
        except Fault as fault:
            ended.code, ended.detail = fault.code, fault.text
            raise
        except Declined as declined:
            ended.verdict, ended.detail = "declined", str(declined)
            raise
        except Exception as error:
            ended.detail = describe_exception(error)
            raise
        finally:
            agent.tracer.record(ended)
        for first in solver.failures[:1]:
            self._session.note(first.code, f"the {role.name} agent left work out: {first}")
        is_proven = role.name in shadow.PROVEN_BY_CHECKER and ours.error is None
        if agent.settings.has_shadow and role.kind != "tool":
            is_proven = self._shadow(role, agent, number, request, ours)
        if not is_proven:
            self.unproven[role.name] = None
        return answer

    def _checked(self, solver: Solver, play: Callable[[], Any], request: Any) -> Any:
        """Pieces that are right alone may be wrong together. Each round uses a try of some."""
        reports = self._session.reports
        count, fatal_count = len(reports.diagnostics), reports.fatal_count
        while True:
            try:
                answer = play()
                if reports.fatal_count == fatal_count:
                    check(request, answer)
                return answer
            except Breach as breach:
                reports.withdraw(count)
                if not solver.doubt(breach):
                    raise Fault("agent-gave-up", str(breach), breach.rule) from None

    def _shadow(
        self, role: Role, agent: Agent, number: int, request: Any, ours: shadow.Side
    ) -> bool:
        """Report each difference, and say whether that has settled the answer's meaning."""
        session = self._session
        default = session.selection.defaults(role.name)[0].name
        apart = session.with_defaults()
        theirs = shadow.Side(apart.call(shadow.for_the_default(request)), apart.diagnostics)
        comparison = shadow.compare(role, request, ours, theirs)
        for difference in comparison.differences:
            text = f"the {role.name} agent differs from {default}: {difference.text}"
            # With a position of its own it would be hidden in a system header.
            where = difference.position
            notes = () if where == NO_POSITION else (Note("it is here", where),)
            session.reports.add(Diagnostic("warning", "shadow-difference", text, notes=notes))
        agent.tracer.record(
            Shadowed(
                role=role.name,
                request=number,
                plugin=default,
                differences=[to_native(each.text) for each in comparison.differences],
                is_complete=comparison.is_complete,
            )
        )
        return comparison.is_complete

    def _doubts(self) -> str:
        roles = list(self.unproven)
        selection = self._session.selection
        options = [selection.options_of(selection.every_agent[role]) for role in roles]
        has_shadow = all(each.get("shadow") == "true" for each in options)
        means = "neither the checkers nor the shadow can" if has_shadow else "the checkers cannot"
        hint = "c89 verify runs it" if has_shadow else "--shadow compares them with the defaults'"
        return (
            f"the result is unproven: {means} prove what the model's answers for "
            f"{', '.join(roles)} mean; {hint}"
        )


def _outcome(error: BaseException | None) -> str:
    if error is None:
        return "succeeded"
    if isinstance(error, CompileError):
        return "the program was refused"
    return f"failed: {error}" if isinstance(error, Exception) else "interrupted"
