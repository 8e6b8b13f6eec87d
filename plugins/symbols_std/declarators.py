"""Specifiers, declarators and member lists: resolve what is in them, then ask `declarator`.

They nest in each other through parameters and members. Along the way they declare tags, enumerators
and parameters.
"""

from __future__ import annotations

from typing import final

from c89.contracts import ast
from c89.contracts.declarator import (
    ArrayStep,
    DeclaratorAnswer,
    DeclaratorRequest,
    DeclaredMember,
    DeclaredType,
    FunctionStep,
    MemberList,
    PointerStep,
)
from c89.contracts.symbol_table import Storage, SymbolId
from c89.contracts.type_rules import alignment_of, spell
from c89.contracts.types import RecordType, Type, VoidType
from c89.core.kit.type_limits import MOST_DEPTH, TOO_DEEP
from c89.plugins.symbols_std.attributes import (
    aligned_type,
    check_early_alignments,
    declared_attributes,
    read_attributes,
)
from c89.plugins.symbols_std.constants import integer_constant
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.enums import read_enum
from c89.plugins.symbols_std.expressions import type_of
from c89.plugins.symbols_std.inline import refuse_inline
from c89.plugins.symbols_std.names import FAILED, TagKeyword
from c89.plugins.symbols_std.tags import open_tag, refer_to_tag

Step = PointerStep | ArrayStep | FunctionStep


@final
class BaseType:
    """Type specifiers and qualifiers, with any name among them resolved."""

    def __init__(
        self, keywords: list[str], named: Type | None, qualifiers: list[str], is_implicit: bool
    ) -> None:
        self.keywords = keywords
        self.named = named
        self.qualifiers = qualifiers
        self.is_implicit = is_implicit


@final
class DeclaredParameter:
    """A parameter with its adjusted type. `symbol` is None if it has no name."""

    def __init__(self, name: str, symbol: SymbolId | None, type: Type, position: int) -> None:
        self.name = name
        self.symbol = symbol
        self.type = type
        self.position = position


def read_type_name(context: Context, node: ast.WrittenType) -> Type | None:
    _refuse_storage(context, node.specifiers, "type name")
    type = read_declarator(context, read_specifiers(context, node.specifiers), node.declarator)
    attributes = declared_attributes(context, node.specifiers, node.declarator, "type")
    return None if type is None else aligned_type(context, type, attributes, node.position)


def within_limits(context: Context, type: Type | None, position: int) -> Type | None:
    """A type on which others can be built, or None."""
    fault = "" if type is None else context.complexity.fault_in_type(type)
    if fault:
        context.error("type-too-complex", fault, position)
        return None
    return type


# Specifiers


def read_storage(context: Context, node: ast.Specifiers) -> str:
    """The storage class, "typedef" or ""."""
    storage = node.storage
    if len(storage) > 1:
        message = "multiple storage classes in declaration specifiers"
        if storage[0] == storage[1]:
            message = f"duplicate '{storage[0]}'"
        context.error("multiple-storage-classes", message, node.position)
        if "typedef" in storage:
            # The parser has taken the names for typedef names.
            return "typedef"
    return storage[0] if storage else ""


def _refuse_storage(
    context: Context, node: ast.Specifiers, what: str, code: str = "invalid-storage-class"
) -> None:
    if node.storage:
        message = f"storage class specified for {what}"
        context.error(code, message, node.position)


def read_specifiers(
    context: Context, node: ast.Specifiers, declarator_count: int = 1
) -> BaseType | None:
    named: Type | None = None
    for specifier in node.named:
        named = _read_named_type(context, specifier)
        if named is None or context.rests_on_failure(named):
            return None
    if len(node.named) > 1:
        message = "two or more data types in declaration specifiers"
        context.error("invalid-specifiers", message, node.named[1].position)
        return None
    is_implicit = named is None and not node.keywords
    if declarator_count == 1 or not (node.keywords or node.qualifiers):
        return BaseType(node.keywords, named, node.qualifiers, is_implicit)
    # Asked about alone, a fault in the specifiers is reported once and not for each declarator.
    subject = DeclaredType(node.position, "", node.keywords, named, node.qualifiers, [], False)
    type = _ask(context, subject).type
    return None if type is None else BaseType([], type, [], is_implicit)


