"""c89's side of the protocol, over anything that carries lines."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

import msgspec

from c89.contracts import model, wire
from c89.contracts.base import Request
from c89.contracts.host import Host
from c89.contracts.roles import ROLE_OF_REQUEST, ROLES, Role
from c89.contracts.wire import codec, messages
from c89.contracts.wire.messages import PROTOCOL_VERSION
from c89.core.errors import PluginFault
from c89.core.external.process import excerpt
from c89.core.host.stats import Stats
from c89.core.host.versions import current_versions, mismatch

ResultT = TypeVar("ResultT")

_DECODER = msgspec.json.Decoder(messages.FromPlugin)


class Channel(Protocol):
    """Both raise PluginFault if the other side is lost."""

    def send(self, line: bytes) -> None: ...

    def receive(self) -> bytes: ...


class _AnyReady(msgspec.Struct):
    """All that every version of the protocol has in common."""

    type: str
    protocol: int | None = None


def greet(channel: Channel) -> messages.Ready:
    channel.send(msgspec.json.encode(messages.Hello(PROTOCOL_VERSION, current_versions())))
    line = channel.receive()
    first = _parsed(line, msgspec.json.Decoder(_AnyReady))
    if first.type != "ready":
        raise PluginFault(f"its first message must be of the type 'ready': {excerpt(line)}")
    if first.protocol not in (None, PROTOCOL_VERSION):
        older = "c89" if first.protocol > PROTOCOL_VERSION else "the plugin"
        raise PluginFault(
            f"it speaks version {first.protocol} of the protocol, "
            f"but this c89 speaks version {PROTOCOL_VERSION}: upgrade {older}"
        )
    ready: messages.Ready = _parsed(line, _DECODER)
    for role in ready.roles:
        if role not in ROLES:
            raise PluginFault(f"its `roles` has {role!r}, but the roles are: {', '.join(ROLES)}")
    reason = mismatch(ready.contract_versions, ready.roles)
    if reason is not None:
        raise PluginFault(reason)
    return ready


class Exchange:
    """One request, and the calls that the plugin makes before it ends it.

    The time that goes on JSON is the host's, and not the role's.
    """

    def __init__(self, channel: Channel, request: Request[Any], host: Host, stats: Stats) -> None:
        self._channel = channel
        self._request = request
        self._host = host
        self._stats = stats
        self._json_usage = stats.usage("host", "json")

    def run(self) -> object:
        """The answer, the `Decline` or the `Fail`. If this raises, the request is not over."""
        role = ROLE_OF_REQUEST[type(self._request)]
        self._send(lambda: messages.Request(role.name, _document(self._request)))
        while True:
            line = self._channel.receive()
            message = self._untimed(_parsed, line, _DECODER)
            if isinstance(message, messages.Answer):
                return self._answer_in(message, role)
            if isinstance(message, messages.Decline | messages.Fail):
                return message
            if isinstance(message, messages.Ready):
                raise PluginFault("it sent 'ready' again")
            self._serve(message)

    def _serve(self, call: messages.Call) -> None:
        host = self._host
        if isinstance(call, messages.Ask):
            self._reply_with(host.ask(self._request_in(call)))
        elif isinstance(call, messages.AskDefault):
            request = self._request_in(call) if len(call.document) else self._request
            self._reply_with(host.ask_default(request))
        elif isinstance(call, messages.ReadSource):
            text = host.read_source(call.path)
            self._send(lambda: messages.Source(text))
        elif isinstance(call, messages.Option):
            value = host.option(call.key)
            self._send(lambda: messages.Value(value))
        elif isinstance(call, messages.RunTrials):
            self._run_trials(call)
        elif isinstance(call, messages.Report):
            host.report(self._untimed(codec.from_struct, call.diagnostic))
        else:
            host.count(call.counter, call.amount)

    def _run_trials(self, call: messages.RunTrials) -> None:
        run_trials = getattr(self._host, "run_trials", None)
        if run_trials is None:
            raise PluginFault("it sent 'run_trials', which is only for the verify role")
        outcomes = run_trials(self._untimed(list, map(codec.from_struct, call.trials)))
        self._send(lambda: messages.Outcomes([codec.to_fields(each) for each in outcomes]))

    def _answer_in(self, message: messages.Answer, role: Role) -> object:
        answer = self._decoded(message)
        if type(answer) is not role.answer:
            raise _misplaced(message, answer, model.name_of(role.answer))
        return answer

    def _request_in(self, call: messages.Ask | messages.AskDefault) -> Any:
        request = self._decoded(call)
        if type(request) not in ROLE_OF_REQUEST:
            raise _misplaced(call, request, "a request")
        return request

    def _decoded(self, message: messages.Answer | messages.Ask | messages.AskDefault) -> object:
        try:
            return self._untimed(wire.decode, bytes(message.document))
        except ValueError as error:
            raise PluginFault(
                f"the document in its {_type_of(message)} is wrong: {error}"
            ) from None

    def _reply_with(self, answer: object) -> None:
        self._send(lambda: messages.Answer(_document(answer)))

    def _send(self, compose: Callable[[], messages.FromHost]) -> None:
        self._channel.send(self._untimed(lambda: msgspec.json.encode(compose())))

    def _untimed(self, work: Callable[..., ResultT], *arguments: object) -> ResultT:
        self._stats.enter(self._json_usage)
        try:
            return work(*arguments)
        finally:
            self._stats.leave()


def _parsed(line: bytes, decoder: msgspec.json.Decoder[Any]) -> Any:
    try:
        return decoder.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PluginFault(
            f"it wrote a line that is no message ({error}): {excerpt(line)}"
        ) from None


def _document(request_or_answer: object) -> msgspec.Raw:
    return msgspec.Raw(wire.encode(request_or_answer))


def _type_of(message: messages.Message) -> str:
    return repr(message.__struct_config__.tag)


def _misplaced(message: messages.Message, found: object, wanted: str) -> PluginFault:
    return PluginFault(
        f"its {_type_of(message)} holds {model.name_of(type(found))}, where {wanted} is needed"
    )
