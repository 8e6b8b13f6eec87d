"""Checks role 6: that the typed unit is whole and consistent, and defines what the AST defines."""

from __future__ import annotations

from typing import Final

from c89.contracts.checkers.symbols.bodies import check_function
from c89.contracts.checkers.symbols.definitions import check_definitions
from c89.contracts.checkers.symbols.static_data import check_static_object
from c89.contracts.checkers.symbols.tables import check_records, check_scopes, check_symbols
from c89.contracts.symbols import SymbolsAnswer, SymbolsRequest

RULES: Final = {
    "scope-tree": "Scopes form a tree, whose root is the file scope.",
    "symbol-entry": "Each symbol lies in a scope, and its kind, type, linkage and storage agree.",
    "one-entity": "No name has two symbols with linkage, or two symbols in one scope.",
    "record-layout": "Fields are aligned and within their record, which does not contain itself. "
    "Only the last may be an array without a length.",
    "declared-names": "Each name declared at file scope has a symbol, with the linkage that its "
    "storage class gives it.",
    "definitions": "The unit defines exactly the AST's functions and file-scope objects, and "
    "every static object of a block, once each. It knows which are inline definitions.",
    "definition-type": "Each definition has a complete type that is compatible with its symbol's.",
    "static-values": "A static object's parts lie within it, in order and without overlap.",
    "static-constant": "Each part is a constant of its type, and an address is that of a function "
    "or a static object.",
    "parameters": "A function's parameters are those written, and are passed as its type says.",
    "locals": "Each automatic object belongs to one block, and is used only within it.",
    "shadowing": "No use of a local reaches past a later local of the same name.",
    "initializers": "A local's initialiser has its type, and parts that lie within it, in order.",
    "expressions": "Every expression is well typed, and a condition is a scalar.",
    "labels": "Each label is placed once, and each `goto` has its label.",
    "switch-cases": "A switch has a promoted integer value, and distinct cases in its range whose "
    "labels are in its body.",
    "jumps": "`break` and `continue` are inside a statement that they can leave.",
    "inner-blocks": "A statement expression has an inner block to itself, with a value of its "
    "type, and no jump leads into one.",
    "returns": "A returned value has the function's result type.",
    "va-start": "Only a variadic function uses `va_start`.",
}
LIMITS: Final = (
    "It does not resolve names again, so a use of the wrong symbol may pass if that symbol is in "
    "scope. It does not prove that a body's statements or an object's values are those written, "
    "that attributes were honoured, or that an invalid program was diagnosed."
)


def check(request: SymbolsRequest, answer: SymbolsAnswer) -> None:
    unit = answer.unit
    check_scopes(unit.scopes)
    check_symbols(unit)
    check_records(unit.records)
    check_definitions(request.unit, unit)
    for definition in unit.objects:
        check_static_object(definition, unit)
    owned: set[int] = set()
    for function in unit.functions:
        check_function(function, unit, owned)