def _read_named_type(context: Context, node: ast.NamedType) -> Type | None:
    if isinstance(node, ast.TypedefName):
        binding = context.names.visible(node.name)
        if binding is not None and binding.kind == "typedef":
            return binding.type
        if binding is not FAILED:
            context.error("unknown-type-name", f"unknown type name '{node.name}'", node.position)
        return None
    if isinstance(node, ast.RecordSpecifier):
        return _read_record(context, node)
    if isinstance(node, ast.EnumSpecifier):
        return read_enum(context, node)
    assert isinstance(node, ast.TypeOf)
    return _read_typeof(context, node)


def _read_typeof(context: Context, node: ast.TypeOf) -> Type | None:
    operand = node.operand
    if isinstance(operand, ast.Expression):
        type = type_of(context, operand)
    else:
        assert isinstance(operand, ast.WrittenType)
        type = read_type_name(context, operand)
    return within_limits(context, type, node.position)


# Structs and unions


def record_keyword(node: ast.RecordSpecifier) -> TagKeyword:
    return "union" if node.is_union else "struct"


def _read_record(context: Context, node: ast.RecordSpecifier) -> Type | None:
    if node.members is None:
        read_attributes(context, node.attributes, "nothing")
        found = refer_to_tag(context, record_keyword(node), node.tag, node.position)
        return None if found is None else found.type
    tag = open_tag(context, record_keyword(node), node.tag, node.position)
    type = tag.type
    assert isinstance(type, RecordType)
    read: list[DeclaredMember | None] = []
    for declaration in node.members:
        _read_members(context, declaration, read)
    tag.state = "defined"
    members = [member for member in read if member is not None]
    is_whole = len(members) == len(read)
    attributes = read_attributes(context, node.attributes, "record")
    if attributes.is_packed:
        for member in members:
            member.is_packed = True
    layout = None
    if members or is_whole:
        subject = MemberList(node.position, node.is_union, members, attributes.alignment, node.pack)
        layout = _ask(context, subject).layout
    if layout is not None and context.complexity.record_depth(type.record, members) > MOST_DEPTH:
        context.error("type-too-complex", TOO_DEEP, node.position)
        layout = None
    if layout is None or not is_whole:
        context.failed_records.add(type.record)
        return None
    context.records[type.record] = layout
    check_early_alignments(context, type)
    return type


def _read_members(
    context: Context, node: ast.MemberDeclaration, members: list[DeclaredMember | None]
) -> None:
    specifiers = node.specifiers
    _refuse_storage(context, specifiers, "structure field")
    base = read_specifiers(context, specifiers, len(node.declarators))
    for declarator in node.declarators:
        members.append(_read_member(context, specifiers, base, declarator))
    if node.declarators:
        return
    read_attributes(context, specifiers.attributes, "nothing")
    named = specifiers.named[0] if specifiers.named else None
    if isinstance(named, ast.RecordSpecifier) and not named.tag:
        type = read_declarator(context, base, ast.Declarator(node.position, "", []))
        members.append(None if type is None else DeclaredMember(node.position, "", type, None))
    elif base is not None:
        message = "declaration does not declare anything"
        context.report("constraint", "empty-member-declaration", message, node.position)


def _read_member(
    context: Context, specifiers: ast.Specifiers, base: BaseType | None, node: ast.MemberDeclarator
) -> DeclaredMember | None:
    name = node.declarator.name
    position = node.declarator.position if name else node.position
    type = read_declarator(context, base, node.declarator)
    attributes = declared_attributes(context, specifiers, node.declarator, "member")
    width: int | None = None
    if node.width is not None:
        what = f"width of bit-field '{name or '<anonymous>'}'"
        constant = integer_constant(context, node.width, what)
        if constant is None:
            return None
        width = constant.value
    if type is None:
        return None
    if context.is_incomplete_enum(type):
        context.error("incomplete-member", f"field '{name}' has incomplete type", position)
        return None
    if attributes.is_packed and width is None and alignment_of(type, context.records) == 1:
        message = f"'packed' attribute ignored for field of type '{spell(type)}'"
        context.report("warning", "attributes", message, position)
    return DeclaredMember(position, name, type, width, attributes.is_packed, attributes.alignment)


# Declarators


def read_declarator(
    context: Context, base: BaseType | None, node: ast.Declarator, is_parameter: bool = False
) -> Type | None:
    steps = read_steps(context, node.derivations, node.name)
    return derive_type(context, base, node, steps, is_parameter)


