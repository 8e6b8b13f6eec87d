"""Has one saved request answered by the selected plugins, with the checker on."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterator
from typing import Any

from c89.contracts.backend import BackendRequest
from c89.contracts.cfg import CfgRequest
from c89.contracts.diagnostics import NO_POSITION, Diagnostic, Place
from c89.contracts.emit import EmitAnswer
from c89.contracts.passes import (
    AllocatedPassRequest,
    FunctionPassRequest,
    MachinePassRequest,
    ModulePassRequest,
)
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.roles import ROLE_OF_REQUEST
from c89.contracts.snapshot import snapshot
from c89.core.driver.build import Result
from c89.core.driver.config import named_roles
from c89.core.driver.inspection import AnswerPrinter
from c89.core.driver.options import Options
from c89.core.driver.settings import policy_of, selection_of
from c89.core.errors import CompileError, Error, InternalError, PluginError, UsageError
from c89.core.host.back_end import BackEnd
from c89.core.host.byte_text import to_byte_text
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.messages import Message
from c89.core.host.selection import BACKEND, DEFAULTS, Selection
from c89.core.host.session import Session, TrialRunner
from c89.core.kit.ir_editing import block_targets
from c89.core.replay.reading import decode_request, ill_formed, require_sound


def replay_document(document: bytes, name: str, options: Options, level: int | None) -> Result:
    """What `c89 replay` prints for the file `name`. Without a `level`, the request's own holds."""
    request = run_on_deep_stack(lambda: _load(document, name, options))
    if level is None:
        level = getattr(request, "level", 0)
    elif hasattr(request, "level"):
        request.level = level
    with _trial_runner(ROLE_OF_REQUEST[type(request)].name, options) as runner:
        replay = _Replay(request, name, dataclasses.replace(options, level=level), runner)
        with contextlib.closing(replay):
            # Trials run in child processes, which only the main thread can look after.
            return run_on_deep_stack(replay.run) if runner is None else replay.run()


def _load(document: bytes, name: str, options: Options) -> Any:
    request = decode_request(document, name, options.registers)
    require_sound(request, name)
    return request


@contextlib.contextmanager
def _trial_runner(role: str, options: Options) -> Iterator[TrialRunner | None]:
    if role != "verify":
        yield None
        return
    from c89.core.verify.ledger import Ledger
    from c89.core.verify.pool import TrialPool
    from c89.core.verify.settings import Settings

    with TrialPool(Settings(plugin_timeout=options.plugin_timeout)) as pool:
        yield Ledger(pool, None)


