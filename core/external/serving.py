"""Makes a program of a Python plugin: `python -m c89.core.external.serving PATH`.

This is the plugin's side of the protocol. It runs in the sandbox, so it imports little of c89.
"""

from __future__ import annotations

import contextlib
import importlib.util
import os
import sys
import traceback
from types import ModuleType
from typing import Any, NoReturn

import msgspec

from c89.contracts import wire
from c89.contracts.base import AnswerT, ByteText, Request
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.roles import ROLES
from c89.contracts.trials import Outcome, Trial
from c89.contracts.wire import codec, messages
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.field_types import find_mistyped

NO_DELEGATION = "delegation is off: it may neither ask the default nor decline"

_FRAMES_SHOWN = 4
_DECODER = msgspec.json.Decoder(messages.FromHost)


class _DistantHost:
    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        # What the plugin prints must not be taken for a message.
        os.dup2(2, 1)
        sys.stdout = sys.stderr

    def send(self, message: messages.FromPlugin) -> None:
        self._output.write(msgspec.json.encode(message) + b"\n")
        self._output.flush()

    def receive(self) -> Any:
        line = self._input.readline()
        if not line:
            os._exit(0)
        return _DECODER.decode(line)

    def ask(self, request: Request[AnswerT]) -> AnswerT:
        self.send(messages.Ask(_document(request)))
        answer: AnswerT = wire.decode(bytes(self.receive().document))
        return answer

    def ask_default(self, request: Request[AnswerT]) -> AnswerT:
        raise PermissionError(NO_DELEGATION)

    def read_source(self, path: ByteText) -> ByteText | None:
        self.send(messages.ReadSource(path))
        text: ByteText | None = self.receive().text
        return text

    def option(self, key: str) -> str:
        self.send(messages.Option(key))
        return str(self.receive().value)

    def run_trials(self, trials: list[Trial]) -> list[Outcome]:
        self.send(messages.RunTrials([codec.to_fields(trial) for trial in trials]))
        return [codec.from_struct(outcome) for outcome in self.receive().outcomes]

    def report(self, diagnostic: Diagnostic) -> None:
        self.send(messages.Report(codec.to_fields(diagnostic)))

    def count(self, counter: str, amount: int = 1) -> None:
        self.send(messages.Count(counter, amount))

    def decline(self, reason: str) -> NoReturn:
        raise PermissionError(f"{NO_DELEGATION} ({reason})")


def serve(path: str) -> None:
    host = _DistantHost()
    host.receive()
    try:
        plugin = _load(path)
    except Exception as error:
        sys.exit(_account(error))
    features = getattr(plugin, "features", None)
    host.send(
        messages.Ready(
            messages.PROTOCOL_VERSION,
            [role for role in ROLES if hasattr(getattr(plugin, f"c89_{role}", None), "c89_impl")],
            getattr(plugin, "contract_versions", {}),
            None if features is None else list(features),
            getattr(plugin, "options", {}),
        )
    )
    while True:
        asked = host.receive()
        try:
            hook = getattr(plugin, f"c89_{asked.role}")
            given = {"request": wire.decode(bytes(asked.document)), "host": host}
            host.send(messages.Answer(_checked_document(_call(hook, given))))
        except Exception as error:
            host.send(messages.Fail(_account(error)))


def _load(path: str) -> ModuleType:
    name = os.path.basename(path).removesuffix(".py")
    file = os.path.join(path, "__init__.py") if os.path.isdir(path) else path
    specification = importlib.util.spec_from_file_location(name, file)
    assert specification is not None and specification.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(specification)
    # Without a sandbox to hide them, this is all that keeps the built-ins from it.
    sys.modules["c89.plugins"] = None  # type: ignore[assignment]
    specification.loader.exec_module(module)
    return module


def _call(hook: Any, given: dict[str, object]) -> object:
    """As under pluggy, a hook may leave out a parameter."""
    names = hook.__code__.co_varnames[: hook.__code__.co_argcount]
    return hook(*(given[name] for name in names))


def _checked_document(answer: object) -> msgspec.Raw:
    """JSON would hide a tuple where a list belongs, which the host refuses once it is installed."""
    fault = find_mistyped(answer) if type(answer).__module__.startswith("c89.") else None
    if fault is not None:
        raise TypeError(fault)
    return _document(answer)


def _document(request_or_answer: object) -> msgspec.Raw:
    return msgspec.Raw(wire.encode(request_or_answer))


def _account(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__, -_FRAMES_SHOWN)
    own = [each for each in frames if each.filename != __file__ and each.filename[0] != "<"]
    summary = "".join(traceback.format_exception_only(error))
    return (summary + "".join(traceback.format_list(own))).rstrip()


if __name__ == "__main__":
    if sys.argv[2:] == ["--new-session"]:
        # It cuts the plugin off from the terminal.
        with contextlib.suppress(PermissionError):
            os.setsid()
    run_on_deep_stack(lambda: serve(os.path.abspath(sys.argv[1])))
