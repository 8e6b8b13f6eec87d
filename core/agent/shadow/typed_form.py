"""A normal form of typed expressions, in which the usual ways to say one thing are one.

Constants are folded, conversions that change nothing are dropped, and a type is only its
representation.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Final

from c89.contracts import typed
from c89.contracts.checkers.consteval import number_of
from c89.contracts.floats import FORMATS
from c89.contracts.symbol_table import SymbolView
from c89.contracts.type_rules import is_bool, spell, unqualified, wrap_integer
from c89.contracts.types import (
    LONG,
    VOLATILE,
    ArrayType,
    FloatType,
    IntegerType,
    PointerType,
    RecordType,
    Type,
)
from c89.core.agent.notation import write_float, write_string

CONSTANT: Final = "the constant"
CONVERSION: Final = "a conversion"

_FOLDABLE: Final = (
    typed.Convert,
    typed.Unary,
    typed.Arithmetic,
    typed.Compare,
    typed.Logical,
    typed.Conditional,
    typed.PointerAdd,
)


@dataclass(frozen=True, eq=False)
class Form:
    """`kind` and `detail` are words for a message. `identity` is what they leave unsaid."""

    kind: str
    detail: str
    type: Type
    position: int
    operands: tuple[Form, ...] = ()
    identity: int = 0

    def __str__(self) -> str:
        return " ".join(filter(None, [self.kind, self.detail, f"of type '{spell(self.type)}'"]))

    def is_zero(self) -> bool:
        return self.kind == CONSTANT and self.detail in ("0", "0.0")


def representation(type: Type) -> str:
    if isinstance(type, ArrayType):
        return f"array of {representation(type.element)}"
    if isinstance(type, IntegerType) and not is_bool(type):
        text = f"{'signed' if type.is_signed else 'unsigned'} {type.size * 8}-bit"
    elif isinstance(type, (IntegerType, FloatType)):
        text = type.name
    else:
        text = f"record {type.record}" if isinstance(type, RecordType) else type.__class__.__name__
    return f"volatile {text}" if type.qualifiers & VOLATILE else text


class Normalizer:
    def __init__(self, symbols: SymbolView) -> None:
        self._symbols = symbols

    def discarded(self, node: typed.Expression) -> Form:
        while isinstance(node, typed.Convert):
            node = node.operand
        if isinstance(node, typed.Comma):
            both = (self.discarded(node.left), self.discarded(node.right))
            return Form("Comma", "", both[1].type, node.position, both)
        return self._update(node, False) if isinstance(node, typed.Update) else self.value(node)

    def tested(self, node: typed.Expression) -> Form:
        form = self.value(node)
        while (form.kind == CONVERSION and _is_lossless(form)) or (
            (form.kind, form.detail) == ("Compare", "'!='") and form.operands[1].is_zero()
        ):
            form = form.operands[0]
        return form

    def value(self, node: typed.Expression) -> Form:
        if isinstance(node, typed.Update):
            return self._update(node, node.yields_old_value)
        operands = self._operands(node)
        if all(each.kind == CONSTANT for each in operands) and (number := _constant(node)):
            return Form(CONSTANT, number, node.type, node.position)
        form = Form(type(node).__name__, "", node.type, node.position, operands)
        match node:
            case typed.Convert():
                return _conversion(form)
            case typed.Variable():
                name = self._symbols[node.symbol].name
                return replace(form, detail=f"'{name}'", identity=node.symbol)
            case typed.CompoundLiteral():
                return replace(form, identity=node.symbol)
            case typed.StatementExpression():
                return replace(form, identity=node.index)
            case typed.StringLiteral():
                return replace(form, detail=write_string(node.data))
            case typed.Member():
                return _member(form, node)
            case typed.AddressOf() if operands[0].kind == "Dereference":
                return operands[0].operands[0]
            case typed.PointerAdd():
                scale, index = _scaled(node.scale, operands[1])
                moved = replace(form, detail=scale, operands=(operands[0], index))
                return operands[0] if index.is_zero() else moved
            case typed.Compare(operator=">" | ">="):
                mirrored = node.operator.replace(">", "<")
                return replace(form, detail=f"'{mirrored}'", operands=operands[::-1])
            case typed.Unary() | typed.Arithmetic() | typed.Compare() | typed.Logical():
                return replace(form, detail=f"'{node.operator}'")
        return form

    def _operands(self, node: typed.Expression) -> tuple[Form, ...]:
        match node:
            case typed.CompoundLiteral():
                return ()
            case typed.Logical() | typed.Unary(operator="!"):
                return tuple([self.tested(each) for each in typed.operands_of(node)])
            case typed.Conditional():
                arms = self.value(node.then), self.value(node.otherwise)
                return self.tested(node.condition), *arms
            case typed.Comma():
                return self.discarded(node.left), self.value(node.right)
        return tuple([self.value(each) for each in typed.operands_of(node)])

    def _update(self, node: typed.Update, yields_old_value: bool) -> Form:
        value = self.value(node.value)
        if isinstance(node.type, PointerType):
            how, value = _scaled(node.scale, value)
        else:
            how = f"in {representation(node.computed_in)} arithmetic"
        detail = f"'{node.operator}' {how}" + ", yielding the old value," * yields_old_value
        return Form("Update", detail, node.type, node.position, (self.value(node.target), value))


def _constant(node: typed.Expression) -> str:
    """The value of a node whose operands are constants, or ""."""
    type = node.type
    if isinstance(node, typed.IntegerConstant):
        return str(node.value)
    if isinstance(node, typed.FloatConstant):
        assert isinstance(type, FloatType)
        return write_float(node.bits, type.size)
    number = number_of(node) if isinstance(node, _FOLDABLE) else None
    if number is None or not isinstance(type, FloatType):
        return "" if number is None else str(number)
    # A fraction does not say which zero it is.
    if number == 0 and not isinstance(typed.operands_of(node)[-1].type, IntegerType):
        return ""
    return write_float(
        FORMATS[type.size].from_ratio(*Fraction(number).as_integer_ratio()), type.size
    )


def _conversion(form: Form) -> Form:
    (source,) = form.operands
    while source.kind == CONVERSION and _is_lossless(source):
        (source,) = source.operands
    if representation(unqualified(source.type)) == representation(form.type):
        return source
    return replace(form, kind=CONVERSION, operands=(source,))


def _is_lossless(conversion: Form) -> bool:
    old, new = conversion.operands[0].type, conversion.type
    if isinstance(old, IntegerType) and isinstance(new, IntegerType):
        return new.size > old.size and (new.is_signed or not old.is_signed)
    return isinstance(old, FloatType) and isinstance(new, FloatType) and new.size > old.size


def _member(form: Form, node: typed.Member) -> Form:
    """A member of an anonymous member may be reached in one step or in two."""
    (base,), offset = form.operands, node.offset
    if base.kind == "Member":
        (base,), offset = base.operands, offset + base.identity
    bits = "" if node.bits is None else f" ({node.bits.width} bits from bit {node.bits.offset})"
    return replace(form, detail=f"at offset {offset}{bits}", operands=(base,), identity=offset)


def _scaled(scale: int, index: Form) -> tuple[str, Form]:
    """`p - 1` may have its sign in the index or in the scale."""
    if index.kind == CONSTANT and scale < 0:
        scale, index = -scale, replace(index, detail=str(wrap_integer(-int(index.detail), LONG)))
    elif (index.kind, index.detail) == ("Unary", "'-'"):
        scale, index = -scale, index.operands[0]
    return f"in steps of {scale} bytes", index
