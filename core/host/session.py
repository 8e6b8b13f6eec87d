"""Puts each request to its plugin, checks the answer, and hands over when a plugin gives up."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, Protocol, TypeVar, cast

from c89.contracts.backend import BackendRequest
from c89.contracts.base import AnswerT, ByteText, Dialect, Request, Target
from c89.contracts.breach import Breach
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.emit import EmitAnswer
from c89.contracts.gate import GateRequest
from c89.contracts.preprocess import SourceForm
from c89.contracts.roles import ROLE_OF_REQUEST, Role
from c89.contracts.trials import Outcome, Step, Trial
from c89.contracts.verify import VerifyAnswer, VerifyRequest
from c89.core.errors import Error, InternalError, PluginError, PluginFault
from c89.core.host.checking import (
    check_answer,
    check_diagnostic,
    feature_needed,
    function_of,
    subject_of,
)
from c89.core.host.discovery import PluginInfo
from c89.core.host.files import read_header
from c89.core.host.messages import Message
from c89.core.host.registry import Plugin, Registry, describe_exception
from c89.core.host.reports import Reports
from c89.core.host.selection import PASS, Selection
from c89.core.host.stats import Stats, Usage
from c89.core.host.unwinding import Abandoned, Declined
from c89.core.host.warning_policy import WarningPolicy

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

_REMOTE_BATCH = 64


class Observer(Protocol):
    """Sees each request before its plugin does, and each answer that can be used."""

    def asked(self, role: Role, request: Any) -> None: ...

    def answered(self, role: Role, request: Any, answer: Any) -> None: ...


class Router(Protocol):
    """Sends a request to other plugins than the selection's `candidates`, or to none."""

    def route(
        self, role: str, candidates: list[PluginInfo], request: object
    ) -> list[PluginInfo]: ...


class TrialRunner(Protocol):
    """Runs trials for the `verify` role, and raises Breach if an answer cites any other."""

    def run(self, trials: list[Trial]) -> list[Outcome]: ...

    def check(self, request: VerifyRequest, answer: VerifyAnswer) -> None: ...


