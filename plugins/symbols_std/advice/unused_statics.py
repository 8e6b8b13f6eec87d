"""Functions and objects with internal linkage that nothing names."""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.symbol_table import SymbolId
from c89.contracts.type_rules import qualifiers_of
from c89.contracts.types import CONST, VOLATILE
from c89.plugins.symbols_std.advice.subject import Subject


def check_statics(subject: Subject, uses: dict[SymbolId, list[int]]) -> None:
    """`uses` has the positions at which each symbol is named."""
    inline_names = _inline_names(subject.request.unit)
    for number in subject.linked.values():
        symbol = subject.symbols[number]
        if symbol.linkage != "internal" or subject.attributes.excuses_disuse(number):
            continue
        if symbol.kind == "function":
            if symbol.name not in inline_names:
                _check_function(subject, number, uses.get(number, []))
        elif number not in uses:
            qualifiers = qualifiers_of(symbol.type)
            if not qualifiers & VOLATILE:
                code = "unused-const-variable" if qualifiers & CONST else "unused-variable"
                subject.advise(code, f"'{symbol.name}' defined but not used", symbol.position)


def _check_function(subject: Subject, number: SymbolId, uses: list[int]) -> None:
    """A function's calls to itself are no use of it."""
    symbol = subject.symbols[number]
    function = subject.functions.get(number)
    if function is None:
        if not uses:
            message = f"'{symbol.name}' declared 'static' but never defined"
            subject.advise("unused-function", message, symbol.position)
    elif all(function.position < position < function.end for position in uses):
        message = f"'{symbol.name}' defined but not used"
        subject.advise("unused-function", message, function.position)


def _inline_names(whole: ast.TranslationUnit) -> set[str]:
    """Headers offer inline functions to whoever wants them, so these may go unused."""
    names: set[str] = set()
    for item in whole.items:
        if not item.specifiers.is_inline:
            continue
        if isinstance(item, ast.FunctionDefinition):
            names.add(item.declarator.name)
        else:
            names.update([each.declarator.name for each in item.declarators])
    return names
