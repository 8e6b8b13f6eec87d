"""The checker of `consteval`: it works the value out again, in integers and fractions.

It has no infinities, NaNs or signed zeros, and folds nothing that 6.4 does not require. Where it
meets such a thing it has no opinion of the value. The form is judged by the tree's shape alone.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Final, final

from c89.contracts import typed
from c89.contracts.breach import Breach
from c89.contracts.consteval import (
    Constant,
    ConstevalAnswer,
    ConstevalRequest,
    FloatValue,
    IntegerValue,
    StringAddress,
    SymbolAddress,
)
from c89.contracts.floats import FORMATS
from c89.contracts.symbol_table import SymbolId, SymbolView
from c89.contracts.type_rules import is_arithmetic, is_bool, spell, wrap_integer
from c89.contracts.types import (
    LONG,
    POINTER_SIZE,
    UNSIGNED_LONG,
    FloatType,
    IntegerType,
    PointerType,
    Type,
)

RULES: Final = {
    "value-or-obstacle": 'There is a value unless the form is "none". There is a reason if '
    "there is no value, or if it was folded past an operator that 6.4 forbids.",
    "value-fits-type": "The value is of a kind, and in a range, that the expression's type holds.",
    "static-address": "An address is that of a function, static object or string in the subject.",
    "recomputed-value": "The value is the one that exact arithmetic, rounded at each step, gives.",
    "not-constant": "No value is claimed for what calls, stores, divides by zero or is a variable.",
    "strictest-form": "The form is the strictest that 6.4 gives an expression of that shape.",
    "overflow-flag": "`overflowed` says whether evaluated signed arithmetic left its type's range.",
}

LIMITS: Final = (
    "It has no opinion of a value that passes through an infinity, a NaN, a floating value too big"
    " for its integer type or a shift by too much, nor of the sign of a zero. Of what is merely"
    " folded, it recomputes only integers made from null pointers, addresses cast to integers and"
    " reads of known objects."
)

_OPERATIONS: Final[dict[str, Callable[[Any, Any], Any]]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

# An integer, a finite floating value, or what an address points into and its offset.
_Value = int | Fraction | tuple[SymbolId | bytes, int]


class _NoOpinion(Exception):
    pass


class _RunTime(Exception):
    """Evaluation certainly reaches something that only a running program can do."""


def check(request: ConstevalRequest, answer: ConstevalAnswer) -> None:
    expression, value = request.expression, answer.value
    if (value is None) != (answer.form == "none") or (value is None and not answer.obstacle):
        raise Breach("value-or-obstacle", f"the form '{answer.form}' lacks what goes with it")
    shape = _Shape(expression)
    known = {one.symbol: one.value for one in request.known or []}
    for held in known.values():
        if isinstance(held, (SymbolAddress, StringAddress)):
            shape.named.add(held.symbol if isinstance(held, SymbolAddress) else held.data)
    if value is not None:
        if not _fits(value, expression.type):
            raise Breach("value-fits-type", f"'{spell(expression.type)}' cannot hold the value")
        _check_address(value, shape, request.symbols)
    if (answer.form == "integral" and not shape.is_integral) or (
        answer.form == "initializer" and not shape.may_initialize
    ):
        raise Breach("strictest-form", f"the expression has an operand that '{answer.form}' bars")
    if answer.form == "folded" and shape.has_barred_operator and not answer.obstacle:
        raise Breach("value-or-obstacle", "an operator that 6.4 forbids is passed over in silence")
    calculator = _Calculator(request.symbols, known)
    try:
        expected = calculator.whole(expression)
    except _NoOpinion:
        return
    except _RunTime as reason:
        if value is not None:
            raise Breach("not-constant", f"the expression {reason}") from None
        return
    _check_required_form(answer, shape)
    if value is None:
        return
    if _plain(value, expression.type) != expected:
        raise Breach("recomputed-value", f"the value should be {_describe(expected)}")
    if answer.overflowed != calculator.overflowed:
        raise Breach("overflow-flag", f"`overflowed` should be {calculator.overflowed}")


def number_of(expression: typed.Expression) -> int | Fraction | None:
    """The value of arithmetic on constants alone, where this checker has an opinion of it."""
    try:
        value = _Calculator({}, {}).whole(expression)
    except (_NoOpinion, _RunTime):
        return None
    return None if isinstance(value, tuple) else value


def _fits(value: Constant, type: Type) -> bool:
    if isinstance(type, FloatType):
        return isinstance(value, FloatValue) and 0 <= value.bits < 2 * FORMATS[type.size].sign_bit
    if isinstance(value, FloatValue) or not isinstance(type, (IntegerType, PointerType)):
        return False
    holder = _holder(type)
    if isinstance(value, IntegerValue):
        return wrap_integer(value.value, holder) == value.value
    return holder.size == POINTER_SIZE


def _holder(type: Type) -> IntegerType:
    return type if isinstance(type, IntegerType) else UNSIGNED_LONG


def _is_static(symbol: SymbolId, symbols: SymbolView) -> bool:
    entry = symbols.get(symbol)
    return entry is not None and (entry.kind == "function" or entry.storage == "static")


def _check_address(value: Constant, shape: _Shape, symbols: SymbolView) -> None:
    if isinstance(value, StringAddress) and value.data not in shape.named:
        raise Breach("static-address", "the expression has no such string")
    if isinstance(value, SymbolAddress) and not (
        value.symbol in shape.named and _is_static(value.symbol, symbols)
    ):
        raise Breach("static-address", f"symbol {value.symbol} is not a static one that it names")


def _check_required_form(answer: ConstevalAnswer, shape: _Shape) -> None:
    """For an expression whose value is known."""
    if shape.is_integral:
        required = "integral"
    elif shape.must_initialize:
        required = "initializer"
    else:
        return
    if answer.form != required:
        raise Breach("strictest-form", f"the form is '{required}', not '{answer.form}'")


def _plain(value: Constant, type: Type) -> _Value | None:
    if isinstance(value, IntegerValue):
        return value.value
    if isinstance(value, FloatValue):
        return _finite(value.bits, type)
    base = value.symbol if isinstance(value, SymbolAddress) else value.data
    return base, wrap_integer(value.offset, LONG)


def _finite(bits: int, type: Type) -> Fraction | None:
    assert isinstance(type, FloatType)
    format = FORMATS[type.size]
    if format.is_nan(bits) or format.is_infinite(bits):
        return None
    return Fraction(*format.to_ratio(bits))


def _describe(value: _Value) -> str:
    if isinstance(value, tuple):
        return f"at offset {value[1]} of {value[0]!r}"
    if isinstance(value, Fraction):
        # A long double may have more decimal digits than `str` will write.
        return f"{value.numerator:#x}/{value.denominator:#x}"
    return str(value)


@final
class _Shape:
    """What 6.4 says of a tree, evaluated or not.

    It is unclear whether an address constant may be chosen by `?:`, or indexed by an arithmetic
    constant that is not integral. So `may_initialize` allows more than `must_initialize` demands.
    """

    def __init__(self, expression: typed.Expression) -> None:
        self.is_integral = True
        self.may_initialize = True
        self.named: set[SymbolId | bytes] = set()
        self.has_pointer = False
        self.has_barred_operator = False
        self.has_choice_or_floating = False
        self._visit(expression)
        is_unclear = self.has_pointer and self.has_choice_or_floating
        self.must_initialize = self.may_initialize and not is_unclear

    def _visit(self, node: typed.Expression) -> None:
        type = node.type
        operands = typed.operands_of(node)
        if isinstance(type, IntegerType) and isinstance(node, typed.Convert) and node.is_cast:
            operands = [one for one in operands if not isinstance(one, typed.FloatConstant)]
        if isinstance(node, (typed.Variable, typed.StringLiteral)):
            self.named.add(node.symbol if isinstance(node, typed.Variable) else node.data)
        elif not isinstance(node, (typed.Dereference, typed.Member)):
            self._judge_value(node, operands)
        for operand in operands:
            self._visit(operand)

    def _judge_value(self, node: typed.Expression, operands: list[typed.Expression]) -> None:
        type = node.type
        if not isinstance(type, IntegerType):
            self.is_integral = False
        if isinstance(type, PointerType):
            self.has_pointer = True
        if isinstance(type, FloatType) or isinstance(node, (typed.Conditional, typed.Logical)):
            self.has_choice_or_floating = True
        if isinstance(node, (typed.Call, typed.Assign, typed.Update, typed.Comma)):
            self.has_barred_operator = True
        if typed.acts(node) or isinstance(node, (typed.Load, typed.Comma)):
            self.is_integral = self.may_initialize = False
        if is_arithmetic(type) and not all(is_arithmetic(operand.type) for operand in operands):
            self.is_integral = self.may_initialize = False


@final
class _Calculator:
    def __init__(self, symbols: SymbolView, known: dict[SymbolId, Constant]) -> None:
        self.symbols = symbols
        self.known = known
        self.overflowed = False

    def whole(self, node: typed.Expression) -> _Value:
        # As an operand, a variable might not matter, as in `x * 0`.
        source = node.source if isinstance(node, typed.Load) else None
        if isinstance(source, typed.Variable) and source.symbol not in self.known:
            raise _RunTime("is a variable")
        return self._value(node)

    def _value(self, node: typed.Expression) -> _Value:
        """Of an lvalue, its address."""
        type = node.type
        if isinstance(node, typed.IntegerConstant):
            return node.value
        if isinstance(node, typed.FloatConstant):
            return _known(_finite(node.bits, type))
        if isinstance(node, typed.Convert):
            return _converted(self._value(node.operand), type)
        if isinstance(node, typed.Arithmetic):
            return self._arithmetic(node)
        if isinstance(node, typed.Unary):
            number = self._number(node.operand)
            if node.operator == "!":
                return int(number == 0)
            return self._result(-number if node.operator == "-" else -number - 1, type)
        if isinstance(node, typed.Compare):
            left = self._number(node.left)
            return int(_OPERATIONS[node.operator](left, self._number(node.right)))
        if isinstance(node, typed.Logical):
            first = self._number(node.left) != 0
            if node.operator == "&&":
                return int(first and self._number(node.right) != 0)
            return int(first or self._number(node.right) != 0)
        if isinstance(node, typed.Conditional):
            return self._value(node.then if self._number(node.condition) else node.otherwise)
        if typed.acts(node):
            raise _RunTime("has a side effect")
        source = node.source if isinstance(node, typed.Load) else None
        if isinstance(source, typed.Variable) and source.symbol in self.known:
            held = _plain(self.known[source.symbol], type)
            if held is not None:
                return held
        return self._address(node)

    def _address(self, node: typed.Expression) -> _Value:
        if isinstance(node, typed.Variable) and _is_static(node.symbol, self.symbols):
            return node.symbol, 0
        if isinstance(node, typed.StringLiteral):
            return node.data, 0
        if isinstance(node, (typed.AddressOf, typed.Dereference)):
            return self._value(typed.operands_of(node)[0])
        if isinstance(node, typed.Member):
            start, distance = self._value(node.base), node.offset
        elif isinstance(node, typed.PointerAdd):
            start, distance = self._value(node.pointer), int(self._number(node.index)) * node.scale
        else:
            raise _NoOpinion
        if isinstance(start, tuple):
            return start[0], wrap_integer(start[1] + distance, LONG)
        return wrap_integer(int(start) + distance, UNSIGNED_LONG)

    def _number(self, node: typed.Expression) -> int | Fraction:
        value = self._value(node)
        if isinstance(value, tuple):
            raise _NoOpinion
        return value

    def _arithmetic(self, node: typed.Arithmetic) -> _Value:
        left, right, type = self._number(node.left), self._number(node.right), node.type
        if node.operator in ("<<", ">>"):
            if not 0 <= right < _holder(type).size * 8:
                raise _NoOpinion
            return _converted(_OPERATIONS[node.operator](left, right), type)
        if node.operator not in ("/", "%"):
            return self._result(_OPERATIONS[node.operator](left, right), type)
        if right == 0:
            raise _NoOpinion if isinstance(type, FloatType) else _RunTime("divides by zero")
        ratio = Fraction(left) / right
        if isinstance(type, FloatType):
            return _converted(ratio, type)
        quotient = self._result(int(ratio), type)
        return quotient if node.operator == "/" else int(left - int(ratio) * right)

    def _result(self, exact: int | Fraction, type: Type) -> _Value:
        result = _converted(exact, type)
        if isinstance(type, IntegerType) and type.is_signed and result != exact:
            self.overflowed = True
        return result


def _known(value: Fraction | None) -> Fraction:
    if value is None:
        raise _NoOpinion
    return value


def _converted(value: _Value, type: Type) -> _Value:
    if isinstance(type, FloatType) and not isinstance(value, tuple):
        bits = FORMATS[type.size].from_ratio(value.numerator, value.denominator)
        return _known(_finite(bits, type))
    if not isinstance(type, (IntegerType, PointerType)):
        raise _NoOpinion
    if is_bool(type):
        return int(value != 0)
    holder = _holder(type)
    if isinstance(value, tuple):
        if holder.size < POINTER_SIZE:
            raise _NoOpinion
        return value
    wrapped = wrap_integer(int(value), holder)
    if isinstance(value, Fraction) and wrapped != int(value):
        raise _NoOpinion
    return wrapped