class Session:
    """The host for one run of c89. `reports` and `form` are those of the unit at hand.

    `outsiders` names the plugins, not built in, whose answers have been used. `default_backend`
    is set by the back end at work, which knows flags that the request does not carry. On a worker,
    `trace` is the client's.
    """

    def __init__(
        self,
        selection: Selection,
        *,
        target: Target | None = None,
        dialect: Dialect | None = None,
        policy: WarningPolicy | None = None,
        check: bool = False,
        fallback: bool = False,
        observers: Sequence[Observer] = (),
        router: Router | None = None,
        trial_runner: TrialRunner | None = None,
        reader: Callable[[ByteText], ByteText | None] = read_header,
        trace: str = "",
    ) -> None:
        self.selection = selection
        self.target = target or Target()
        self.dialect = dialect or Dialect()
        self.reports = Reports(self.dialect, policy)
        self.form: SourceForm = "c"
        self.stats = Stats()
        self.outsiders: set[str] = set()
        self.default_backend: Callable[[BackendRequest], EmitAnswer] | None = None
        self.trace = trace
        # A `Cluster`, if any plugin is remote.
        self._cluster: Any = None
        if selection.has_remote:
            from c89.core.cluster.client.remote import Cluster

            self._cluster = Cluster(self)
        self._registry = Registry(selection, self._cluster.plugin if self._cluster else None)
        self._check = check
        self._fallback = fallback
        self._observers = list(observers)
        self._router = router
        self._trial_runner = trial_runner
        self._reader = reader
        self._candidates: dict[str, list[PluginInfo]] = {}
        self._hosts: dict[tuple[str, str, str], _PluginHost] = {}
        # A `Supervisor`, if there are agents. Nothing of theirs is imported otherwise.
        self.supervisor: Any = None
        if selection.every_agent:
            from c89.core.agent.supervisor import Supervisor

            self.supervisor = Supervisor(self)

    def conclude(self, error: BaseException | None = None) -> None:
        """The work is over. With agents, `reports` now says what they did."""
        if self.supervisor is not None:
            self.reports.notes += self.supervisor.conclude(error)

    def close(self) -> None:
        """End the agents' calls, and the plugins that are programs."""
        try:
            self.conclude(sys.exception())
        finally:
            self._registry.close()
            if self._cluster is not None:
                self._cluster.close()

    def with_defaults(self) -> Session:
        """A session apart, in which the default plugins work on the same unit."""
        selection = Selection(level=self.selection.level)
        apart = Session(selection, target=self.target, dialect=self.dialect, reader=self._reader)
        apart.form = self.form
        return apart

    def each_function(
        self, work: Callable[[ItemT], ResultT], functions: list[ItemT]
    ) -> list[ResultT]:
        """Empties the list as it goes. Agents may be given several functions at a time."""
        if (
            self.supervisor is not None
            and not self._is_watched()
            and self.selection.is_all_builtin()
        ):
            return cast("list[ResultT]", self.supervisor.map(work, functions))
        results = []
        functions.reverse()
        while functions:
            results.append(work(functions.pop()))
        return results

    def batch_size(self) -> int:
        """How many functions are best taken through each role of the back end together."""
        return _REMOTE_BATCH if self._cluster is not None and not self._is_watched() else 1

    def announce(self, requests: Sequence[Request[Any]]) -> None:
        """These, all of one role, are the next that it will be called with."""
        if self._cluster is not None and len(requests) > 1:
            info = self.selection.candidates(ROLE_OF_REQUEST[type(requests[0])].name)[0]
            if info.is_remote:
                # The first call reports a plugin that cannot be loaded.
                with contextlib.suppress(PluginError):
                    self._registry.load(info)
                    self._cluster.announce(info, requests)

    def note(self, code: str, text: str) -> None:
        note = Message("note", code, text)
        if note not in self.reports.notes:
            self.reports.notes.append(note)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.reports.diagnostics

    def call(self, request: Request[AnswerT]) -> AnswerT:
        """The answer of the plugin that plays the request's role, or of a stand-in."""
        role = ROLE_OF_REQUEST[type(request)]
        candidates = self._candidates.get(role.name)
        if candidates is None:
            candidates = self._candidates[role.name] = self.selection.candidates(role.name)
        return cast(AnswerT, self._observed(role, candidates, request))

    def call_optional(self, plugin: PluginInfo, request: Request[AnswerT]) -> AnswerT | None:
        """The answer of a pass or a backend, or None if the compile must do without it."""
        role = ROLE_OF_REQUEST[type(request)]
        return cast("AnswerT | None", self._observed(role, [plugin], request))

    def call_default(self, request: Request[AnswerT]) -> AnswerT:
        if isinstance(request, BackendRequest):
            from c89.core.host.back_end import BackEnd

            as_backend = self.default_backend or BackEnd(self).as_backend
            return cast(AnswerT, as_backend(request))
        role = ROLE_OF_REQUEST[type(request)]
        defaults = self.selection.defaults(role.name)
        if not defaults:
            raise TypeError(f"{role.name} has no default to ask")
        return cast(AnswerT, self._first_answer(role, defaults, request))

    def pass_role(self, info: PluginInfo) -> Role | None:
        """Which kind of pass this is, or None if it is broken and the compile may do without."""
        try:
            return self._registry.pass_role(self._registry.load(info))
        except PluginError as failure:
            if not self._fallback:
                failure.step = Step(PASS, info.name, "")
                raise
            self.note("fallback", f"{failure}; going on without it")
            return None

    def read_source(self, path: ByteText) -> ByteText | None:
        text = self._reader(path)
        if text is not None and path not in self.reports.gate_findings:
            self.reports.sources[path] = text
            verdict = self.call(GateRequest(self.target, self.dialect, path, text, self.form))
            self.reports.gate_findings[path] = verdict.findings
        return text

    def _is_watched(self) -> bool:
        return len(self._observers) > 0 or self._router is not None

    def _observed(self, role: Role, candidates: list[PluginInfo], request: object) -> object:
        if self._router is not None:
            candidates = self._router.route(_title(role), candidates, request)
        for observer in self._observers:
            observer.asked(role, request)
        fatal_count = self.reports.fatal_count
        answer = self._first_answer(role, candidates, request)
        if answer is not None and self.reports.fatal_count == fatal_count:
            for observer in self._observers:
                observer.answered(role, request, answer)
        return answer

    def _first_answer(self, role: Role, candidates: list[PluginInfo], request: object) -> object:
        for index, info in enumerate(candidates):
            reported = len(self.reports.diagnostics)
            try:
                return self._attempt(role, info, request)
            except _GaveUp as reason:
                self.reports.withdraw(reported)
                self._hand_over(role, info, candidates[index + 1 :], reason)
        return None

    def _hand_over(
        self, role: Role, info: PluginInfo, stand_ins: list[PluginInfo], reason: _GaveUp
    ) -> None:
        can_go_on = len(stand_ins) > 0 or role.kind in ("pass", "backend")
        if not can_go_on or not (reason.is_decline or self._fallback):
            raise reason.error from reason.__cause__
        outcome = f"handed to '{stand_ins[0].name}'" if stand_ins else "going on without it"
        headline = str(reason.error).partition("\n")[0]
        account = f"{headline}; {outcome}"
        self._usage(role, info).hand_overs.append(account)
        # An agent's result must not pass for the model's where it is not.
        if not reason.is_decline or info.plays_agent:
            self.note("fallback", account)

    def _attempt(self, role: Role, info: PluginInfo, request: object) -> object:
        try:
            host = self._host(role, info)
            plugin = host.plugin
            caller = plugin.callers.get(role.name) or self._registry.caller(plugin, role)
        except PluginError as error:
            error.step = Step(_title(role), info.name, "")
            raise _GaveUp(error) from error.__cause__
        if plugin.missing_features:
            feature = feature_needed(request, plugin.missing_features)
            if feature is not None:
                raise _give_up(
                    role, plugin, request, "cannot work", f"it lacks the feature '{feature}'"
                )
        must_check = self._check or not plugin.is_trusted
        # The checker and any stand-in must see the request as it was.
        may_change = plugin.program is None and (
            not plugin.is_trusted or (role.kind == "pass" and (must_check or self._fallback))
        )
        given = self._snapshot(request) if may_change else request
        fatal_count = self.reports.fatal_count
        self.stats.enter(host.usage)
        try:
            if self.supervisor is None:
                answer = caller(request=given, host=host)
            else:
                answer = self.supervisor.answer(role, plugin, caller, given, host)
        except Abandoned as abandoned:
            raise abandoned.error from abandoned.error.__cause__
        except Declined as declined:
            raise _give_up(role, plugin, request, "declined", str(declined), True) from None
        except (Exception, SystemExit) as error:
            reason = _give_up(role, plugin, request, "failed", describe_exception(error))
            if isinstance(error, PluginFault):
                reason.error.code, reason.error.rule = error.code, error.rule
            raise reason from error
        finally:
            self.stats.leave()
        is_usable = self.reports.fatal_count == fatal_count
        if must_check or not isinstance(answer, role.answer):
            self._run_checker(role, plugin, request, answer, is_usable)
        if not plugin.is_trusted:
            self.outsiders.add(plugin.name)
        return answer

    def _run_checker(
        self, role: Role, plugin: Plugin, request: object, answer: object, is_usable: bool
    ) -> None:
        self.stats.enter(self.stats.usage("host", "checkers"))
        try:
            check_answer(role, request, answer, plugin.is_trusted, is_usable)
            if is_usable and role.name == "verify" and self._trial_runner is not None:
                self._trial_runner.check(cast(VerifyRequest, request), cast(VerifyAnswer, answer))
        except Breach as breach:
            reason = _give_up(
                role, plugin, request, f"broke the rule '{breach.rule}'", breach.detail
            )
            reason.error.rule = breach.rule
            raise reason from None
        except Exception as error:
            raise _give_up(
                role, plugin, request, "gave a malformed answer", describe_exception(error)
            ) from error
        finally:
            self.stats.leave()

    def _snapshot(self, request: object) -> object:
        from c89.contracts.snapshot import snapshot

        self.stats.enter(self.stats.usage("host", "snapshots"))
        try:
            return snapshot(request)
        finally:
            self.stats.leave()

    def _host(self, role: Role, info: PluginInfo) -> _PluginHost:
        key = (role.name, info.name, info.target)
        host = self._hosts.get(key)
        if host is None:
            plugin, usage = self._registry.load(info), self._usage(role, info)
            if role.name == "verify" and self._trial_runner is not None:
                host = _VerifyHost(self, role, plugin, usage, self._trial_runner)
            else:
                host = _PluginHost(self, role, plugin, usage)
            self._hosts[key] = host
        return host

    def _usage(self, role: Role, info: PluginInfo) -> Usage:
        return self.stats.usage(_title(role), info.name)


