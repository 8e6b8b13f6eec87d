"""What all parts of the typing of one request share.

An error ends the expression that holds it, so that one fault gives one message and no rule need
allow for a bad operand. Its siblings, such as other arguments or items, are still typed. After a
lesser finding the work goes on, with the meaning that gcc gives the program.
"""

from __future__ import annotations

from typing import final

from c89.contracts import typed
from c89.contracts.consteval import ConstevalRequest, IntegerValue
from c89.contracts.diagnostics import Diagnostic, Kind, Note
from c89.contracts.host import Host
from c89.contracts.type_rules import spell
from c89.contracts.typecheck import TypecheckRequest
from c89.contracts.types import Type


class Failure(Exception):
    """An expression has no type. Unless this is a Refusal, the reason has been reported."""


class Refusal(Failure):
    """An error in the program, to be reported once the work has unwound."""

    def __init__(
        self, code: str, message: str, position: int, notes: tuple[Note, ...] = ()
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", code, message, position, notes=notes)


@final
class Job:
    """`odd_widths` has the values that were computed from bit-fields of 33 to 63 bits."""

    def __init__(self, request: TypecheckRequest, host: Host) -> None:
        self.request = request
        self.host = host
        self.records = request.records
        self.odd_widths: dict[typed.Expression, int] = {}
        self.has_failed = False

    def note_failure(self, failure: Failure) -> None:
        self.has_failed = True
        if isinstance(failure, Refusal):
            self.host.report(failure.diagnostic)

    def report(self, kind: Kind, code: str, message: str, position: int) -> None:
        self.host.report(Diagnostic(kind, code, message, position))

    def report_use(
        self, kind: Kind, code: str, message: str, position: int, notes: tuple[Note, ...] = ()
    ) -> None:
        """The value at `position` is sound in itself, but does not suit where it is put."""
        self.host.report(Diagnostic(kind, code, message, position, blames_use=True, notes=notes))

    def name_of(self, node: typed.Expression) -> str:
        """The name of a variable or a function, and "" for anything else."""
        return self.request.symbols[node.symbol].name if isinstance(node, typed.Variable) else ""

    def integral_constant(self, value: typed.Expression) -> int | None:
        """The value of an integer, if it is an integral constant expression (6.4)."""
        if isinstance(value, typed.IntegerConstant):
            return value.value
        if isinstance(value, (typed.Load, typed.Call, typed.Assign, typed.Update)):
            return None
        request = self.request
        question = ConstevalRequest(request.target, request.dialect, value, request.symbols)
        answer = self.host.ask(question)
        constant = answer.value
        if answer.form != "integral" or answer.overflowed:
            return None
        return constant.value if isinstance(constant, IntegerValue) else None


def quoted(type: Type) -> str:
    return f"'{spell(type)}'"
