"""GNU attributes. Each is honoured, taken as a hint, refused by name or ignored with a warning.

One that bears on layout or meaning never vanishes in silence.
"""

from __future__ import annotations

from typing import Final, Literal

from c89.contracts import ast
from c89.contracts.symbol_table import RETURNS_TWICE
from c89.contracts.type_rules import spell, with_alignment
from c89.contracts.types import FunctionType, RecordType, Type, VoidType
from c89.contracts.unit import Function
from c89.core.kit.attribute_hints import HINTS
from c89.plugins.symbols_std.constants import integer_constant
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.names import NO_ATTRIBUTES, Attributes, Entity

Bearer = Literal[
    "function",
    "linked object",
    "static local",
    "automatic object",
    "parameter",
    "member",
    "record",
    "enum",
    "type",
    "nothing",
]
"""What an attribute stands on. A "type" is a typedef or a type name."""

_USUAL_ALIGNMENT: Final = 16
_LARGEST_ALIGNMENT: Final = 1 << 28

_HONOURED: Final[dict[str, tuple[Bearer, ...]]] = {
    "aligned": (
        "function", "linked object", "static local", "automatic object", "member", "record", "type",
    ),
    "packed": ("member", "record", "enum"),
    "visibility": ("function", "linked object"),
    "used": ("function", "linked object", "static local", "type"),
    "noinline": ("function",),
    "noipa": ("function",),
}  # fmt: skip

_REFUSED: Final = frozenset(
    """
    alias cleanup common constructor copy destructor force_align_arg_pointer gnu_inline ifunc
    interrupt may_alias mode ms_abi ms_hook_prologue ms_struct naked no_caller_saved_registers
    no_reorder nocommon noinit optimize patchable_function_entry persistent retain returns_twice
    scalar_storage_order section simd stack_protect symver target target_clones tls_model
    transparent_union vector_size weak weakref zero_call_used_regs
    """.split()
)


def declared_attributes(
    context: Context, specifiers: ast.Specifiers, declarator: ast.Declarator, bearer: Bearer
) -> Attributes:
    """What the attributes of one declarator, and those of its specifiers, ask for."""
    if not (specifiers.attributes or declarator.attributes or declarator.inner_attributes):
        return NO_ATTRIBUTES
    nodes = [*declarator.attributes, *specifiers.attributes]
    for node in declarator.inner_attributes:
        if node.name == "aligned":
            _refuse(context, node, " inside a declarator")
        elif node.name in ("packed", "visibility"):
            _ignore(context, node)
        else:
            nodes.append(node)
    return read_attributes(context, tuple(nodes), bearer, declarator.name)


def read_attributes(
    context: Context, nodes: tuple[ast.Attribute, ...], bearer: Bearer, owner: str = ""
) -> Attributes:
    """`owner` is the name that is being declared."""
    if not nodes:
        return NO_ATTRIBUTES
    found = Attributes()
    for node in nodes:
        name = node.name
        if name in HINTS or _asks_nothing_new(context, name, owner):
            continue
        if name in _REFUSED:
            _refuse(context, node)
        elif name not in _HONOURED:
            _warn(context, node, f"'{name}' attribute directive ignored")
        elif name == "aligned" and bearer == "parameter":
            _error(context, node, f"alignment may not be specified for '{owner or '<anonymous>'}'")
        elif bearer not in _HONOURED[name]:
            _ignore(context, node)
        else:
            _honour(context, node, bearer, found)
    return found


def aligned_type(context: Context, type: Type, attributes: Attributes, position: int) -> Type:
    """The type that a typedef or a type name with these attributes stands for."""
    alignment = attributes.alignment
    if not alignment:
        return type
    if isinstance(type, (VoidType, FunctionType)):
        message = f"'aligned' attribute ignored for type '{spell(type)}'"
        context.report("warning", "attributes", message, position)
    elif isinstance(type, RecordType) and type.record not in context.records:
        context.early_alignments.setdefault(type.record, []).append((alignment, position))
    return with_alignment(type, alignment)


def check_early_alignments(context: Context, record: RecordType) -> None:
    """gcc lets no typedef lower the alignment of an incomplete record, and types are immutable."""
    for alignment, position in context.early_alignments.pop(record.record, []):
        if alignment < context.records[record.record].alignment:
            message = "lowering the alignment of an incomplete type is not supported"
            context.error("unsupported-attribute", message, position)


def add_attributes(context: Context, entity: Entity, given: Attributes, position: int) -> None:
    """Every declaration of an object or function adds to what the others ask for."""
    if given is NO_ATTRIBUTES:
        return
    merged = entity.own_attributes()
    merged.alignment = max(merged.alignment, given.alignment)
    merged.is_kept = merged.is_kept or given.is_kept
    merged.is_never_inlined = merged.is_never_inlined or given.is_never_inlined
    if not given.visibility:
        return
    if entity.linkage != "external":
        context.report("warning", "attributes", "'visibility' attribute ignored", position)
    elif merged.visibility in ("", given.visibility):
        merged.visibility = given.visibility
    else:
        message = (
            f"redeclaration of '{entity.name}' with different visibility (old visibility preserved)"
        )
        context.report("warning", "attributes", message, position)


