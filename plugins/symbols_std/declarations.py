"""Declarations of typedef names, functions and objects, at file or block scope (6.5, 6.7.2)."""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.symbol_table import FILE_SCOPE, Storage
from c89.contracts.type_rules import (
    alignment_of,
    compatible,
    composite,
    is_scalar,
    lacks_length,
    qualifiers_of,
    spell,
    unqualified,
)
from c89.contracts.types import CONST, ArrayType, FunctionType, Type, VoidType
from c89.contracts.unit import Initialize, Local, Statement
from c89.plugins.symbols_std.attributes import (
    Bearer,
    add_attributes,
    aligned_type,
    declared_attributes,
    read_attributes,
)
from c89.plugins.symbols_std.constants import define_static, require_constant_items
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.declarators import (
    read_declarator,
    read_specifiers,
    read_storage,
    read_type_name,
    record_keyword,
    within_limits,
)
from c89.plugins.symbols_std.expressions import resolve_initializer, type_initializer
from c89.plugins.symbols_std.inline import note_function_specifiers, refuse_inline
from c89.plugins.symbols_std.linkage import declare_linked, mark_defined
from c89.plugins.symbols_std.names import FAILED, Attributes, Binding
from c89.plugins.symbols_std.tags import declare_tag


def declare(
    context: Context, node: ast.Declaration, locals: list[Local], statements: list[Statement]
) -> None:
    """Automatic objects are added to `locals`, and their initialisation to `statements`."""
    specifiers = node.specifiers
    storage = read_storage(context, specifiers)
    if not node.declarators:
        _declare_only_tag(context, specifiers)
        return
    base = read_specifiers(context, specifiers, len(node.declarators))
    if base is not None and not (storage or specifiers.qualifiers or specifiers.is_inline):
        # With no specifiers at all, `normalize` has had its say.
        base.is_implicit = False
    for item in node.declarators:
        type = read_declarator(context, base, item.declarator)
        if type is None:
            _give_up(context, item)
            continue
        bearer = _bearer(context, type, storage)
        attributes = declared_attributes(context, specifiers, item.declarator, bearer)
        if isinstance(type, FunctionType) and storage != "typedef":
            _declare_function(context, item, type, storage, specifiers, attributes)
            continue
        refuse_inline(context, specifiers, "typedef" if storage == "typedef" else "variable")
        if storage == "typedef":
            _declare_typedef(context, item, type, attributes)
        elif bearer == "linked object":
            _declare_linked_object(context, item, type, storage, attributes)
        else:
            _define_block_object(context, item, type, storage, attributes, locals, statements)


def read_literal(context: Context, node: ast.CompoundLiteral) -> typed.Initializer | None:
    """The complete type and the contents of a compound literal."""
    assert isinstance(node.type_name, ast.WrittenType)
    type = read_type_name(context, node.type_name)
    if type is not None and not lacks_length(type) and not context.is_complete(type):
        fault = "function type" if isinstance(type, FunctionType) else "incomplete type"
        message = f"compound literal has {fault} '{spell(type)}'"
        context.error("invalid-compound-literal", message, node.position)
        type = None
    if type is None:
        resolve_initializer(context, node.initializer)
        return None
    initializer = type_initializer(context, node.initializer, type)
    if initializer is None or not _fits_its_type(context, initializer, node.position):
        return None
    return typed.Initializer(composite(type, initializer.type), initializer.values)


def _bearer(context: Context, type: Type, storage: str) -> Bearer:
    if storage == "typedef":
        return "type"
    if isinstance(type, FunctionType):
        return "function"
    if context.scope == FILE_SCOPE or storage == "extern":
        return "linked object"
    return "static local" if storage == "static" else "automatic object"


def _give_up(context: Context, item: ast.InitDeclarator) -> None:
    """The name means nothing, but its initialiser may still hold faults of its own."""
    context.names.bind(item.declarator.name, FAILED)
    if item.initializer is not None:
        resolve_initializer(context, item.initializer)


