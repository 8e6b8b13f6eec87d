"""Types as text.

unsigned long    const pointer(const char)    array(3, int)    array(none, int)
struct s         enum e                       aligned(16, int)
function(int, [pointer(char), ...])           function(int, []) takes nothing
function(int) has no prototype
"""

from __future__ import annotations

from typing import Final

from c89.contracts import types
from c89.contracts.breach import Breach
from c89.contracts.model import fields_of
from c89.contracts.types import (
    ArrayType,
    FloatType,
    FunctionType,
    IntegerType,
    PointerType,
    RecordType,
    Type,
)
from c89.core.agent.notation.names import Names
from c89.core.agent.notation.scalars import read_integer
from c89.core.agent.notation.terms import RULE, Steps, Term

_QUALIFIERS: Final = {"const": types.CONST, "volatile": types.VOLATILE, "restrict": types.RESTRICT}
_BASIC: Final[dict[str, Type]] = {"void": types.VOID, "unsigned": types.UNSIGNED_INT} | {
    basic.name: basic
    for basic in vars(types).values()
    if isinstance(basic, (IntegerType, FloatType)) and basic is not types.CHAR_WITHOUT_SIGN
}
_GREATEST_ALIGNMENT: Final = 1 << 28
_FORMS: Final = (
    "int, unsigned long, struct s, const pointer(T), array(3, T), array(none, T), "
    "function(T, [T, ...]) or function(T)"
)


def write_type(type: Type, names: Names) -> Steps[str]:
    if isinstance(type, PointerType):
        text = f"pointer({(yield write_type(type.target, names))})"
    elif isinstance(type, ArrayType):
        length = "none" if type.length is None else type.length
        text = f"array({length}, {(yield write_type(type.element, names))})"
    elif isinstance(type, FunctionType):
        text = yield _write_function(type, names)
    elif isinstance(type, RecordType) or (
        isinstance(type, IntegerType) and type.enum != types.NOT_ENUM
    ):
        text = names.tag_name(type)
    else:
        text = type.name if isinstance(type, (IntegerType, FloatType)) else "void"
    text = "".join(f"{word} " for word, bit in _QUALIFIERS.items() if type.qualifiers & bit) + text
    return f"aligned({type.alignment}, {text})" if type.alignment else text


def _write_function(type: FunctionType, names: Names) -> Steps[str]:
    result = yield write_type(type.result, names)
    if not type.has_prototype:
        return f"function({result})"
    parameters = []
    for parameter in type.parameters:
        parameters.append((yield write_type(parameter, names)))
    return f"function({result}, [{', '.join(parameters + ['...'] * type.is_variadic)}])"


def read_type(term: Term, names: Names) -> Steps[Type]:
    words = term.head.split()
    qualifiers = sum(bit for word, bit in _QUALIFIERS.items() if word in words)
    name = " ".join(word for word in words if word not in _QUALIFIERS)
    items = term.items
    type: Type
    if not term.closer:
        type = _named(name, names)
    elif name == "pointer" and len(items) == 1:
        type = PointerType((yield read_type(items[0], names)))
    elif name == "array" and len(items) == 2:
        length = None if items[0].is_word("none") else _count(items[0], term)
        type = ArrayType((yield read_type(items[1], names)), length)
    elif name == "function" and len(items) == 1:
        type = FunctionType((yield read_type(items[0], names)), [], False, False)
    elif name == "function" and len(items) == 2 and items[1].is_list():
        type = yield _read_prototype(items[0], items[1].items, names)
    elif name == "aligned" and len(items) == 2:
        type = _with((yield read_type(items[1], names)), "alignment", _alignment(term), term)
    else:
        raise Breach(RULE, f"{term} is not a type such as {_FORMS}")
    return _with(type, "qualifiers", qualifiers, term) if qualifiers else type


def _read_prototype(result: Term, listed: list[Term], names: Names) -> Steps[Type]:
    is_variadic = bool(listed) and listed[-1].is_word("...")
    parameters = []
    for parameter in listed[: len(listed) - is_variadic]:
        parameters.append((yield read_type(parameter, names)))
    return FunctionType((yield read_type(result, names)), parameters, is_variadic, True)


def _named(name: str, names: Names) -> Type:
    if name == "char" and not names.dialect.char_is_signed:
        return types.CHAR_WITHOUT_SIGN
    if name in _BASIC:
        return _BASIC[name]
    if not name.startswith(("struct ", "union ", "enum ")):
        raise Breach(RULE, f"{name[:60]!r} is not a type such as {_FORMS}")
    tagged = names.find_tag(name)
    if tagged is None:
        raise Breach(RULE, f"there is no type {name[:60]!r}")
    return tagged


def _count(term: Term, whole: Term) -> int:
    count = read_integer(str(term))
    if not 0 <= count < 1 << 63:
        raise Breach(RULE, f"{count} is out of range in {whole}")
    return count


def _alignment(term: Term) -> int:
    alignment = _count(term.items[0], term)
    if alignment.bit_count() != 1 or alignment > _GREATEST_ALIGNMENT:
        raise Breach(RULE, f"{alignment} is no alignment")
    return alignment


def _with(original: Type, name: str, value: int, term: Term) -> Type:
    contract: type = type(original)
    fields = {field.name: getattr(original, field.name) for field in fields_of(contract)}
    if name not in fields:
        raise Breach(RULE, f"{term} cannot have {name}")
    changed: Type = contract(**fields | {name: value})
    return changed
