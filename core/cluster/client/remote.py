"""`ROLE=remote:NAME`: a plugin on a worker, as the session sees it."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from c89.contracts import wire
from c89.contracts.base import ByteText, Request
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.roles import ROLE_OF_REQUEST
from c89.contracts.trials import Trial
from c89.contracts.verify import VerifyRequest
from c89.core.agent.store.traces import new_id
from c89.core.cluster import messages
from c89.core.cluster.client.dispatcher import Dispatcher
from c89.core.cluster.client.lines import Lines, Pending
from c89.core.cluster.messages import Answered, Batch, Call, Description, Reply
from c89.core.cluster.roster import Need
from c89.core.errors import Error, PluginFault, ToolError, UsageError
from c89.core.external.guard import GuardedHost
from c89.core.external.program import USUAL_TIMEOUT
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.discovery import PluginInfo
from c89.core.host.messages import Message
from c89.core.host.selection import PASS
from c89.core.host.unwinding import Abandoned

if TYPE_CHECKING:
    from c89.core.host.session import Session

# Fewer requests than this do not pay for a task of their own, unless a model answers them.
_LEAST_BATCH = 16


class Cluster:
    """The remote plugins of one session. It connects when the first of them is needed."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._dispatcher: Dispatcher | None = None
        self._lines: Lines | None = None
        self._numbers = itertools.count(1)
        self._announced: dict[int, tuple[object, Pending]] = {}
        self._given_up: dict[Need, PluginFault] = {}
        self._trace = new_id()

    def plugin(self, info: PluginInfo) -> Remote:
        """Raises PluginFault if no worker can load it."""
        answered = self._exchange(self._pending(info, info.roles[0], None), _serve_nothing)
        _raise_unless_answer(answered)
        return Remote(self, info, msgspec.json.decode(answered.value, type=Description))

    def announce(self, info: PluginInfo, requests: Sequence[Request[Any]]) -> None:
        """These will be asked next, in order, so they are sent now, shared among the workers."""
        batch = [self._pending_for(info, request) for request in requests]
        need = batch[0].need
        if need in self._given_up:
            return
        self._announced = {id(each): (each, pending) for each, pending in zip(requests, batch)}
        worthwhile = len(batch) if info.plays_agent else math.ceil(len(batch) / _LEAST_BATCH)
        try:
            lines = self._connected()
            count = max(1, min(lines.slots_for(need), worthwhile))
            for first in range(count):
                lines.send(batch[first::count])
        except ToolError as error:
            self._given_up[need] = PluginFault(str(error))

    def answer(self, info: PluginInfo, request: Request[Any], host: Any) -> object:
        _, announced = self._announced.pop(id(request), (None, None))
        pending = announced or self._pending_for(info, request)
        answered = self._exchange(pending, lambda call: self._serve(call, request, host))
        self._take_effects(answered, pending, host)
        if answered.ending == "decline":
            host.decline(to_native(answered.reason))
        _raise_unless_answer(answered)
        return self._decoded(answered.value)

    def close(self) -> None:
        if self._dispatcher is not None:
            self._dispatcher.close()

    def _exchange(self, pending: Pending, serve: Callable[[Call], Reply]) -> Answered:
        """Under --fallback, each of a thousand functions could wait for the same fault."""
        if pending.need not in self._given_up:
            try:
                answered = self._connected().answer(pending, serve)
                if answered.ending != "error":
                    return answered
                raise ToolError(to_native(answered.reason))
            except UsageError as error:
                raise Abandoned(error) from None
            except (ToolError, PluginFault) as fault:
                self._given_up[pending.need] = PluginFault(str(fault))
        raise self._given_up[pending.need]

    def _connected(self) -> Lines:
        if self._lines is None:
            url = self._session.selection.broker
            if not url:
                raise UsageError("a remote: plugin needs a broker: add --broker URL")
            self._dispatcher = Dispatcher(url)
            self._lines = Lines(self._dispatcher, self._batch_for)
        return self._lines

    def _batch_for(self, plugin: str) -> Batch:
        selection, supervisor = self._session.selection, self._session.supervisor
        trace = self._trace if supervisor is None else supervisor.team.tracer.id
        return Batch(plugin, selection.level, trace, list(selection.every_agent))

    def _pending_for(self, info: PluginInfo, request: Request[Any]) -> Pending:
        role = ROLE_OF_REQUEST[type(request)]
        return self._pending(info, PASS if role.kind == PASS else role.name, request)

    def _pending(self, info: PluginInfo, role: str, request: Request[Any] | None) -> Pending:
        options = self._session.selection.options_of(info)
        options = {key: to_byte_text(value) for key, value in options.items()}
        message = messages.Request(next(self._numbers), role, info.name, options)
        if request is not None:
            message.document = self._encoded(request)
        if isinstance(request, PreprocessRequest):
            message.files = self._files_for(request)
        # Each of an agent's calls has a limit of its own, on the worker.
        timeout = math.inf if info.plays_agent else self._session.selection.timeout or USUAL_TIMEOUT
        return Pending(message, Need.of(role, [info.name]), timeout)

    def _files_for(self, request: PreprocessRequest) -> dict[ByteText, ByteText]:
        """Those that the default preprocessor reads. For any other, the plugin must ask."""
        apart = self._session.with_defaults()
        try:
            apart.call(request)
        except Error as error:
            raise Abandoned(error) from None
        return apart.reports.sources

    def _serve(self, call: Call, request: Request[Any], host: Any) -> Reply:
        """What a service reports goes to the worker, and comes back in its turn with the rest."""
        reports, guarded = self._session.reports, GuardedHost(host, request)
        count = len(reports.diagnostics)
        try:
            if call.kind == "read_source":
                text = guarded.read_source(msgspec.json.decode(call.value, type=str))
                return Reply(call.id, messages.raw(text))
            if call.kind == "run_trials":
                listed = msgspec.json.decode(call.value, type=list[messages.Fields])
                outcomes = guarded.run_trials([messages.contract_in(f, Trial) for f in listed])
                return Reply(call.id, messages.raw([*map(messages.fields_of, outcomes)]))
            asked = self._decoded(call.value)
            if isinstance(asked, PreprocessRequest | VerifyRequest):
                raise PluginFault("it asked for what reads files or runs programs")
            answer = host.ask(asked) if call.kind == "ask" else host.ask_default(asked)
        except (msgspec.DecodeError, TypeError, ValueError, KeyError) as error:
            raise PluginFault(f"it made a wrong call: {error}") from None
        reported = [messages.fields_of(each) for each in reports.take_from(count)]
        return Reply(call.id, self._encoded(answer), reported)

    def _take_effects(self, answered: Answered, pending: Pending, host: Any) -> None:
        session, role = self._session, pending.request.role
        for path in answered.reads:
            if path in pending.request.files:
                host.read_source(path)
        for fields in answered.diagnostics:
            host.report(messages.contract_in(fields, Diagnostic))
        for counter, amount in answered.counters.items():
            host.count(counter, amount)
        notes = [Message(kind, code, to_native(text)) for kind, code, text in answered.notes]
        if session.supervisor is not None:
            session.supervisor.adopt(role, answered.events, notes, answered.is_unproven)

    def _encoded(self, contract: object) -> msgspec.Raw:
        stats = self._session.stats
        stats.enter(stats.usage("host", "json"))
        try:
            return msgspec.Raw(wire.encode(contract))
        finally:
            stats.leave()

    def _decoded(self, document: msgspec.Raw) -> Any:
        stats = self._session.stats
        stats.enter(stats.usage("host", "json"))
        try:
            return wire.decode(bytes(document))
        except ValueError as error:
            raise PluginFault(f"it sent a wrong document: {error}") from None
        finally:
            stats.leave()


class Remote:
    """It has the `roles`, `features` and `options` that the plugin's module has."""

    def __init__(self, cluster: Cluster, info: PluginInfo, description: Description) -> None:
        self.roles = description.roles
        self.features = description.features
        self.options = description.options
        self._cluster = cluster
        self._info = info

    def answer(self, request: Request[Any], host: Any) -> object:
        """The hook of every role."""
        return self._cluster.answer(self._info, request, host)


def _serve_nothing(call: Call) -> Reply:
    raise PluginFault("it called its host before it had a request")


def _raise_unless_answer(answered: Answered) -> None:
    reason = to_native(answered.reason)
    if answered.ending == "usage":
        raise Abandoned(UsageError(reason))
    if answered.ending != "answer":
        fault = PluginFault(reason)
        fault.code, fault.rule = answered.code or fault.code, answered.rule
        raise fault