def _declare_only_tag(context: Context, node: ast.Specifiers) -> None:
    """A declaration without declarators must declare a tag or enumerators (6.5)."""
    named = node.named[0] if node.named else None
    extra = "storage class specifier" if node.storage else "type qualifier"
    has_extra = bool(node.storage or node.qualifiers)
    fault = ""
    if isinstance(named, ast.RecordSpecifier):
        if not named.tag:
            fault = "unnamed struct/union that defines no instances"
        elif named.members is None and not has_extra:
            if declare_tag(context, record_keyword(named), named.tag, named.position) is None:
                return
        elif named.members is None and context.tags.visible(named.tag) is not None:
            fault = f"empty declaration with {extra} does not redeclare tag"
    elif not isinstance(named, ast.EnumSpecifier):
        has_type = named is not None or bool(node.keywords)
        fault = "useless type name in empty declaration" if has_type else "empty declaration"
    read_attributes(context, node.attributes, "nothing")
    if read_specifiers(context, node, 0) is None:
        return
    if node.is_inline:
        context.error("invalid-inline", "'inline' in empty declaration", node.position)
    elif fault:
        context.report("constraint", "empty-declaration", fault, node.position)
    elif context.scope == FILE_SCOPE and ("auto" in node.storage or "register" in node.storage):
        message = f"'{node.storage[0]}' in file-scope empty declaration"
        context.error("invalid-storage-class", message, node.position)
    elif has_extra:
        message = f"useless {extra} in empty declaration"
        context.report("warning", "useless-specifier", message, node.position)


def _declare_typedef(
    context: Context, item: ast.InitDeclarator, written: Type, attributes: Attributes
) -> None:
    name = item.declarator.name
    position = item.declarator.position
    if item.initializer is not None:
        context.error("invalid-initializer", f"typedef '{name}' is initialized", position)
    type = within_limits(context, aligned_type(context, written, attributes, position), position)
    earlier = context.names.in_this_scope(name)
    if type is None:
        context.names.bind(name, FAILED)
    elif earlier is None or earlier.kind != "typedef":
        context.declare_unlinked(name, "typedef", type, "none", position)
    elif compatible(earlier.type, type) and spell(earlier.type) == spell(type):
        message = f"redefinition of typedef '{name}'"
        note = context.previous(name, earlier)
        context.report("extension", "repeated-typedef", message, position, note)
        if type.alignment > alignment_of(earlier.type, context.records):
            context.names.bind(name, Binding("typedef", earlier.symbol, type))
    else:
        message = f"conflicting types for '{name}'; have '{spell(type)}'"
        context.error("redeclaration", message, position, context.previous(name, earlier))
        context.names.bind(name, FAILED)


def _declare_function(
    context: Context,
    item: ast.InitDeclarator,
    type: FunctionType,
    storage: str,
    specifiers: ast.Specifiers,
    attributes: Attributes,
) -> None:
    name = item.declarator.name
    position = item.declarator.position
    if storage in ("auto", "register") or (storage == "static" and context.scope != FILE_SCOPE):
        message = f"invalid storage class for function '{name}'"
        context.error("invalid-storage-class", message, position)
        _give_up(context, item)
        return
    if item.initializer is not None:
        message = f"function '{name}' is initialized like a variable"
        context.error("invalid-initializer", message, position)
    entity = declare_linked(context, name, type, storage, position)
    if entity is not None:
        note_function_specifiers(context, entity, specifiers)
        add_attributes(context, entity, attributes, position)


def _declare_linked_object(
    context: Context, item: ast.InitDeclarator, type: Type, storage: str, attributes: Attributes
) -> None:
    name = item.declarator.name
    position = item.declarator.position
    if storage in ("auto", "register"):
        message = f"file-scope declaration of '{name}' specifies '{storage}'"
        context.error("invalid-storage-class", message, position)
        _give_up(context, item)
        return
    entity = declare_linked(context, name, type, storage, position)
    if entity is None:
        _give_up(context, item)
        return
    add_attributes(context, entity, attributes, position)
    if item.initializer is None:
        if storage != "extern" and not entity.is_tentative:
            entity.is_tentative = True
            entity.position = position
        if storage == "static" and lacks_length(entity.type):
            message = f"array size missing in '{name}'"
            context.report("extension", "incomplete-object", message, position)
    elif context.scope != FILE_SCOPE:
        message = f"'{name}' has both 'extern' and initializer"
        context.error("invalid-initializer", message, position)
    else:
        if storage == "extern" and not entity.type.qualifiers:
            message = f"'{name}' initialized and declared 'extern'"
            context.report("warning", "extern-initializer", message, position)
        mark_defined(context, entity, position)
        initializer = _read_initializer(
            context, item.declarator, item.initializer, entity.type, True
        )
        if initializer is not None:
            entity.type = composite(entity.type, initializer.type)
            define_static(context, entity.symbol, entity.type, initializer)


