"""Lowers expressions, in one of four ways: for a value, an address, a jump, or effects alone."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from c89.contracts.ir import NO_VALUE, Access
from c89.contracts.symbol_table import SymbolId
from c89.contracts.type_rules import is_bool
from c89.contracts.typed import (
    AddressOf,
    Alloca,
    Arithmetic,
    Assign,
    Call,
    Comma,
    Compare,
    CompoundLiteral,
    Conditional,
    Convert,
    Dereference,
    Expression,
    FloatConstant,
    IntegerConstant,
    Load,
    Logical,
    Member,
    PointerAdd,
    PointerDifference,
    StatementExpression,
    StringLiteral,
    Unary,
    Update,
    VaArg,
    VaCopy,
    Variable,
    VaStart,
    whole_of,
)
from c89.contracts.types import (
    LONG,
    PointerType,
    RecordType,
    VoidType,
)
from c89.plugins.irgen_std import arithmetic, bit_fields, calls
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.context import Context
from c89.plugins.irgen_std.conversions import convert, convert_for_store, extend
from c89.plugins.irgen_std.evaluator import Evaluator
from c89.plugins.irgen_std.initializers import initialize
from c89.plugins.irgen_std.queries import bits_of, keeps_truth
from c89.plugins.irgen_std.scalars import value_type

_VA_LIST: Final = Access("bytes", 24, 8)


@final
class ExpressionLowering(Evaluator):
    """`locals` has the address of each automatic object. Only `branch` and `discard` may be called
    when the builder is not live, and an expression that finds it live leaves it so.

    `run_statements` lowers a statement expression, and gives its value if that is wanted.
    """

    def __init__(self, builder: Builder, context: Context) -> None:
        super().__init__(builder, context)
        self.locals: dict[SymbolId, int] = {}
        self.run_statements: Callable[[StatementExpression, bool], int] | None = None

    def value(self, node: Expression) -> int:
        builder = self.builder
        if isinstance(node, Load):
            return self._load(node)
        if isinstance(node, IntegerConstant):
            return builder.integer(value_type(node.type), node.value)
        if isinstance(node, Convert):
            if is_bool(node.type):
                return self._truth(node.operand)
            operand = self.value(node.operand)
            return convert(builder, operand, node.operand.type, node.type)
        if isinstance(node, Arithmetic):
            left = self.value(node.left)
            right = self.value(node.right)
            builder.position = node.position
            return arithmetic.arithmetic(builder, node.operator, node.type, left, right)
        if isinstance(node, (AddressOf, PointerAdd)):
            return self._pointer(node, 0)
        if isinstance(node, Compare):
            left = self.value(node.left)
            right = self.value(node.right)
            builder.position = node.position
            return arithmetic.compare(builder, node.operator, node.left.type, left, right)
        if isinstance(node, Call):
            return extend(builder, calls.call(self, node), node.type)
        return self._rarer_value(node)

    def _rarer_value(self, node: Expression) -> int:
        if isinstance(node, Update):
            return self._update(node, is_wanted=True)
        if isinstance(node, Assign):
            return self._assign(node, is_wanted=True)
        if isinstance(node, Unary):
            return self._unary(node)
        if isinstance(node, FloatConstant):
            return self.builder.constants.get(value_type(node.type), "float", node.bits)
        if isinstance(node, Conditional):
            return self._conditional(node)
        if isinstance(node, Logical):
            return self._logical(node)
        if isinstance(node, PointerDifference):
            return self._pointer_difference(node)
        if isinstance(node, Comma):
            self.discard(node.left)
            return self.value(node.right)
        if isinstance(node, StatementExpression):
            return self._statements(node, is_wanted=True)
        if isinstance(node, Alloca):
            size = self.value(node.size)
            self.builder.position = node.position
            return self.builder.compute("alloca", "ptr", [size])
        assert isinstance(node, VaArg), f"{type(node).__name__} is not a value"
        return calls.next_argument(self, node)

    def _statements(self, node: StatementExpression, is_wanted: bool) -> int:
        assert self.run_statements is not None
        return self.run_statements(node, is_wanted)

    def discard(self, node: Expression) -> None:
        """Evaluate `node` for its effects."""
        builder = self.builder
        if not builder.is_live:
            return
        if isinstance(node, Assign):
            self._assign(node, is_wanted=False)
        elif isinstance(node, Call):
            calls.call(self, node)
        elif isinstance(node, Update):
            self._update(node, is_wanted=False)
        elif isinstance(node, Convert):
            self.discard(node.operand)
        elif isinstance(node, Comma):
            self.discard(node.left)
            self.discard(node.right)
        elif isinstance(node, Conditional):
            self._discard_either(node.condition, node.then, node.otherwise)
        elif isinstance(node, Logical):
            if node.operator == "&&":
                self._discard_either(node.left, node.right, None)
            else:
                self._discard_either(node.left, None, node.right)
        elif isinstance(node, VaStart):
            builder.write("va_start", [self.value(node.cursor)])
        elif isinstance(node, VaCopy):
            cursors = [self.value(node.destination), self.value(node.source)]
            builder.write("copy_memory", cursors, _VA_LIST)
        elif isinstance(node, Load) and (
            isinstance(node.type, VoidType) or not self.types.is_volatile(node.source.type)
        ):
            self.discard(node.source)
        elif isinstance(node, Dereference):
            self.discard(node.pointer)
        elif isinstance(node, Member):
            self.discard(node.base)
        elif isinstance(node, StatementExpression):
            self._statements(node, is_wanted=False)
        elif isinstance(node, CompoundLiteral):
            self._address(node, 0)
        elif not isinstance(node, (Variable, StringLiteral)):
            self.value(node)

    def branch(self, node: Expression, if_true: int, if_false: int) -> None:
        """Go to one of two labels, as the scalar `node` is or is not zero."""
        builder = self.builder
        if not builder.is_live:
            return
        if isinstance(node, Logical):
            right = builder.label()
            if node.operator == "&&":
                self.branch(node.left, right, if_false)
            else:
                self.branch(node.left, if_true, right)
            builder.place(right)
            self.branch(node.right, if_true, if_false)
        elif isinstance(node, Unary) and node.operator == "!":
            self.branch(node.operand, if_false, if_true)
        elif isinstance(node, Comma):
            self.discard(node.left)
            self.branch(node.right, if_true, if_false)
        elif isinstance(node, Conditional):
            then = builder.label()
            otherwise = builder.label()
            self.branch(node.condition, then, otherwise)
            builder.place(then)
            self.branch(node.then, if_true, if_false)
            builder.place(otherwise)
            self.branch(node.otherwise, if_true, if_false)
        elif isinstance(node, Convert) and keeps_truth(node):
            self.branch(node.operand, if_true, if_false)
        else:
            builder.position = node.position
            condition = self.value(node) if value_type(node.type) == "i32" else self._truth(node)
            builder.position = node.position
            builder.branch(condition, if_true, if_false)

    # Objects

    def _address(self, node: Expression, displacement: int) -> int:
        """The address of what `node` designates, plus a number of bytes."""
        builder = self.builder
        if isinstance(node, Variable):
            base = self.locals.get(node.symbol, NO_VALUE)
            if base == NO_VALUE:
                base = builder.constants.get("ptr", "global", 0, self.context.name_of(node.symbol))
        elif isinstance(node, Member):
            return self._address(node.base, displacement + node.offset)
        elif isinstance(node, Dereference):
            return self._pointer(node.pointer, displacement)
        elif isinstance(node, StringLiteral):
            base = builder.constants.get("ptr", "global", 0, self.context.string(node.data))
        elif isinstance(node, CompoundLiteral):
            base = self.locals[node.symbol]
            builder.position = node.position
            initialize(self, base, node.initializer)
        else:
            base = self.value(node)
        return arithmetic.displace(builder, base, displacement)

    def _pointer(self, node: Expression, displacement: int) -> int:
        """The value of a pointer, plus a number of bytes."""
        builder = self.builder
        if isinstance(node, AddressOf):
            return self._address(node.operand, displacement)
        if isinstance(node, PointerAdd):
            index = self.value(node.index)
            number = builder.number_of(index)
            if number is not None:
                return self._pointer(node.pointer, displacement + number * node.scale)
            base = self.value(node.pointer)
            builder.position = node.position
            pointer = arithmetic.add_to_pointer(builder, base, index, node.scale)
        elif isinstance(node, Convert) and isinstance(node.operand.type, PointerType):
            return self._pointer(node.operand, displacement)
        else:
            pointer = self.value(node)
        return arithmetic.displace(builder, pointer, displacement)

    def _load(self, node: Load) -> int:
        """A variable has no line of its own, or a debugger would jump about in a long statement."""
        source = node.source
        address = self._address(source, 0)
        if not isinstance(whole_of(source), Variable):
            self.builder.position = node.position
        return self.memory.read(source, address)

    def _assign(self, node: Assign, is_wanted: bool) -> int:
        builder = self.builder
        target = node.target
        source = node.value
        if isinstance(target.type, RecordType):
            address = self._address(target, 0)
            value = self.value(source)
            builder.position = node.position
            return self.memory.assign_record(target, address, value)
        if isinstance(source, Convert) and not is_wanted:
            operand = self.value(source.operand)
            value = convert_for_store(builder, operand, source.operand.type, source.type)
        else:
            value = self.value(source)
        address = self._address(target, 0)
        builder.position = node.position
        bit_fields.store(builder, address, self.memory.access(target), bits_of(target), value)
        return self.memory.as_stored(target, value) if is_wanted else NO_VALUE

    def _update(self, node: Update, is_wanted: bool) -> int:
        builder = self.builder
        target = node.target
        computed_in = node.computed_in
        bits = bits_of(target)
        operand = self.value(node.value)
        address = self._address(target, 0)
        builder.position = node.position
        access = self.memory.access(target)
        old = bit_fields.load(builder, address, access, bits, target.type)
        if isinstance(computed_in, PointerType):
            new = arithmetic.add_to_pointer(builder, old, operand, node.scale)
        else:
            is_full_width = bits is None and access.size >= self.types.size(computed_in)
            left = convert(builder, old, target.type, computed_in)
            new = arithmetic.arithmetic(
                builder, node.operator, computed_in, left, operand, is_full_width
            )
        if is_wanted and not node.yields_old_value:
            new = convert(builder, new, computed_in, target.type)
            bit_fields.store(builder, address, access, bits, new)
            return self.memory.as_stored(target, new)
        new = convert_for_store(builder, new, computed_in, target.type)
        bit_fields.store(builder, address, access, bits, new)
        return old

    # Operators

    def _unary(self, node: Unary) -> int:
        builder = self.builder
        operand = self.value(node.operand)
        builder.position = node.position
        if node.operator == "!":
            return arithmetic.compare_with_zero(builder, "==", node.operand.type, operand)
        if node.operator == "-":
            return arithmetic.negate(builder, node.type, operand)
        return arithmetic.complement(builder, node.type, operand)

    def _pointer_difference(self, node: PointerDifference) -> int:
        builder = self.builder
        left = convert(builder, self.value(node.left), node.left.type, LONG)
        right = convert(builder, self.value(node.right), node.right.type, LONG)
        builder.position = node.position
        distance = arithmetic.integer_op(builder, "sub", "i64", left, right)
        return arithmetic.divide_exactly(builder, distance, node.scale)

    def _truth(self, node: Expression) -> int:
        """1 if the scalar `node` is not zero, and otherwise 0."""
        value = self.value(node)
        if (
            is_bool(node.type)
            or isinstance(node, (Compare, Logical))
            or (isinstance(node, Unary) and node.operator == "!")
        ):
            return value
        return arithmetic.compare_with_zero(self.builder, "!=", node.type, value)

    def _logical(self, node: Logical) -> int:
        builder = self.builder
        right = builder.label()
        settled = builder.label()
        end = builder.label()
        incoming: dict[int, int] = {}
        is_or = node.operator == "||"
        self.branch(node.left, settled if is_or else right, right if is_or else settled)
        builder.place(right)
        if builder.is_live:
            builder.position = node.right.position
            builder.jump_with(end, self._truth(node.right), incoming)
        builder.place(settled)
        if builder.is_live:
            builder.jump_with(end, builder.integer("i32", int(is_or)), incoming)
        return builder.join(end, "i32", incoming)

    def _conditional(self, node: Conditional) -> int:
        builder = self.builder
        then = builder.label()
        otherwise = builder.label()
        end = builder.label()
        incoming: dict[int, int] = {}
        self.branch(node.condition, then, otherwise)
        builder.place(then)
        if builder.is_live:
            builder.jump_with(end, self.value(node.then), incoming)
        builder.place(otherwise)
        if builder.is_live:
            builder.jump_with(end, self.value(node.otherwise), incoming)
        return builder.join(end, value_type(node.type), incoming)

    def _discard_either(
        self, condition: Expression, then: Expression | None, otherwise: Expression | None
    ) -> None:
        builder = self.builder
        if_true = builder.label()
        if_false = builder.label()
        end = builder.label()
        self.branch(condition, if_true, if_false)
        builder.place(if_true)
        if then is not None:
            self.discard(then)
        builder.jump(end)
        builder.place(if_false)
        if otherwise is not None:
            self.discard(otherwise)
        builder.place(end)