def derive_type(
    context: Context,
    base: BaseType | None,
    node: ast.Declarator,
    steps: list[Step] | None,
    is_parameter: bool,
) -> Type | None:
    if base is None or steps is None:
        return None
    if len(steps) > MOST_DEPTH:
        context.error("type-too-complex", TOO_DEEP, node.position)
        return None
    if base.is_implicit:
        where = f"declaration of '{node.name}'" if node.name else "type name"
        context.warn_beyond_c89("implicit-int", f"type defaults to 'int' in {where}", node.position)
    subject = DeclaredType(
        node.position, node.name, base.keywords, base.named, base.qualifiers, steps, is_parameter
    )
    return _ask(context, subject).type


def read_steps(context: Context, derivations: list[ast.Derivation], name: str) -> list[Step] | None:
    steps: list[Step] = []
    for derivation in derivations:
        step = _read_step(context, derivation, name)
        if step is not None:
            steps.append(step)
    return steps if len(steps) == len(derivations) else None


def _read_step(context: Context, node: ast.Derivation, name: str) -> Step | None:
    if isinstance(node, ast.PointerTo):
        return PointerStep(node.qualifiers)
    if isinstance(node, ast.Prototype):
        context.open_scope("prototype")
        parameters = read_parameters(context, node)
        context.leave_scope()
        return None if parameters is None else prototype_step(parameters, node)
    if isinstance(node, ast.ArrayOf):
        if node.length is None:
            return ArrayStep(None, node.qualifiers)
        what = f"size of array '{name}'" if name else "size of unnamed array"
        length = integer_constant(context, node.length, what, is_array_length=True)
        return None if length is None else ArrayStep(length.value, node.qualifiers)
    assert isinstance(node, ast.IdentifierList)
    if node.names:
        message = "parameter names (without types) in function declaration"
        context.report("constraint", "identifier-list", message, node.position)
    return FunctionStep([], False, False)


def _ask(context: Context, subject: DeclaredType | MemberList) -> DeclaratorAnswer:
    request = DeclaratorRequest(context.target, context.dialect, subject, context.records)
    answer = context.host.ask(request)
    if answer.type is None and answer.layout is None:
        context.has_errors = True
    return answer


# Parameters


def prototype_step(parameters: list[DeclaredParameter], node: ast.Prototype) -> FunctionStep:
    return FunctionStep([parameter.type for parameter in parameters], node.is_variadic, True)


def read_parameters(context: Context, node: ast.Prototype) -> list[DeclaredParameter] | None:
    """Declare a prototype's parameters in the current scope."""
    parameters: list[DeclaredParameter] = []
    for written in node.parameters:
        base = read_specifiers(context, written.specifiers)
        parameter = declare_parameter(context, written.specifiers, base, written.declarator)
        if parameter is None:
            continue
        if parameter.name or not isinstance(parameter.type, VoidType):
            parameters.append(parameter)
        elif len(node.parameters) > 1 or node.is_variadic:
            context.error("void-parameter", "'void' must be the only parameter", written.position)
        elif parameter.type.qualifiers or written.specifiers.storage:
            message = "'void' as only parameter may not be qualified"
            context.error("void-parameter", message, written.position)
        else:
            return []
    return parameters if len(parameters) == len(node.parameters) else None


def declare_parameter(
    context: Context,
    specifiers: ast.Specifiers,
    base: BaseType | None,
    node: ast.Declarator,
    is_old_style: bool = False,
) -> DeclaredParameter | None:
    name = node.name
    position = node.position if name else specifiers.position
    refuse_inline(context, specifiers, "parameter")
    storage: Storage = "automatic"
    if read_storage(context, specifiers) == "register":
        storage = "register"
    elif len(specifiers.storage) == 1:
        what = f"parameter '{name}'" if name else "unnamed parameter"
        code = "old-style-storage-class" if is_old_style else "invalid-storage-class"
        _refuse_storage(context, specifiers, what, code)
    type = read_declarator(context, base, node, is_parameter=True)
    declared_attributes(context, specifiers, node, "parameter")
    if not name:
        return None if type is None else DeclaredParameter("", None, type, position)
    earlier = context.names.in_this_scope(name)
    if earlier is not None and earlier is not FAILED and earlier.kind == "object":
        message = f"redefinition of parameter '{name}'"
        context.error("redeclaration", message, position, context.previous(name, earlier))
        type = None
    if type is None:
        context.names.bind(name, FAILED)
        return None
    if isinstance(type, VoidType) and context.scopes[context.scope].kind == "prototype":
        context.report("warning", "void-parameter", f"parameter '{name}' has void type", position)
    symbol = context.declare_unlinked(name, "object", type, storage, position, is_parameter=True)
    return DeclaredParameter(name, symbol, type, position)
