"""The function specifier `inline` (C99 6.7.4).

Whether a definition is external depends on every declaration at file scope, later ones too. So it
is settled at the end of the unit.
"""

from __future__ import annotations

from c89.contracts import ast, unit
from c89.contracts.symbol_table import FILE_SCOPE
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.names import Entity


def note_function_specifiers(context: Context, entity: Entity, node: ast.Specifiers) -> None:
    is_inline = node.is_inline
    if is_inline and entity.name == "main":
        context.report("constraint", "invalid-inline", "'main' declared 'inline'", node.position)
        is_inline = False
    entity.is_inline = entity.is_inline or is_inline
    if context.scope == FILE_SCOPE and (not is_inline or "extern" in node.storage):
        entity.wants_external_definition = True


def refuse_inline(context: Context, node: ast.Specifiers, what: str) -> None:
    """For the specifiers of anything but a function."""
    if node.is_inline:
        context.report("constraint", "invalid-inline", f"{what} declared 'inline'", node.position)


def settle_inline_functions(context: Context, functions: list[unit.Function]) -> None:
    stand_ins: set[str] = set()
    for function in functions:
        entity = context.entities[context.symbols[function.symbol].name]
        function.is_inline = entity.is_inline
        if entity.linkage == "external" and not entity.wants_external_definition:
            function.is_inline_definition = True
            stand_ins.add(entity.name)
    for owner, name, position in context.statics_in_inline_functions:
        if owner in stand_ins:
            message = f"'{name}' is static but used in inline function '{owner}', which is not"
            context.report("constraint", "static-in-inline", message, position)
    for entity in context.entities.values():
        if entity.is_inline and entity.linkage == "external" and not entity.is_defined:
            message = f"inline function '{entity.name}' declared but never defined"
            context.report("constraint", "undefined-inline", message, entity.position)