class _Replay:
    def __init__(
        self, request: Any, name: str, options: Options, runner: TrialRunner | None
    ) -> None:
        self._request = request
        self._role = ROLE_OF_REQUEST[type(request)]
        self._name = name
        self._options = options
        self._runner = runner
        self._session = self._new_session(selection_of(options), options.fallback)

    def run(self) -> Result:
        session = self._session
        try:
            answer = self._answer()
            if session.reports.has_errors():
                raise CompileError()
            printer = AnswerPrinter(self._role.name, self._options)
            printer.answered(self._role, self._request, answer)
        except Error as error:
            session.conclude(error)
            error.messages = self._messages()
            raise
        session.conclude()
        return Result([], printer.printed(), self._messages(), session.stats.used())

    def close(self) -> None:
        self._session.close()

    def _new_session(self, selection: Selection, fallback: bool) -> Session:
        request = self._request
        session = Session(
            selection,
            target=request.target,
            dialect=request.dialect,
            policy=policy_of(self._options),
            check=True,
            fallback=fallback,
            trial_runner=self._runner,
        )
        if isinstance(request, PreprocessRequest):
            session.form = request.form
            session.reports.sources[request.path] = request.text
        return session

    def _answer(self) -> object:
        if self._role.kind == "pass":
            answer = self._run_passes()
            if self._options.passes is None:
                self._require_choice_was_asked()
            return answer
        if self._role.name == BACKEND:
            return self._run_backend(self._request)
        session, request = self._session, self._request
        if session.selection.is_idle(self._role.name):
            raise self._not_played("a backend takes that role's place; leave it out")
        try:
            answer = session.call(request)
        except PluginError:
            self._require_answerable()
            raise
        self._require_choice_was_asked()
        if isinstance(request, PreprocessRequest):
            session.reports.use_source_map(answer.source_map)
        return answer

    def _run_backend(self, request: BackendRequest) -> EmitAnswer:
        session = self._session
        if not session.selection.has_backend:
            raise self._not_played("choose a backend, as in --plugins=llvm")
        answer = session.call_optional(session.selection.candidates(BACKEND)[0], request)
        return answer or EmitAnswer(BackEnd(session).without_backend(request.module).assemble())

    def _run_passes(self) -> object:
        """Each pass of the request's kind is given what the one before it made."""
        session, role = self._session, self._role
        kinds = [(each, session.pass_role(each)) for each in session.selection.passes]
        if not any(kind in (role, None) for _, kind in kinds):
            others = [f"'{each.name}' is a {kind.name}" for each, kind in kinds if kind]
            found = others[0] if len(others) == 1 else "no pass of that kind is chosen"
            raise self._not_played(f"{found}; name a {role.name} with --passes=")
        request = snapshot(self._request)
        answer = _unchanged(request)
        for plugin in (each for each, kind in kinds if kind is role):
            answer = session.call_optional(plugin, request) or _unchanged(request)
            if session.reports.fatal_count:
                break
            self._carry_over(answer, request)
        return answer

    def _carry_over(self, answer: Any, request: Any) -> None:
        if isinstance(request, ModulePassRequest):
            request.module = answer.module
        elif isinstance(request, AllocatedPassRequest):
            request.allocated = answer.allocated
        else:
            function = request.function = answer.function
            if "cfg" not in answer.keeps:
                targets = (
                    [block.successors for block in function.blocks]
                    if isinstance(request, MachinePassRequest)
                    else block_targets(function)
                )
                edges = CfgRequest(request.target, request.dialect, function.name, targets)
                request.flow = self._session.call(edges)

    def _require_answerable(self) -> None:
        """No checker proves all of a request. One that defeats the built-in is itself at fault."""
        if self._role.name == "verify":
            return
        session = self._new_session(Selection(), fallback=False)
        try:
            session.call(self._request)
        except InternalError as error:
            raise ill_formed(
                self._request,
                self._name,
                f"even the built-in cannot answer it ({error}). If c89 saved the file, and nothing "
                "has changed it since, this is a bug in c89",
            ) from error

    def _require_choice_was_asked(self) -> None:
        """The choice may also be of a service that the role asks. Any other must be a slip."""
        options, session = self._options, self._session
        roles = named_roles(options.plugins)
        asked = {usage.role for usage in session.stats.used()}
        if (roles or options.passes) and asked.isdisjoint(roles):
            played = ", ".join(roles) or "passes"
            usual = DEFAULTS.get(self._role.name)
            hint = f"choose a plugin such as {usual}" if usual else "name a pass with --passes="
            raise self._not_played(f"the selection plays only {played}; {hint}")

    def _not_played(self, why: str) -> UsageError:
        return UsageError(f"'{self._name}' is a request for {self._role.name}, but {why}")

    def _messages(self) -> list[Message]:
        """Only a preprocessor's answer comes with the files that its places name."""
        reports = self._session.reports
        reports.diagnostics = [self._placed(each) for each in reports.diagnostics]
        return reports.messages()

    def _placed(self, diagnostic: Diagnostic) -> Diagnostic:
        if diagnostic.place is not None:
            return diagnostic
        message = diagnostic.message
        if diagnostic.position != NO_POSITION:
            message += f" (at position {diagnostic.position})"
        place = Place(to_byte_text(self._name), 0, 0)
        return Diagnostic(
            diagnostic.kind, diagnostic.code, message, place=place, notes=diagnostic.notes
        )


def _unchanged(request: Any) -> object:
    """The answer when a pass is left out."""
    answer = ROLE_OF_REQUEST[type(request)].answer
    if isinstance(request, FunctionPassRequest | MachinePassRequest):
        return answer(request.function, ["cfg"])
    return answer(request.module if isinstance(request, ModulePassRequest) else request.allocated)