def settle_attributes(context: Context, functions: list[Function]) -> None:
    """Give each definition what its declarations ask for, those after it among them."""
    for function in functions:
        entity = context.entities[context.symbols[function.symbol].name]
        function.alignment = entity.attributes.alignment
        function.is_hidden = _is_hidden(context, entity)
        function.is_never_inlined = entity.attributes.is_never_inlined
        function.is_kept = entity.attributes.is_kept
    for definition in context.objects:
        symbol = context.symbols[definition.symbol]
        if symbol.linkage != "none":
            entity = context.entities[symbol.name]
            definition.alignment = entity.attributes.alignment
            definition.is_hidden = _is_hidden(context, entity)
            definition.is_kept = entity.attributes.is_kept


def _is_hidden(context: Context, entity: Entity) -> bool:
    visibility = entity.attributes.visibility
    wants_hiding = visibility != "default" if visibility else context.dialect.hides_symbols
    return wants_hiding and entity.linkage == "external"


def _asks_nothing_new(context: Context, name: str, owner: str) -> bool:
    """Whether an attribute that changes a meaning only says what holds here anyway."""
    if name == "returns_twice":
        return owner in RETURNS_TWICE
    if name == "weak":
        # <pthread.h> declares it so, and glibc always defines it.
        return owner == "__pthread_unwind_next"
    if name == "may_alias":
        return not context.dialect.strict_aliasing
    return name == ("common" if context.dialect.common_symbols else "nocommon")


def _honour(context: Context, node: ast.Attribute, bearer: Bearer, found: Attributes) -> None:
    name = node.name
    count = len(node.arguments)
    if count != (1 if name == "visibility" else 0) and (name != "aligned" or count > 1):
        _error(context, node, f"wrong number of arguments specified for '{name}' attribute")
    elif name == "aligned":
        alignment = _read_alignment(context, node)
        if bearer == "type" and alignment and found.alignment not in (0, alignment):
            _refuse(context, node, " twice on one type, with different values")
        # A record takes the last that it asks for, and a declaration the strictest.
        if alignment > found.alignment or (alignment and bearer == "record"):
            found.alignment = alignment
    elif name == "visibility":
        found.visibility = _read_visibility(context, node)
    elif name == "packed":
        found.is_packed = True
    elif name == "used":
        found.is_kept = True
    else:
        found.is_never_inlined = True


def _read_alignment(context: Context, node: ast.Attribute) -> int:
    """The alignment asked for, or 0 after a finding."""
    if not node.arguments:
        return _USUAL_ALIGNMENT
    constant = integer_constant(context, node.arguments[0], "requested alignment")
    if constant is None:
        return 0
    value = constant.value
    requested = f"requested alignment '{value}'"
    if value == 0:
        _warn(context, node, f"{requested} is not a positive power of 2")
    elif value < 0 or value & (value - 1):
        _error(context, node, f"{requested} is not a positive power of 2")
    elif value > _LARGEST_ALIGNMENT:
        _error(context, node, f"{requested} exceeds maximum {_LARGEST_ALIGNMENT}")
    else:
        return value
    return 0


def _read_visibility(context: Context, node: ast.Attribute) -> str:
    argument = node.arguments[0]
    word = argument.data.decode("latin-1") if isinstance(argument, ast.StringLiteral) else ""
    if word in ("default", "hidden", "internal"):
        return word
    if word == "protected":
        _refuse(context, node, ' with "protected"')
    else:
        choices = "'default', 'hidden', 'protected', or 'internal'"
        _error(context, node, f"attribute 'visibility' argument must be one of {choices}")
    return ""


def _refuse(context: Context, node: ast.Attribute, where: str = "") -> None:
    if _is_first_finding(context, node):
        message = f"the attribute '{node.name}' is not supported{where}"
        context.error("unsupported-attribute", message, node.position)


def _error(context: Context, node: ast.Attribute, message: str) -> None:
    if _is_first_finding(context, node):
        context.error("invalid-attribute", message, node.position)


def _ignore(context: Context, node: ast.Attribute) -> None:
    _warn(context, node, f"'{node.name}' attribute ignored")


def _warn(context: Context, node: ast.Attribute, message: str) -> None:
    if _is_first_finding(context, node):
        context.report("warning", "attributes", message, node.position)


def _is_first_finding(context: Context, node: ast.Attribute) -> bool:
    """An attribute among the specifiers is read again for each declarator."""
    is_first = node.position not in context.faulted_attributes
    context.faulted_attributes.add(node.position)
    return is_first
