"""Runs every check over a unit that has no errors, and reports in source order."""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.host import Host
from c89.contracts.symbol_table import SymbolId
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.unit import Unit
from c89.plugins.symbols_std.advice.char_subscripts import check_subscripts
from c89.plugins.symbols_std.advice.dangling_else import check_else_branches
from c89.plugins.symbols_std.advice.formats import FormatChecker
from c89.plugins.symbols_std.advice.local_addresses import check_returned_addresses
from c89.plugins.symbols_std.advice.missing_return import check_function_ends
from c89.plugins.symbols_std.advice.parentheses import check_conditions
from c89.plugins.symbols_std.advice.subject import Body, Subject
from c89.plugins.symbols_std.advice.unused_labels import check_labels
from c89.plugins.symbols_std.advice.unused_locals import check_locals
from c89.plugins.symbols_std.advice.unused_statics import check_statics
from c89.plugins.symbols_std.advice.unused_values import check_values


def review(request: SymbolsRequest, host: Host, unit: Unit, meanings: dict[int, SymbolId]) -> None:
    """`meanings` has the object or function that each name in an expression means, by position."""
    subject = Subject(request, host, unit)
    definitions = {
        item.declarator.position: item
        for item in request.unit.items
        if isinstance(item, ast.FunctionDefinition)
    }
    uses: dict[SymbolId, list[int]] = {}
    for position, symbol in meanings.items():
        uses.setdefault(symbol, []).append(position)

    formats = FormatChecker(subject)
    for function in unit.functions:
        body = Body(definitions[function.position], function)
        for node in body.syntax:
            subject.attributes.read(node)
        check_locals(subject, body, uses)
        check_labels(subject, body)
        check_values(subject, body)
        check_conditions(subject, body)
        check_else_branches(subject, body)
        check_subscripts(subject, body)
        check_returned_addresses(subject, body)
        formats.check(body)
    check_statics(subject, uses)
    check_function_ends(subject)

    for finding in sorted(subject.findings, key=lambda each: each.position):
        host.report(finding)