def _define_block_object(
    context: Context,
    item: ast.InitDeclarator,
    type: Type,
    storage_class: str,
    attributes: Attributes,
    locals: list[Local],
    statements: list[Statement],
) -> None:
    name = item.declarator.name
    position = item.declarator.position
    storage: Storage = "automatic"
    if storage_class == "static":
        storage = "static"
        if not qualifiers_of(type) & CONST:
            context.note_static(name, position)
    elif storage_class == "register":
        storage = "register"
    alignment = attributes.alignment
    symbol = context.declare_unlinked(name, "object", type, storage, position, 0, alignment)

    initializer: typed.Initializer | None = None
    if item.initializer is not None:
        is_static = storage == "static"
        # A static object is made even if its block lies under `sizeof`.
        depth = context.unevaluated_depth
        context.unevaluated_depth = 0 if is_static else depth
        initializer = _read_initializer(context, item.declarator, item.initializer, type, is_static)
        context.unevaluated_depth = depth
        if initializer is None:
            return
        type = composite(type, initializer.type)
    elif not context.is_complete(type):
        _refuse_incomplete(context, item.declarator, type, "incomplete-object")
        return

    if storage == "static":
        definition = define_static(context, symbol, type, initializer)
        definition.alignment = alignment
        definition.is_kept = attributes.is_kept
        return
    locals.append(Local(symbol, type, alignment))
    if initializer is not None:
        has_braces = isinstance(item.initializer, ast.InitializerList)
        if has_braces and not is_scalar(type) and context.dialect.standard == "c89":
            require_constant_items(context, initializer)
        statements.append(Initialize(position, symbol, initializer))


def _read_initializer(
    context: Context, declarator: ast.Declarator, node: ast.Initializer, type: Type, is_static: bool
) -> typed.Initializer | None:
    """Type the initialiser of the name just declared, which may give an array its length."""
    if not lacks_length(type) and not context.is_complete(type):
        _refuse_incomplete(context, declarator, type, "incomplete-initialized")
        return None
    if is_static and isinstance(type, ArrayType) and isinstance(node, ast.CompoundLiteral):
        initializer = _array_from_literal(context, node, type)
    else:
        initializer = type_initializer(context, node, type)
    if initializer is not None and not is_static:
        _fits_its_type(context, initializer, declarator.position)
    binding = context.names.in_this_scope(declarator.name)
    if isinstance(type, ArrayType) and binding is not None and binding is not FAILED:
        if initializer is not None:
            completed = composite(type, initializer.type)
            binding = Binding(
                "object", binding.symbol, completed, binding.entity, 0, binding.alignment
            )
        elif lacks_length(type):
            binding = FAILED
        context.names.bind(declarator.name, binding)
    return initializer


def _array_from_literal(
    context: Context, node: ast.CompoundLiteral, type: ArrayType
) -> typed.Initializer | None:
    """As in gcc, a static array takes the contents of a compound literal of its type."""
    initializer = read_literal(context, node)
    if initializer is None:
        return None
    if not compatible(unqualified(type), unqualified(initializer.type)):
        message = f"invalid initializer: '{spell(initializer.type)}' is not '{spell(type)}'"
        context.error("invalid-initializer", message, node.position)
        return None
    assert isinstance(initializer.type, ArrayType)
    completed = ArrayType(type.element, initializer.type.length, type.alignment)
    return typed.Initializer(completed, initializer.values)


def _fits_its_type(context: Context, initializer: typed.Initializer, position: int) -> bool:
    """Only a declared static object can be given room for a flexible array member."""
    if initializer.flexible_size:
        message = "non-static initialization of a flexible array member"
        context.error("invalid-initializer", message, position)
        return False
    return True


def _refuse_incomplete(context: Context, declarator: ast.Declarator, type: Type, code: str) -> None:
    name = declarator.name
    message = f"storage size of '{name}' isn't known"
    if isinstance(type, VoidType):
        message = f"variable or field '{name}' declared void"
    elif isinstance(type, ArrayType):
        message = f"array size missing in '{name}'"
    context.error(code, message, declarator.position)
    context.names.bind(name, FAILED)
