"""One walk gives an expression's value, and the strictest form of 6.4 that it has.

The form starts as "integral", and each construct that a form forbids relaxes it. An operand that
`&&`, `||` or `?:` passes over is walked too: it may divide by zero or overflow, but it counts for
the form, and if it is not constant at all the whole is merely "folded".
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts import typed
from c89.contracts.consteval import (
    Constant,
    ConstevalAnswer,
    FloatValue,
    Form,
    IntegerValue,
    KnownObject,
    StringAddress,
    SymbolAddress,
)
from c89.contracts.floats import Format
from c89.contracts.symbol_table import SymbolId, SymbolView
from c89.contracts.type_rules import is_bool, is_scalar, wrap_integer
from c89.contracts.types import LONG, POINTER_SIZE, FloatType, IntegerType, PointerType, Type
from c89.core.kit import float_arithmetic
from c89.plugins.consteval_std.constants import (
    NotConstant,
    character_at,
    combine_addresses,
    combine_floats,
    difference,
    displace,
    format_of,
    holds,
    integer_type_of,
    is_true,
    number_in,
    quotient,
)

_INTEGRAL: Final = 0
_INITIALIZER: Final = 1
_FOLDED: Final = 2
_FORMS: Final[list[Form]] = ["integral", "initializer", "folded"]


def evaluate(
    expression: typed.Expression, symbols: SymbolView, known: list[KnownObject] | None
) -> ConstevalAnswer:
    if isinstance(expression, typed.IntegerConstant):
        return ConstevalAnswer("integral", IntegerValue(expression.value))
    evaluator = _Evaluator(symbols, {one.symbol: one.value for one in known or []})
    try:
        value = evaluator.value(expression)
    except NotConstant as failure:
        return ConstevalAnswer("none", None, False, failure.obstacle)
    fault = evaluator.broken_constraint(expression) if evaluator.form == _FOLDED else ""
    return ConstevalAnswer(_FORMS[evaluator.form], value, evaluator.overflowed, fault)


@final
class _Evaluator:
    def __init__(self, symbols: SymbolView, known: dict[SymbolId, Constant]) -> None:
        self.symbols = symbols
        self.known = known
        self.form = _INTEGRAL
        self.overflowed = False
        self.is_evaluated = True
        self.shifts_too_far = False

    def value(self, node: typed.Expression) -> Constant:
        if isinstance(node, typed.IntegerConstant):
            return IntegerValue(node.value)
        if isinstance(node, typed.Arithmetic):
            return self._arithmetic(node)
        if isinstance(node, typed.Convert):
            return self._convert(node)
        if isinstance(node, typed.AddressOf):
            self._relax(_INITIALIZER)
            return self._address(node.operand)
        if isinstance(node, typed.FloatConstant):
            self._relax(_INITIALIZER)
            return FloatValue(node.bits)
        if isinstance(node, typed.Unary):
            return self._unary(node)
        if isinstance(node, typed.Compare):
            left = self._inspected(node.left)
            right = self._inspected(node.right)
            return IntegerValue(int(holds(node.operator, left, right, node.left.type)))
        if isinstance(node, typed.Logical):
            return IntegerValue(int(self._logical(node)))
        if isinstance(node, typed.Conditional):
            is_first = self._truth(node.condition)
            self._pass_over(node.otherwise if is_first else node.then)
            return self.value(node.then if is_first else node.otherwise)
        if isinstance(node, typed.PointerAdd):
            pointer = self.value(node.pointer)
            return displace(pointer, number_in(self.value(node.index)) * node.scale)
        if isinstance(node, typed.PointerDifference):
            distance = difference(self._inspected(node.left), self._inspected(node.right))
            return IntegerValue(quotient(wrap_integer(distance, LONG), node.scale))
        if isinstance(node, typed.Load):
            source = node.source
            if isinstance(source, typed.Dereference):
                return character_at(self._inspected(source.pointer), node.type)
            if isinstance(source, typed.Variable) and source.symbol in self.known:
                self._relax(_FOLDED)
                return self.known[source.symbol]
        raise NotConstant(self._obstacle(node))

    def broken_constraint(self, whole: typed.Expression) -> str:
        """What 6.4 forbids in an expression that has a value all the same, or ""."""
        for node in typed.nodes_in(whole):
            if typed.acts(node) or isinstance(node, typed.Comma):
                return self._obstacle(node)
        return "it shifts by the width of its type or more" if self.shifts_too_far else ""

    def _relax(self, form: int) -> None:
        if form > self.form:
            self.form = form

    def _inspected(self, node: typed.Expression) -> Constant:
        """An operand from which a number is made. No form of 6.4 lets that be a pointer."""
        if isinstance(node.type, PointerType):
            self._relax(_FOLDED)
        return self.value(node)

    def _truth(self, node: typed.Expression) -> bool:
        return is_true(self._inspected(node), node.type)

    def _pass_over(self, node: typed.Expression) -> None:
        was_evaluated = self.is_evaluated
        self.is_evaluated = False
        try:
            self.value(node)
        except NotConstant:
            self._relax(_FOLDED)
        self.is_evaluated = was_evaluated

    def _logical(self, node: typed.Logical) -> bool:
        left = self._truth(node.left)
        if left == (node.operator == "&&"):
            return self._truth(node.right)
        if isinstance(node.right.type, PointerType):
            self._relax(_FOLDED)
        self._pass_over(node.right)
        return left

    def _address(self, node: typed.Expression) -> Constant:
        if isinstance(node, typed.Variable):
            symbol = self.symbols[node.symbol]
            if symbol.kind != "function" and symbol.storage != "static":
                raise NotConstant(f"'{symbol.name}' does not have static storage duration")
            return SymbolAddress(node.symbol, 0)
        if isinstance(node, typed.StringLiteral):
            return StringAddress(node.data, 0)
        if isinstance(node, typed.Member):
            return displace(self._address(node.base), node.offset)
        if isinstance(node, typed.Dereference):
            return self.value(node.pointer)
        raise NotConstant(self._obstacle(node))

    def _unary(self, node: typed.Unary) -> Constant:
        if node.operator == "!":
            return IntegerValue(int(not self._truth(node.operand)))
        operand = self.value(node.operand)
        if isinstance(operand, FloatValue):
            return FloatValue(float_arithmetic.negate(format_of(node.type), operand.bits))
        number = number_in(operand)
        return self._fit(-number if node.operator == "-" else ~number, integer_type_of(node.type))

    def _arithmetic(self, node: typed.Arithmetic) -> Constant:
        left = self.value(node.left)
        right = self.value(node.right)
        if isinstance(left, IntegerValue) and isinstance(right, IntegerValue):
            type = integer_type_of(node.type)
            return self._fit(self._combine(node.operator, left.value, right.value, type), type)
        if isinstance(left, FloatValue) and isinstance(right, FloatValue):
            format = format_of(node.type)
            return FloatValue(combine_floats(node.operator, format, left.bits, right.bits))
        return combine_addresses(node.operator, left, right, node.type)

    def _combine(self, operator: str, left: int, right: int, type: IntegerType) -> int:
        """The result as a mathematical integer, which may not fit `type`."""
        if operator == "+":
            return left + right
        if operator == "-":
            return left - right
        if operator == "*":
            return left * right
        if operator == "|":
            return left | right
        if operator == "&":
            return left & right
        if operator == "^":
            return left ^ right
        if operator in ("<<", ">>"):
            return self._shift(operator, left, right, type)
        if right == 0:
            return self._undefined("it divides by zero")
        whole = quotient(left, right)
        # A remainder overflows where its quotient does (6.3.5).
        self._fit(whole, type)
        return whole if operator == "/" else left - whole * right

    def _shift(self, operator: str, left: int, count: int, type: IntegerType) -> int:
        """C90 defines `<<` on the bits (6.3.7), so that it never overflows."""
        if count < 0:
            return self._undefined("it shifts by a negative count")
        if count >= type.size * 8:
            count = type.size * 8
            if self.is_evaluated:
                self.shifts_too_far = True
                self._relax(_FOLDED)
        return left >> count if operator == ">>" else wrap_integer(left << count, type)

    def _undefined(self, obstacle: str) -> int:
        if self.is_evaluated:
            raise NotConstant(obstacle)
        return 0

    def _fit(self, number: int, type: IntegerType) -> Constant:
        wrapped = wrap_integer(number, type)
        if wrapped != number and type.is_signed and self.is_evaluated:
            self.overflowed = True
        return IntegerValue(wrapped)

    def _convert(self, node: typed.Convert) -> Constant:
        type = node.type
        source = node.operand
        if isinstance(type, IntegerType):
            operand: Constant
            if node.is_cast and isinstance(source, typed.FloatConstant):
                operand = FloatValue(source.bits)
            else:
                operand = self._inspected(source)
            if is_bool(type):
                return IntegerValue(int(is_true(operand, source.type)))
            if isinstance(operand, FloatValue):
                return self._truncate(format_of(source.type), operand.bits, type)
            if isinstance(operand, IntegerValue):
                return IntegerValue(wrap_integer(operand.value, type))
            if type.size < POINTER_SIZE:
                raise NotConstant("it cuts an address short")
            return operand
        if not is_scalar(type):
            raise NotConstant("it has no value")
        self._relax(_INITIALIZER)
        operand = self.value(source)
        if isinstance(type, FloatType):
            return _to_floating(operand, source.type, format_of(type))
        return displace(operand, 0)

    def _truncate(self, format: Format, bits: int, type: IntegerType) -> Constant:
        """As in gcc, a value out of range saturates, and a NaN gives 0."""
        span = 1 << type.size * 8
        lowest = -span // 2 if type.is_signed else 0
        highest = lowest + span - 1
        number = float_arithmetic.to_integer(format, bits)
        if number is not None and lowest <= number <= highest:
            return IntegerValue(number)
        if self.is_evaluated:
            self.overflowed = True
        if format.is_nan(bits):
            return IntegerValue(0)
        return IntegerValue(lowest if format.is_negative(bits) else highest)

    def _obstacle(self, node: typed.Expression) -> str:
        if isinstance(node, typed.Load):
            source = node.source
            name = self.symbols[source.symbol].name if isinstance(source, typed.Variable) else ""
            return f"it reads the value of '{name}'" if name else "it reads the value of an object"
        if isinstance(node, (typed.Call, typed.Alloca)):
            return "it calls a function"
        if isinstance(node, typed.CompoundLiteral):
            return "it has a compound literal of automatic storage duration"
        if isinstance(node, typed.StatementExpression):
            return "it has a statement expression"
        if isinstance(node, typed.Comma):
            return "it has a comma operator"
        return "it changes an object"


def _to_floating(operand: Constant, source: Type, format: Format) -> Constant:
    if isinstance(operand, FloatValue):
        return FloatValue(float_arithmetic.convert(format_of(source), format, operand.bits))
    return FloatValue(float_arithmetic.from_integer(format, number_in(operand)))
