"""The host that a plugin has on a worker. What needs the compile itself is a call to the client."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NoReturn

import msgspec

from c89.contracts import wire
from c89.contracts.base import AnswerT, ByteText, Request
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.roles import ROLE_OF_REQUEST
from c89.contracts.trials import Outcome, Trial
from c89.contracts.verify import VerifyRequest
from c89.core.cluster import messages
from c89.core.cluster.messages import CallKind, Reply
from c89.core.errors import Error
from c89.core.host.checking import check_diagnostic
from c89.core.host.registry import Plugin, Registry
from c89.core.host.session import Session
from c89.core.host.stats import Usage
from c89.core.host.unwinding import Abandoned, Declined


class DistantHost:
    """For one request, which brought `files`. What is reported gathers in the session's reports."""

    def __init__(
        self,
        plugin: Plugin,
        registry: Registry,
        session: Session,
        files: Mapping[ByteText, ByteText],
        call: Callable[[int, CallKind, msgspec.Raw], Reply],
    ) -> None:
        self.usage = Usage("", plugin.name)
        self.reads: list[ByteText] = []
        self._plugin = plugin
        self._registry = registry
        self._session = session
        self._files = files
        self._call = call
        self._calls = 0

    def ask(self, request: Request[AnswerT]) -> AnswerT:
        answer: AnswerT = self._ask("ask", request)
        return answer

    def ask_default(self, request: Request[AnswerT]) -> AnswerT:
        """A default that reads files or runs programs works here, with no more rights than this."""
        answer: AnswerT
        if isinstance(request, PreprocessRequest | VerifyRequest):
            role = ROLE_OF_REQUEST[type(request)]
            default = self._registry.load(self._session.selection.defaults(role.name)[0])
            answer = self._registry.caller(default, role)(request=request, host=self)
        else:
            answer = self._ask("ask_default", request)
        return answer

    def read_source(self, path: ByteText) -> ByteText | None:
        if path in self._files:
            self.reads.append(path)
            return self._files[path]
        text: ByteText | None = msgspec.json.decode(self._reply("read_source", messages.raw(path)))
        return text

    def run_trials(self, trials: list[Trial]) -> list[Outcome]:
        value = self._reply("run_trials", messages.raw([*map(messages.fields_of, trials)]))
        return [messages.contract_in(each, Outcome) for each in msgspec.json.decode(value)]

    def report(self, diagnostic: Diagnostic) -> None:
        if not self._plugin.is_trusted:
            check_diagnostic(diagnostic)
        self._session.reports.add(diagnostic)

    def count(self, counter: str, amount: int = 1) -> None:
        name = str(counter)
        self.usage.counters[name] = self.usage.counters.get(name, 0) + amount

    def option(self, key: str) -> str:
        if key not in self._plugin.options:
            raise LookupError(f"its `options` dictionary does not list '{key}'")
        return self._plugin.options[key]

    def decline(self, reason: str) -> NoReturn:
        raise Declined(reason)

    def _ask(self, kind: CallKind, request: object) -> Any:
        return wire.decode(bytes(self._reply(kind, msgspec.Raw(wire.encode(request)))))

    def _reply(self, kind: CallKind, value: msgspec.Raw) -> msgspec.Raw:
        self._calls += 1
        try:
            reply = self._call(self._calls, kind, value)
        except Error as error:
            raise Abandoned(error) from None
        reported = [messages.contract_in(each, Diagnostic) for each in reply.diagnostics]
        self._session.reports.add_all(reported)
        return reply.value
