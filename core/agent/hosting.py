"""The `AgentHost` of one request."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NoReturn, cast

from c89.contracts.base import AnswerT, ByteText, Request
from c89.contracts.breach import Breach
from c89.contracts.diagnostics import NO_POSITION, Diagnostic
from c89.contracts.host import Host, VerifyHost
from c89.contracts.roles import ROLE_OF_REQUEST
from c89.contracts.trials import Outcome, Trial
from c89.core.agent.definitions import Definition
from c89.core.agent.faults import quoted
from c89.core.agent.pieces import Piece, ValueT, as_bytes
from c89.core.agent.solver import Solver
from c89.core.host.checking import check_answer
from c89.core.host.registry import describe_exception


class Hosting:
    def __init__(self, host: Host, solver: Solver, definition: Definition) -> None:
        self._host = host
        self._solver = solver
        self._codes = definition.content.error_codes

    def solve(self, pieces: Sequence[Piece[ValueT]]) -> list[ValueT]:
        return self._solver.solve(pieces, is_optional=False)

    def solve_optional(self, pieces: Sequence[Piece[ValueT]]) -> list[ValueT | None]:
        return self._solver.solve(pieces, is_optional=True)

    def check(self, request: Request[object], answer: object) -> None:
        check(request, answer)

    def diagnostic(self, code: str, message: str, position: int = NO_POSITION) -> Diagnostic:
        known = self._codes.get(code)
        if known is None:
            raise Breach("schema", f"'{code}' is none of the codes: {', '.join(self._codes)}")
        return Diagnostic(known.kind, code, as_bytes(quoted(message) or known.means), position)

    def ask(self, request: Request[AnswerT]) -> AnswerT:
        return self._host.ask(request)

    def read_source(self, path: ByteText) -> ByteText | None:
        return self._host.read_source(path)

    def report(self, diagnostic: Diagnostic) -> None:
        self._host.report(diagnostic)

    def decline(self, reason: str) -> NoReturn:
        self._host.decline(reason)

    def run_trials(self, trials: list[Trial]) -> list[Outcome]:
        return cast(VerifyHost, self._host).run_trials(trials)


def check(request: Any, answer: object) -> None:
    """An answer on which the checker itself trips is the model's fault too."""
    try:
        check_answer(ROLE_OF_REQUEST[type(request)], request, answer, False, True)
    except Breach:
        raise
    except Exception as error:
        raise Breach("well-formed", describe_exception(error)) from None
