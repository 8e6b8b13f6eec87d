"""Lowers expressions, in one of four ways: for a value, an address, a jump, or effects alone.

The value of a struct or union is the address of memory that holds it. That may be the very object
that was read, so it is copied if anything could change the object before the value is used.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Access, Passed, Signature
from c89.contracts.ir_ops import Op
from c89.contracts.symbol_table import SymbolId
from c89.contracts.typed import (
    AddressOf,
    Arithmetic,
    Assign,
    Call,
    Comma,
    Compare,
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
    StringLiteral,
    Unary,
    Update,
    VaArg,
    VaCopy,
    Variable,
    VaStart,
)
from c89.contracts.types import (
    LONG,
    VOLATILE,
    FunctionType,
    PointerType,
    RecordType,
    Type,
    VoidType,
)
from c89.plugins.irgen_std import arithmetic, bit_fields
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.context import Context
from c89.plugins.irgen_std.conversions import convert, convert_for_store, extend
from c89.plugins.irgen_std.queries import bits_of, may_alias_anything, may_write_memory
from c89.plugins.irgen_std.type_lowering import value_type

_RETURNS_TWICE: Final = frozenset(
    "setjmp _setjmp __setjmp sigsetjmp _sigsetjmp __sigsetjmp vfork getcontext savectx".split()
)
_VA_LIST: Final = Access("bytes", 24, 8)


@final
class ExpressionLowering:
    """`locals` has the address of each automatic object. Only `branch` and `discard` may be called
    when the builder is not live.
    """

    def __init__(self, builder: Builder, context: Context) -> None:
        self.builder = builder
        self.context = context
        self.types = context.types
        self.locals: dict[SymbolId, int] = {}

    def value(self, node: Expression) -> int:
        builder = self.builder
        if isinstance(node, Load):
            return self._load(node)
        if isinstance(node, IntegerConstant):
            return builder.integer(value_type(node.type), node.value)
        if isinstance(node, Convert):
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
            return extend(builder, self._call(node), node.type)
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
        assert isinstance(node, VaArg), f"{type(node).__name__} is not a value"
        signature = Signature([], self.types.passed(node.type))
        return self._invoke("va_arg", node, [self.value(node.cursor)], signature)

    def discard(self, node: Expression) -> None:
        """Evaluate `node` for its effects."""
        builder = self.builder
        if not builder.is_live:
            return
        if isinstance(node, Assign):
            self._assign(node, is_wanted=False)
        elif isinstance(node, Call):
            self._call(node)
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
        else:
            condition = self.value(node) if value_type(node.type) == "i32" else self._truth(node)
            builder.branch(condition, if_true, if_false)

    def temporary(self, type: Type) -> int:
        return self.builder.stack_object(self.types.size(type), self.types.alignment(type))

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

    def _access(self, designator: Expression) -> Access:
        type = designator.type
        may_alias = self.types.uses_alias_tags and may_alias_anything(designator)
        return self.types.scalar_access(type, type.qualifiers & VOLATILE != 0, may_alias)

    def _read(self, designator: Expression, address: int, access: Access) -> int:
        value = self.builder.load(value_type(designator.type), address, access)
        bits = bits_of(designator)
        if bits is None:
            return value
        return bit_fields.extract(self.builder, value, designator.type, bits.offset, bits.width)

    def _load(self, node: Load) -> int:
        source = node.source
        address = self._address(source, 0)
        self.builder.position = node.position
        if not isinstance(source.type, RecordType):
            return self._read(source, address, self._access(source))
        if self.types.is_volatile(source.type):
            return self._snapshot(address, source.type)
        return address

    def _snapshot(self, address: int, type: Type) -> int:
        copy = self.temporary(type)
        self._copy(copy, address, type)
        return copy

    def _copy(self, destination: int, source: int, type: Type) -> None:
        access = self.types.block_access(type, self.types.is_volatile(type))
        self.builder.write("copy_memory", [destination, source], access)

    def _as_stored(self, target: Expression, value: int) -> int:
        """What `target` holds once `value` is stored in it."""
        bits = bits_of(target)
        if bits is None:
            return value
        return bit_fields.extract(self.builder, value, target.type, 0, bits.width)

    def _assign(self, node: Assign, is_wanted: bool) -> int:
        builder = self.builder
        target = node.target
        source = node.value
        if isinstance(target.type, RecordType):
            address = self._address(target, 0)
            value = self.value(source)
            builder.position = node.position
            self._copy(address, value, target.type)
            return value if self.types.is_volatile(target.type) else address
        if isinstance(source, Convert) and not is_wanted:
            operand = self.value(source.operand)
            value = convert_for_store(builder, operand, source.operand.type, source.type)
        else:
            value = self.value(source)
        address = self._address(target, 0)
        builder.position = node.position
        bit_fields.store(builder, address, self._access(target), bits_of(target), value)
        return self._as_stored(target, value) if is_wanted else NO_VALUE

    def _update(self, node: Update, is_wanted: bool) -> int:
        builder = self.builder
        target = node.target
        computed_in = node.computed_in
        bits = bits_of(target)
        operand = self.value(node.value)
        address = self._address(target, 0)
        builder.position = node.position
        access = self._access(target)
        old = self._read(target, address, access)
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
            return self._as_stored(target, new)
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
        if isinstance(node, (Compare, Logical)) or (
            isinstance(node, Unary) and node.operator == "!"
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

    # Calls

    def _call(self, node: Call) -> int:
        """The result as it arrives, with a narrow integer not yet extended."""
        function = self.builder.function
        callee = self._callee(node.callee)
        constant = function.constants.get(callee)
        if constant is not None and constant.symbol in _RETURNS_TWICE:
            function.calls_setjmp = True
        pointer_type = node.callee.type
        assert isinstance(pointer_type, PointerType)
        type = pointer_type.target
        assert isinstance(type, FunctionType)
        fixed_count: int | None = None
        if type.is_variadic:
            fixed_count = len(type.parameters)
        elif not type.has_prototype:
            fixed_count = len(node.arguments)
        parameters: list[Passed] = [self.types.passed(one.type) for one in node.arguments]
        signature = Signature(parameters, self.types.result(node.type), fixed_count)
        return self._invoke("call", node, [callee, *self._arguments(node.arguments)], signature)

    def _callee(self, node: Expression) -> int:
        function = node.operand if isinstance(node, AddressOf) else None
        if not isinstance(function, Variable):
            return self.value(node)
        return self.builder.constants.get("ptr", "global", 0, self.context.body_of(function.symbol))

    def _arguments(self, arguments: list[Expression]) -> list[int]:
        """Evaluate from right to left, as gcc does."""
        values = [NO_VALUE] * len(arguments)
        first_writer = -1
        for index in range(len(arguments) - 1, -1, -1):
            argument = arguments[index]
            values[index] = self.value(argument)
            if isinstance(argument.type, RecordType) and not isinstance(argument, (Call, VaArg)):
                if first_writer < 0:
                    first_writer = _first_writer(arguments, index)
                if first_writer < index:
                    values[index] = self._snapshot(values[index], argument.type)
        return values

    def _invoke(self, op: Op, node: Expression, arguments: list[int], signature: Signature) -> int:
        self.builder.position = node.position
        if not isinstance(node.type, RecordType):
            return self.builder.call(op, arguments, signature)
        result = self.temporary(node.type)
        arguments.insert(1, result)
        self.builder.call(op, arguments, signature)
        return result


def _first_writer(arguments: list[Expression], limit: int) -> int:
    """The index of the first argument that may write memory, or `limit` if none before it does."""
    for index in range(limit):
        if may_write_memory(arguments[index]):
            return index
    return limit
