"""Linkage (6.1.2.2): the declarations of one name that mean one object or function.

Every such declaration must agree with all the others, in any scope. But the type that a scope sees
is composed only with the declaration that was visible there (6.1.2.6).
"""

from __future__ import annotations

from typing import Final

from c89.contracts.diagnostics import Kind
from c89.contracts.symbol_table import FILE_SCOPE, Linkage, SymbolKind
from c89.contracts.type_rules import alignment_of, compatible, composite, spell
from c89.contracts.types import (
    INT,
    ArrayType,
    FunctionType,
    IntegerType,
    PointerType,
    Type,
    VoidType,
)
from c89.contracts.unit import StaticObject
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.library import library_type
from c89.plugins.symbols_std.names import FAILED, Binding, Entity

_IMPLICIT_TYPE: Final = FunctionType(INT, [], False, False)


def declare_linked(
    context: Context, name: str, type: Type, storage: str, position: int
) -> Entity | None:
    """Declare a function, or an object that is `extern` or at file scope."""
    kind: SymbolKind = "function" if isinstance(type, FunctionType) else "object"
    visible = context.names.visible(name)
    linked = None if visible is None else visible.entity
    linkage: Linkage = "external"
    if storage == "static":
        linkage = "internal"
    elif linked is not None and (storage == "extern" or kind == "function"):
        linkage = linked.linkage

    entity = context.entities.get(name)
    if not _scope_allows(context, name, kind, position) or (
        entity is not None and not _merge(context, entity, type, linkage, position)
    ):
        context.names.bind(name, FAILED)
        return None
    if entity is None:
        entity = add_entity(context, name, type, linkage, position)
    entity.declared_at = position
    if visible is not None and linked is not None and compatible(visible.type, type):
        type = composite(visible.type, type)
    context.names.bind(name, Binding(kind, entity.symbol, type, entity))
    return entity


def add_entity(context: Context, name: str, type: Type, linkage: Linkage, position: int) -> Entity:
    if isinstance(type, FunctionType):
        symbol = context.add_symbol(name, "function", type, linkage, "none", position)
    else:
        symbol = context.add_symbol(name, "object", type, linkage, "static", position)
    entity = Entity(name, symbol, type, linkage, position)
    context.entities[name] = entity
    return entity


def declare_implicitly(context: Context, name: str, position: int) -> None:
    """A call to an undeclared name declares `extern int name();` in its block (6.3.2.2)."""
    earlier = context.entities.get(name)
    if name.startswith("__builtin_"):
        message = f"built-in function '{name}' is not supported"
        context.error("unsupported-builtin", message, position)
    elif name in ("asm", "typeof") and context.dialect.standard != "c89":
        context.error("unsupported-feature", f"'{name}' is not supported", position)
    elif earlier is None or compatible(earlier.type, _IMPLICIT_TYPE):
        entity = declare_linked(context, name, _IMPLICIT_TYPE, "extern", position)
        if entity is not None and (earlier is None or not earlier.is_implicit):
            entity.is_implicit = earlier is None
            entity.library_type = library_type(context, name) if earlier is None else None
            context.report_implicit(name, position, entity.library_type is not None)
        return
    elif isinstance(earlier.type, FunctionType) and library_type(context, name) is not None:
        declare_linked(context, name, earlier.type, "extern", position)
        context.report_implicit(name, position, is_library=True)
        return
    else:
        message = f"incompatible implicit declaration of function '{name}'"
        context.error(conflict_code(context, name), message, position, earlier.previous())
    context.names.bind(name, FAILED)


def mark_defined(context: Context, entity: Entity, position: int) -> None:
    if entity.is_defined:
        code = "internal-redefinition" if entity.linkage == "internal" else "redefinition"
        context.error(code, f"redefinition of '{entity.name}'", position, entity.previous())
    else:
        entity.defined_at = position
    entity.is_defined = True


def conflict_code(context: Context, name: str) -> str:
    """Types that conflict break a constraint only within one scope (6.5, 6.1.2.6)."""
    is_in_scope = context.names.in_this_scope(name) is not None
    return "conflicting-types" if is_in_scope else "conflicting-across-scopes"


