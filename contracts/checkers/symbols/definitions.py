"""What the unit declares and defines, held against the AST's external declarations."""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.breach import Breach
from c89.contracts.symbol_table import FILE_SCOPE, Symbol, SymbolId
from c89.contracts.type_rules import compatible, size_of, spell
from c89.contracts.types import INT, FunctionType, Type, VoidType
from c89.contracts.unit import Function, Unit


def check_definitions(source: ast.TranslationUnit, unit: Unit) -> None:
    by_name = {
        entry.name: symbol
        for symbol, entry in unit.symbols.items()
        if entry.linkage != "none" or entry.scope == FILE_SCOPE
    }
    bodies: dict[SymbolId, ast.FunctionDefinition] = {}
    is_tentative = {
        symbol: False
        for symbol, entry in unit.symbols.items()
        if entry.storage == "static" and entry.linkage == "none"
    }
    seen: set[str] = set()
    for item in source.items:
        storage = item.specifiers.storage
        if isinstance(item, ast.FunctionDefinition):
            bodies[_declared(item.declarator.name, storage, by_name, seen, unit)] = item
            continue
        for each in item.declarators:
            symbol = _declared(each.declarator.name, storage, by_name, seen, unit)
            if unit.symbols[symbol].kind != "object":
                continue
            if each.initializer is not None:
                is_tentative[symbol] = False
            elif "extern" not in storage:
                is_tentative.setdefault(symbol, True)
    _check_objects(is_tentative, unit)
    _check_functions(bodies, unit)
    _check_inline_definitions(source, unit)


def _declared(
    name: str, storage: list[str], by_name: dict[str, SymbolId], seen: set[str], unit: Unit
) -> SymbolId:
    symbol = by_name.get(name)
    if symbol is None:
        raise Breach("declared-names", f"'{name}' has no symbol")
    entry = unit.symbols[symbol]
    if "typedef" in storage:
        is_right = entry.kind == "typedef"
    elif "static" in storage:
        is_right = entry.linkage == "internal"
    else:
        is_right = name in seen or entry.linkage == "external"
    if not is_right:
        raise Breach("declared-names", f"{entry.kind} '{name}' has linkage {entry.linkage}")
    seen.add(name)
    return symbol


def _check_objects(awaited: dict[SymbolId, bool], unit: Unit) -> None:
    """`awaited` has each object that needs a definition, and whether that is tentative."""
    for definition in unit.objects:
        symbol = definition.symbol
        if symbol not in awaited:
            raise Breach("definitions", f"{_describe(symbol, unit)} has a definition too many")
        if awaited.pop(symbol) != definition.is_tentative:
            raise Breach("definitions", f"'is_tentative' is wrong for {_describe(symbol, unit)}")
        entry = unit.symbols[symbol]
        type = definition.type
        if size_of(type, unit.records) is None or not compatible(type, entry.type):
            raise _wrong_type(entry, type)
    for symbol in awaited:
        raise Breach("definitions", f"{_describe(symbol, unit)} has no definition")


def _check_functions(awaited: dict[SymbolId, ast.FunctionDefinition], unit: Unit) -> None:
    for function in unit.functions:
        written = awaited.pop(function.symbol, None)
        if written is None:
            name = _describe(function.symbol, unit)
            raise Breach("definitions", f"{name} has a definition too many")
        entry = unit.symbols[function.symbol]
        type = function.type
        is_void = isinstance(type.result, VoidType)
        if not compatible(type, entry.type) and not _may_be_implicit(entry):
            raise _wrong_type(entry, type)
        if not is_void and size_of(type.result, unit.records) is None:
            raise _wrong_type(entry, type)
        _check_parameter_names(function, written, unit)
    for symbol in awaited:
        raise Breach("definitions", f"{_describe(symbol, unit)} has no definition")


def _may_be_implicit(entry: Symbol) -> bool:
    """A function first declared by a call may prove to be void, or to have the library's type."""
    type = entry.type
    return (
        isinstance(type, FunctionType) and not type.has_prototype and compatible(type.result, INT)
    )


def _check_inline_definitions(source: ast.TranslationUnit, unit: Unit) -> None:
    exported = {"main"}
    for item in source.items:
        if item.specifiers.is_inline and "extern" not in item.specifiers.storage:
            continue
        if isinstance(item, ast.FunctionDefinition):
            exported.add(item.declarator.name)
        else:
            exported.update([each.declarator.name for each in item.declarators])
    for function in unit.functions:
        entry = unit.symbols[function.symbol]
        is_stand_in = entry.linkage == "external" and entry.name not in exported
        if function.is_inline_definition != is_stand_in:
            raise Breach("definitions", f"'is_inline_definition' is wrong for '{entry.name}'")


def _check_parameter_names(function: Function, written: ast.FunctionDefinition, unit: Unit) -> None:
    names: list[str] = []
    for derivation in written.declarator.derivations[-1:]:
        if isinstance(derivation, ast.Prototype):
            names = [parameter.declarator.name for parameter in derivation.parameters]
        elif isinstance(derivation, ast.IdentifierList):
            names = [name.name for name in derivation.names]
    entries = [unit.symbols.get(parameter.symbol) for parameter in function.parameters]
    given = [None if entry is None else entry.name for entry in entries]
    is_void_list = names == [""] and not given
    if given != names and not is_void_list:
        name = written.declarator.name
        raise Breach("parameters", f"the parameters of '{name}' are not those written")


def _describe(symbol: SymbolId, unit: Unit) -> str:
    entry = unit.symbols.get(symbol)
    return f"symbol {symbol}" if entry is None else f"'{entry.name}'"


def _wrong_type(entry: Symbol, type: Type) -> Breach:
    detail = f"'{entry.name}' is declared as '{spell(entry.type)}' and defined as '{spell(type)}'"
    return Breach("definition-type", detail)
