"""The host of a plugin that does not have the user's rights, and must not borrow c89's."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any, NoReturn

from c89.contracts.base import AnswerT, ByteText, Request
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.trials import Outcome, Trial
from c89.contracts.verify import VerifyRequest
from c89.core.errors import PluginFault
from c89.core.external.serving import NO_DELEGATION
from c89.core.host.byte_text import to_native
from c89.core.verify.packing import pack
from c89.core.verify.setups import players_of


class GuardedHost:
    """It gives no file and runs no program that `request` does not call for.

    Nor does it lend a default, which would read and run whatever it is told to.
    """

    def __init__(self, host: Any, request: Request[Any]) -> None:
        self._host = host
        self._request = request

    def ask(self, request: Request[AnswerT]) -> AnswerT:
        answer: AnswerT = self._host.ask(request)
        return answer

    def ask_default(self, request: Request[AnswerT]) -> AnswerT:
        raise PluginFault(NO_DELEGATION)

    def read_source(self, path: ByteText) -> ByteText | None:
        name = to_native(path)
        if "\0" in name or not os.path.exists(name):
            return None
        if not any(_lies_in(name, place) for place in self._readable()):
            raise PluginFault(
                f"it may not read '{name}': only a preprocessor gets files, and only from the "
                "source's folder and the include path"
            )
        text: ByteText | None = self._host.read_source(path)
        return text

    def run_trials(self, trials: list[Trial]) -> list[Outcome]:
        request = self._request
        if not isinstance(request, VerifyRequest):
            raise PluginFault("only the verify role may have programs run")
        cases = {pack(case) for case in request.cases}
        offered = [*players_of(request.setup), *request.defaults, *request.alternatives]
        players = {pack(player) for player in offered}
        for trial in trials:
            if not trial.case.is_written and pack(trial.case) not in cases:
                raise PluginFault("it may try only the request's cases, and written ones")
            if not players.issuperset(map(pack, players_of(trial.setup))):
                raise PluginFault("it may use only the plugins that the request names")
        outcomes: list[Outcome] = self._host.run_trials(trials)
        return outcomes

    def report(self, diagnostic: Diagnostic) -> None:
        self._host.report(diagnostic)

    def count(self, counter: str, amount: int = 1) -> None:
        self._host.count(counter, amount)

    def option(self, key: str) -> str:
        return str(self._host.option(key))

    def decline(self, reason: str) -> NoReturn:
        raise PluginFault(NO_DELEGATION)

    def _readable(self) -> Iterator[str]:
        request = self._request
        if isinstance(request, PreprocessRequest):
            yield os.path.dirname(to_native(request.path)) or os.curdir
            yield from (to_native(folder.path) for folder in request.include_directories)
            yield from map(to_native, request.forced_includes)


def _lies_in(path: str, place: str) -> bool:
    real = os.path.realpath(place)
    return os.path.commonpath([os.path.realpath(path), real]) == real