def _scope_allows(context: Context, name: str, kind: SymbolKind, position: int) -> bool:
    earlier = context.names.in_this_scope(name)
    if earlier is None or earlier is FAILED or earlier.entity is not None:
        return True
    message = f"extern declaration of '{name}' follows declaration with no linkage"
    if earlier.kind != kind:
        message = f"'{name}' redeclared as different kind of symbol"
    context.error("redeclaration", message, position, context.previous(name, earlier))
    return False


def _merge(context: Context, entity: Entity, type: Type, linkage: Linkage, position: int) -> bool:
    """Add what a further declaration says, unless it disagrees with those before it."""
    name = entity.name
    is_function = isinstance(type, FunctionType)
    if is_function != isinstance(entity.type, FunctionType):
        message = f"'{name}' redeclared as different kind of symbol"
        context.error(conflict_code(context, name), message, position, entity.previous())
        return False
    if compatible(entity.type, type) and _suits_old_definition(entity, type):
        merged = composite(entity.type, type)
    elif entity.is_implicit and _suits_library_calls(entity, type):
        merged = type
    else:
        is_forgiven = entity.is_implicit and _differs_only_in_void_result(type)
        message = f"conflicting types for '{name}'; have '{spell(type)}'"
        kind: Kind = "constraint" if is_forgiven else "error"
        context.report(kind, conflict_code(context, name), message, position, entity.previous())
        if not is_forgiven:
            return False
        merged = type
    # A function declared in a block means the file's static one, even if that is hidden.
    if linkage != entity.linkage and (linkage == "internal" or not is_function):
        if linkage == "internal":
            message = f"static declaration of '{name}' follows non-static declaration"
        elif context.scope == FILE_SCOPE:
            message = f"non-static declaration of '{name}' follows static declaration"
        else:
            message = f"variable '{name}' previously declared 'static' redeclared 'extern'"
        context.error("conflicting-linkage", message, position, entity.previous())
        return False
    if not is_function:
        _keep_alignment(context, entity, type, merged)
    entity.type = merged
    entity.is_implicit = entity.is_implicit and type is _IMPLICIT_TYPE
    return True


def _keep_alignment(context: Context, entity: Entity, declared: Type, merged: Type) -> None:
    """An object keeps the strictest alignment of its types, which their composite may lose."""
    records = context.records
    strictest = max(alignment_of(entity.type, records), alignment_of(declared, records))
    if strictest > max(alignment_of(merged, records), entity.attributes.alignment):
        entity.own_attributes().alignment = strictest


def _suits_old_definition(entity: Entity, type: Type) -> bool:
    return entity.old_style_parameters is None or compatible(entity.known_type(), type)


def _suits_library_calls(entity: Entity, type: Type) -> bool:
    """Whether a late declaration has the kind of result that the calls so far were given."""
    assumed = entity.library_type
    if assumed is None or not isinstance(type, FunctionType):
        return False
    if isinstance(assumed.result, PointerType):
        return isinstance(type.result, PointerType)
    if isinstance(assumed.result, IntegerType):
        return isinstance(type.result, (IntegerType, VoidType))
    return compatible(assumed.result, type.result)


def _differs_only_in_void_result(type: Type) -> bool:
    """Old code often calls a void function before it declares it, and gcc only warns."""
    return (
        isinstance(type, FunctionType)
        and isinstance(type.result, VoidType)
        and compatible(type, FunctionType(type.result, [], False, False))
    )


def finish_entities(context: Context) -> None:
    """Settle, at the end of the unit, what has not been defined (6.7, 6.7.2)."""
    for entity in context.entities.values():
        if entity.is_defined or context.rests_on_failure(entity.type):
            continue
        if context.names.visible(entity.name) is FAILED:
            continue
        if entity.is_tentative:
            _define_tentative(context, entity)
        elif entity.is_used and entity.linkage == "internal":
            message = f"'{entity.name}' used but never defined"
            context.report("constraint", "undefined-internal", message, entity.position)


def _define_tentative(context: Context, entity: Entity) -> None:
    type = entity.type
    if isinstance(type, ArrayType) and type.length is None:
        type = ArrayType(type.element, 1)
        # The strict dialect has refused a static one already.
        if entity.linkage == "external" or not context.dialect.is_strict():
            message = f"array '{entity.name}' assumed to have one element"
            context.report("warning", "tentative-array", message, entity.position)
    if context.is_complete(type):
        context.objects.append(StaticObject(entity.symbol, type, [], True))
    else:
        message = f"storage size of '{entity.name}' isn't known"
        context.error("incomplete-object", message, entity.position)
