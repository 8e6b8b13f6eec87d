"""Functions with a result whose closing brace control can reach.

Programs hide `noreturn` from all compilers but those they know, so a path that ends in a call to a
void function from elsewhere may not be one. If the function returns a value on other paths, its
author knew that one was due, and gets the benefit of the doubt. `main` gets none, as it often
ends in a call that does the program's work.
"""

from __future__ import annotations

from c89.contracts import unit
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.type_rules import compatible
from c89.contracts.types import INT, VoidType
from c89.plugins.symbols_std.advice.flow import DOUBTFUL, REACHED, UNREACHED, Flow
from c89.plugins.symbols_std.advice.subject import Subject


def check_function_ends(subject: Subject) -> None:
    flow = Flow(subject)
    # That dialect leaves `main` to `check_end_of_main`.
    skips_main = subject.request.dialect.standard == "c89"
    for function in subject.unit.functions:
        if isinstance(function.type.result, VoidType) or _ends_in_return(function):
            continue
        is_main = _is_main(subject, function)
        if (is_main and skips_main) or subject.attributes.has(function.symbol, "noreturn"):
            continue
        reach = flow.reach_of_end(function)
        if reach == REACHED or (
            reach == DOUBTFUL and (is_main or not flow.returns_value(function))
        ):
            subject.advise("return-type", "control reaches end of non-void function", function.end)


def check_end_of_main(request: SymbolsRequest, host: Host, whole: unit.Unit) -> None:
    """C89 leaves the exit status undefined there (5.1.2.2.3), which is worth a warning unasked."""
    subject = Subject(request, host, whole)
    for function in whole.functions:
        if _is_main(subject, function) and Flow(subject).reach_of_end(function) != UNREACHED:
            message = "control reaches end of 'main', whose exit status is then undefined in C89"
            host.report(Diagnostic("warning", "return-type", message, function.end))


def _is_main(subject: Subject, function: unit.Function) -> bool:
    return subject.library_name(function.symbol) == "main" and compatible(function.type.result, INT)


def _ends_in_return(function: unit.Function) -> bool:
    """Most functions do, and need no flow graph."""
    statements = [node for node in function.body.statements[-2:] if node.position != function.end]
    return bool(statements) and isinstance(statements[-1], unit.Return)