class _PluginHost:
    """The `Host` that one plugin sees in one role."""

    def __init__(self, session: Session, role: Role, plugin: Plugin, usage: Usage) -> None:
        self._session = session
        self._role = role
        self.plugin = plugin
        self.usage = usage
        self.stats = session.stats

    def ask(self, request: Request[AnswerT]) -> AnswerT:
        role = ROLE_OF_REQUEST[type(request)]
        if role.kind != "service":
            raise TypeError(f"{role.name} is not a service")
        if role is self._role:
            raise TypeError(
                f"it would be asking itself: ask_default reaches the built-in {role.name}"
            )
        try:
            return self._session.call(request)
        except Error as error:
            raise self._passing_on(error) from error

    def ask_default(self, request: Request[AnswerT]) -> AnswerT:
        self._session.stats.defaults_asked += 1
        try:
            return self._session.call_default(request)
        except Error as error:
            raise self._passing_on(error) from error

    def read_source(self, path: ByteText) -> ByteText | None:
        try:
            return self._session.read_source(path)
        except Error as error:
            raise Abandoned(error) from None

    def report(self, diagnostic: Diagnostic) -> None:
        if not self.plugin.is_trusted:
            check_diagnostic(diagnostic)
        self._session.reports.add(diagnostic)

    def count(self, counter: str, amount: int = 1) -> None:
        name = str(counter)
        self.usage.counters[name] = self.usage.counters.get(name, 0) + amount

    def option(self, key: str) -> str:
        if key not in self.plugin.options:
            raise LookupError(f"its `options` dictionary does not list '{key}'")
        return self.plugin.options[key]

    def decline(self, reason: str) -> NoReturn:
        raise Declined(reason)

    def _passing_on(self, error: Error) -> BaseException:
        # Requests have no checker, so a built-in's failure on an outsider's is the outsider's.
        if isinstance(error, InternalError) and not self.plugin.is_trusted:
            return ValueError(f"it made a request on which {error}")
        return Abandoned(error)


class _VerifyHost(_PluginHost):
    """The `VerifyHost`. No other role can have programs run."""

    def __init__(
        self, session: Session, role: Role, plugin: Plugin, usage: Usage, runner: TrialRunner
    ) -> None:
        super().__init__(session, role, plugin, usage)
        self._runner = runner

    def run_trials(self, trials: list[Trial]) -> list[Outcome]:
        try:
            return self._runner.run(trials)
        except Error as error:
            raise Abandoned(error) from None


class _GaveUp(Exception):
    """One plugin has no answer. `error` is what the user gets if no other has one."""

    def __init__(self, error: PluginError, is_decline: bool = False) -> None:
        super().__init__()
        self.error = error
        self.is_decline = is_decline


def _title(role: Role) -> str:
    return PASS if role.kind == "pass" else role.name


def _give_up(
    role: Role, plugin: Plugin, request: object, what: str, why: str, is_decline: bool = False
) -> _GaveUp:
    text = f"{_title(role)} plugin '{plugin.name}' {what}{subject_of(request)}: {why}"
    error = plugin.failure(text)
    error.step = Step(_title(role), plugin.name, function_of(request))
    return _GaveUp(error, is_decline)
