"""A line on a worker: it answers a client's requests with the plugins that are installed here."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec
from billiard.util import set_pdeathsig  # type: ignore[attr-defined]

from c89.contracts import wire
from c89.contracts.features import FEATURES
from c89.contracts.roles import ROLE_OF_REQUEST, ROLES
from c89.core.agent.faults import quoted
from c89.core.agent.store.traces import Traces
from c89.core.cluster import messages, roster
from c89.core.cluster.broker import Broker, inbox, lease, mailbox
from c89.core.cluster.messages import (
    Answered,
    Batch,
    CallKind,
    Description,
    Left,
    Reply,
    Request,
    Ticket,
)
from c89.core.cluster.worker.hosting import DistantHost
from c89.core.cluster.worker.offer import Offer
from c89.core.errors import Error, PluginError, PluginFault, UsageError
from c89.core.host.agent_options import agent_name
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.discovery import REMOTE_PREFIX, PluginInfo
from c89.core.host.registry import Registry, describe_exception
from c89.core.host.reports import Reports
from c89.core.host.selection import DEFAULTS, PASS, Selection
from c89.core.host.session import Session
from c89.core.host.unwinding import Abandoned, Declined

_SECONDS_PER_LOOK = 0.1
# With nothing to do, it stays so long if no task is queued.
_MOST_IDLE_SECONDS = 10
# In the middle of a request it is slower to give way, since that request must then start again.
_SECONDS_OF_PATIENCE = 1
_MESSAGE = msgspec.json.Decoder(Request | Reply)


class _Leaving(BaseException):
    """It passes through the plugins that are waiting."""


class _Part:
    """A plugin with its options, in a session that serves only for its agent."""

    def __init__(self, info: PluginInfo, selection: Selection, trace: str) -> None:
        self.files: dict[str, str] = {}
        self.registry = Registry(selection)
        self.plugin = self.registry.load(info)
        self.session = Session(selection, reader=lambda path: self.files.get(path), trace=trace)
        self.events_sent = 0


class Player:
    memo = None
    is_lasting = False

    def __init__(
        self, ticket: Ticket, batch: Batch, offer: Offer, broker: Broker, scratch: str
    ) -> None:
        self.title = f"requests for {quoted(batch.plugin)}, of the trace {quoted(batch.trace)}"
        self._task = ticket.task
        self._mailbox = mailbox(ticket.client)
        self._batch = batch
        self._offer = offer
        self._broker = broker
        self._scratch = scratch
        self._queues = roster.queues_of(offer.presence())
        self._arrived: deque[Request | Reply] = deque()
        self._backlog: deque[Request] = deque()
        self._parts: dict[str, _Part] = {}

    def run(self, cancel: int) -> Left:
        set_pdeathsig(signal.SIGKILL)
        os.environ["TMPDIR"] = tempfile.tempdir = self._scratch
        with contextlib.suppress(_Leaving), contextlib.redirect_stdout(sys.stderr):
            run_on_deep_stack(self._serve)
        return Left(self._task)

    def _serve(self) -> None:
        while True:
            message = self._backlog.popleft() if self._backlog else self._next(is_idle=True)
            if isinstance(message, Request):
                self._answer(message)

    def _next(self, is_idle: bool) -> Request | Reply:
        since = time.monotonic()
        while not self._arrived:
            texts = self._broker.pop(inbox(self._task), _SECONDS_PER_LOOK)
            try:
                self._arrived += map(_MESSAGE.decode, texts)
            except msgspec.DecodeError as error:
                raise UsageError(f"it was sent what is no message: {error}") from None
            waited = time.monotonic() - since
            if not texts and self._should_leave(waited, is_idle):
                raise _Leaving()
        return self._arrived.popleft()

    def _should_leave(self, waited: float, is_idle: bool) -> bool:
        with self._broker.explained():
            asking = self._broker.redis.pipeline(transaction=False).exists(lease(self._task))
            is_wanted, has_demand = asking.exists(*self._queues).execute()
        if is_idle:
            return not is_wanted or has_demand or waited > _MOST_IDLE_SECONDS
        return not is_wanted or (has_demand and waited > _SECONDS_OF_PATIENCE)

    def _caller(self, request: Request) -> Callable[[int, CallKind, msgspec.Raw], Reply]:
        def call(number: int, kind: CallKind, value: msgspec.Raw) -> Reply:
            notice = messages.Call(self._task, request.id, number, kind, value)
            self._broker.push(self._mailbox, messages.encode(notice))
            while True:
                message = self._next(is_idle=False)
                if isinstance(message, Reply):
                    if message.id == request.id:
                        return message
                elif message.is_nested:
                    self._answer(message)
                else:
                    self._backlog.append(message)

        return call

    def _answer(self, request: Request) -> None:
        answered = Answered(self._task, request.id)
        try:
            part = self._part(request)
            if request.document == messages.NOTHING:
                answered.value = messages.raw(_describe(part))
            else:
                self._play(part, request, answered)
        except Declined as declined:
            answered.ending, answered.reason = "decline", str(declined)
        except (Abandoned, Exception, SystemExit) as failure:
            self._note(failure.error if isinstance(failure, Abandoned) else failure, answered)
        answered.reason = to_byte_text(answered.reason)
        self._broker.push(self._mailbox, messages.encode(answered))

    def _note(self, failure: BaseException, answered: Answered) -> None:
        if isinstance(failure, Error) and not isinstance(failure, PluginError):
            answered.ending = "usage" if isinstance(failure, UsageError) else "error"
            answered.reason = f"the worker {self._offer.name} refuses: {failure}"
            return
        answered.ending = "failure"
        answered.reason = describe_exception(
            failure.__cause__ or failure if isinstance(failure, PluginError) else failure
        )
        if isinstance(failure, PluginFault):
            answered.code, answered.rule = failure.code, failure.rule

    def _part(self, request: Request) -> _Part:
        key = repr((request.role, request.plugin, request.options))
        if key not in self._parts:
            if request.role not in self._offer.roles:
                raise UsageError(f"it does not serve the role {request.role!r}")
            info = self._offer.plugin(request.role, request.plugin)
            given = {name: to_native(value) for name, value in request.options.items()}
            home = os.path.join(self._scratch, str(len(self._parts)))
            options = self._offer.options_of(info, given, home)
            self._parts[key] = _Part(info, self._selection(request, options), self._batch.trace)
        return self._parts[key]

    def _selection(self, request: Request, options: dict[str, str]) -> Selection:
        role, name, batch = request.role, request.plugin, self._batch
        # The compile's other agents have their shares of the budget.
        others = [each for each in DEFAULTS if each in batch.agents and each != role]
        peers = [f"{each}={REMOTE_PREFIX}{agent_name(each)}" for each in others]
        is_agent = name == agent_name(role)
        return Selection(
            [] if role == PASS else [f"{role}={name}", *peers * is_agent],
            level=min(max(batch.level, 0), 2),
            passes=[name] if role == PASS else [],
            options={f"{name}.{key}": value for key, value in options.items()},
            broker=self._broker.url,
        )

    def _play(self, part: _Part, message: Request, answered: Answered) -> None:
        request, session = wire.decode(bytes(message.document)), part.session
        role = ROLE_OF_REQUEST[type(request)]
        if message.role != (PASS if role.kind == PASS else role.name):
            raise UsageError(f"the request is not one for {message.role}")
        session.target, session.dialect = request.target, request.dialect
        session.form, part.files = getattr(request, "form", "c"), message.files
        outer, session.reports = session.reports, Reports(request.dialect)
        host = DistantHost(
            part.plugin, part.registry, session, message.files, self._caller(message)
        )
        hook: Any = part.registry.caller(part.plugin, role)
        try:
            if session.supervisor is None:
                answer = hook(request=request, host=host)
            else:
                answer = session.supervisor.answer(role, part.plugin, hook, request, host)
            answered.value = msgspec.Raw(wire.encode(answer))
        finally:
            reports, session.reports = session.reports, outer
            answered.diagnostics = [messages.fields_of(each) for each in reports.diagnostics]
            answered.counters, answered.reads = host.usage.counters, host.reads
            if session.supervisor is not None:
                _add_agents_part(part, reports, answered)


def _describe(part: _Part) -> Description:
    plugin = part.plugin
    roles = [role for role in ROLES if hasattr(plugin.module, f"c89_{role}")]
    features = [name for name in FEATURES if name not in plugin.missing_features]
    return Description(roles, features, plugin.options)


def _add_agents_part(part: _Part, reports: Reports, answered: Answered) -> None:
    supervisor = part.session.supervisor
    team = supervisor.team
    answered.events = Traces(team.database).texts(team.tracer.id, part.events_sent)
    part.events_sent += len(answered.events)
    notes = [*reports.notes, *team.take_warnings()]
    answered.notes = [(each.severity, each.code, to_byte_text(each.text)) for each in notes]
    answered.is_unproven = bool(supervisor.unproven)
