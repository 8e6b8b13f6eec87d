"""Functions and objects with linkage. As for the linker, one name is one entity."""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.breach import Breach
from c89.contracts.type_rules import compatible, composite, spell
from c89.contracts.types import INT, ArrayType, FunctionType, Type, VoidType
from c89.contracts.unit import Function, StaticObject
from c89.core.kit.library_types import standard_type
from c89.plugins.symbols_agent.building.tables import Binding, Entity, Tables, require_kind

_FORMS_BY_STRENGTH = ("implicit", "declaration", "tentative", "definition")


def link(tables: Tables, node: ast.Declarator | ast.Name, type: Type) -> Entity:
    declared = tables.declared[node]
    require_kind(declared, type)
    entity = tables.entities.get(node.name)
    if entity is None:
        if declared.kind == "function":
            first = tables.add_symbol(node, "function", type, "none", declared.linkage)
        else:
            first = tables.add_symbol(node, "object", type, "static", declared.linkage)
        entity = Entity(first.symbol, type, declared.form, node.position)
        tables.entities[node.name] = entity
    else:
        _merge(tables, entity, node, type)
    if declared.same is not None:
        same = tables.bindings.get(declared.same)
        if same is None or same.entity is not entity:
            raise Breach(
                "one-entity", f"{declared.label} cannot be the same as what has no linkage"
            )
        type = composite(same.type, type)
    tables.bindings[node] = Binding(entity.symbol, type, entity=entity)
    return entity


def link_implicitly(tables: Tables, callee: ast.Name) -> None:
    name, is_first = callee.name, callee.name not in tables.entities
    entity = link(tables, callee, FunctionType(INT, [], False, False))
    if not is_first:
        return
    entity.library_type = standard_type(name)
    if entity.library_type is not None or tables.request.dialect.standard != "c89":
        message = f"implicit declaration of function '{name}'"
        tables.report("warning", "implicit-function-declaration", message, callee.position)


def _merge(tables: Tables, entity: Entity, node: ast.Declarator | ast.Name, type: Type) -> None:
    declared, name = tables.declared[node], node.name
    if declared.form != "implicit" and entity.library_type is not None:
        tables.decline(f"a declaration of the library's '{name}' after a call to it")
    if not compatible(entity.type, type):
        is_void = isinstance(type, FunctionType) and isinstance(type.result, VoidType)
        if "implicit" in (entity.form, declared.form) and (is_void or standard_type(name)):
            tables.decline(f"an implicit declaration of '{name}' at odds with its type")
        message = f"'{name}' is declared as '{spell(entity.type)}' and as '{spell(type)}'"
        tables.refuse("conflicting-types", message, node.position)
    linkage = tables.unit.symbols[entity.symbol].linkage
    if declared.linkage != linkage and declared.same is not None:
        raise Breach("one-entity", f"{declared.label} is the same as what has {linkage} linkage")
    # The other declaration is hidden, or in a function that the model has not seen with this.
    if declared.linkage != linkage and (linkage, declared.kind) != ("internal", "function"):
        message = f"'{name}' is declared with both internal and external linkage"
        tables.refuse("conflicting-linkage", message, node.position)
    if entity.form == declared.form == "definition":
        raise Breach("definitions", f"{declared.label} is a second definition")
    entity.type = composite(entity.type, type)
    entity.form = max(entity.form, declared.form, key=_FORMS_BY_STRENGTH.index)


def finish(tables: Tables) -> None:
    """What only the end of the unit settles (6.7, 6.7.2)."""
    for function in tables.unit.functions:
        function.is_inline = tables.entities[tables.unit.symbols[function.symbol].name].is_inline
    for name, entity in tables.entities.items():
        is_internal = tables.unit.symbols[entity.symbol].linkage == "internal"
        if entity.form == "tentative":
            type = entity.type
            if isinstance(type, ArrayType) and type.length is None:
                type = ArrayType(type.element, 1)
                message = f"array '{name}' is taken to have one element"
                tables.report("warning", "tentative-array", message, entity.position)
            require_size(tables, name, type, entity.position)
            tables.unit.objects.append(StaticObject(entity.symbol, type, [], True))
        elif entity.form != "definition" and entity.is_used and is_internal:
            message = f"'{name}' is used, and has no definition"
            tables.report("constraint", "undefined-internal", message, entity.position)
    if tables.request.dialect.hides_symbols:
        definitions: list[Function | StaticObject] = [*tables.unit.functions, *tables.unit.objects]
        for each in definitions:
            each.is_hidden = tables.unit.symbols[each.symbol].linkage == "external"


def require_size(tables: Tables, name: str, type: Type, position: int) -> None:
    if not tables.is_complete(type):
        message = f"'{name}' has the incomplete type '{spell(type)}'"
        tables.refuse("incomplete-object", message, position)
