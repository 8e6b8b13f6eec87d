"""Typed expressions: every conversion is explicit, and every operator has one meaning.

Variable, StringLiteral, CompoundLiteral and Dereference designate an object or a function, and so
does a Member of such a thing. They are read only through Load, and their types keep their
qualifiers. Every other expression is a value of unqualified type, never an array or a function.
"""

from __future__ import annotations

from typing import Literal, final

from c89.contracts.base import Node, Wide
from c89.contracts.symbol_table import SymbolId
from c89.contracts.types import Bits, Type

ArithmeticOperator = Literal["+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"]
CompareOperator = Literal["==", "!=", "<", "<=", ">", ">="]


class Expression(Node):
    """Any typed expression."""

    def __init__(self, type: Type, position: int) -> None:
        self.type = type
        self.position = position


@final
class IntegerConstant(Expression):
    """A value within the range of its integer type."""

    def __init__(self, type: Type, position: int, value: Wide) -> None:
        super().__init__(type, position)
        self.value = value


@final
class FloatConstant(Expression):
    """The bits of the value in its type's format: see `floats`."""

    def __init__(self, type: Type, position: int, bits: Wide) -> None:
        super().__init__(type, position)
        self.bits = bits


@final
class StringLiteral(Expression):
    """An unnamed array. `data` is all of its bytes, terminator included."""

    def __init__(self, type: Type, position: int, data: bytes) -> None:
        super().__init__(type, position)
        self.data = data


@final
class Variable(Expression):
    """A named object or function."""

    def __init__(self, type: Type, position: int, symbol: SymbolId) -> None:
        super().__init__(type, position)
        self.symbol = symbol


@final
class Dereference(Expression):
    """`*pointer`."""

    def __init__(self, type: Type, position: int, pointer: Expression) -> None:
        super().__init__(type, position)
        self.pointer = pointer


@final
class Member(Expression):
    """The part of a struct or union at `offset`. `base` designates it, or is its value.

    Either way the member is read through Load, or through AddressOf if it is an array. `alignment`
    is the member's own, or 0 if that is its type's.
    """

    def __init__(
        self,
        type: Type,
        position: int,
        base: Expression,
        offset: int,
        bits: Bits | None,
        alignment: int = 0,
    ) -> None:
        super().__init__(type, position)
        self.base = base
        self.offset = offset
        self.bits = bits
        self.alignment = alignment


@final
class Load(Expression):
    """The value stored in an object."""

    def __init__(self, type: Type, position: int, source: Expression) -> None:
        super().__init__(type, position)
        self.source = source


@final
class AddressOf(Expression):
    """`&operand`, and also the decay of an array or a function to a pointer."""

    def __init__(self, type: Type, position: int, operand: Expression) -> None:
        super().__init__(type, position)
        self.operand = operand


@final
class Convert(Expression):
    """A scalar converted to another scalar type, or any value to void."""

    def __init__(self, type: Type, position: int, operand: Expression, is_cast: bool) -> None:
        super().__init__(type, position)
        self.operand = operand
        self.is_cast = is_cast


@final
class Unary(Expression):
    """`-` and `~` have an operand of their own promoted type. `!` turns any scalar to int."""

    def __init__(
        self, type: Type, position: int, operator: Literal["-", "~", "!"], operand: Expression
    ) -> None:
        super().__init__(type, position)
        self.operator = operator
        self.operand = operand


@final
class Arithmetic(Expression):
    """Both operands have the result's promoted type, but a shift count has any promoted type."""

    def __init__(
        self,
        type: Type,
        position: int,
        operator: ArithmeticOperator,
        left: Expression,
        right: Expression,
    ) -> None:
        super().__init__(type, position)
        self.operator = operator
        self.left = left
        self.right = right


@final
class Compare(Expression):
    """Two pointers, or two values of one promoted arithmetic type. The result is int."""

    def __init__(
        self,
        type: Type,
        position: int,
        operator: CompareOperator,
        left: Expression,
        right: Expression,
    ) -> None:
        super().__init__(type, position)
        self.operator = operator
        self.left = left
        self.right = right


@final
class Logical(Expression):
    """Two scalars of any types. The result is int."""

    def __init__(
        self,
        type: Type,
        position: int,
        operator: Literal["&&", "||"],
        left: Expression,
        right: Expression,
    ) -> None:
        super().__init__(type, position)
        self.operator = operator
        self.left = left
        self.right = right


@final
class PointerAdd(Expression):
    """`pointer` moved by `index`, a long, times `scale` bytes. To subtract, `scale` is negative."""

    def __init__(
        self, type: Type, position: int, pointer: Expression, index: Expression, scale: int
    ) -> None:
        super().__init__(type, position)
        self.pointer = pointer
        self.index = index
        self.scale = scale


@final
class PointerDifference(Expression):
    """The distance between two pointers in units of `scale` bytes, as a long."""

    def __init__(
        self, type: Type, position: int, left: Expression, right: Expression, scale: int
    ) -> None:
        super().__init__(type, position)
        self.left = left
        self.right = right
        self.scale = scale


@final
class Conditional(Expression):
    """`condition` is any scalar, and both arms have the result's type."""

    def __init__(
        self,
        type: Type,
        position: int,
        condition: Expression,
        then: Expression,
        otherwise: Expression,
    ) -> None:
        super().__init__(type, position)
        self.condition = condition
        self.then = then
        self.otherwise = otherwise


@final
class Comma(Expression):
    """`left` is a value or void, and is thrown away."""

    def __init__(self, type: Type, position: int, left: Expression, right: Expression) -> None:
        super().__init__(type, position)
        self.left = left
        self.right = right


@final
class Assign(Expression):
    """Store `value`, which has the target's type. The result is what the target then holds."""

    def __init__(self, type: Type, position: int, target: Expression, value: Expression) -> None:
        super().__init__(type, position)
        self.target = target
        self.value = value


@final
class Update(Expression):
    """A compound assignment, `++` or `--`. `target` is evaluated once.

    An arithmetic target is converted to `computed_in`, combined with `value` as Arithmetic would,
    and converted back. For a pointer, `computed_in` is its own type, `operator` is "+", and `value`
    and `scale` are as in PointerAdd.
    """

    def __init__(
        self,
        type: Type,
        position: int,
        operator: ArithmeticOperator,
        target: Expression,
        value: Expression,
        computed_in: Type,
        scale: int,
        yields_old_value: bool,
    ) -> None:
        super().__init__(type, position)
        self.operator = operator
        self.target = target
        self.value = value
        self.computed_in = computed_in
        self.scale = scale
        self.yields_old_value = yields_old_value


@final
class Call(Expression):
    """`callee` is a pointer to a function. Arguments are converted or promoted already."""

    def __init__(
        self, type: Type, position: int, callee: Expression, arguments: list[Expression]
    ) -> None:
        super().__init__(type, position)
        self.callee = callee
        self.arguments = arguments


@final
class VaStart(Expression):
    """`cursor`, here and below, points to the ABI's `va_list` structure."""

    def __init__(self, type: Type, position: int, cursor: Expression) -> None:
        super().__init__(type, position)
        self.cursor = cursor


@final
class VaArg(Expression):
    """The next variable argument, of a type that the default promotions leave alone."""

    def __init__(self, type: Type, position: int, cursor: Expression) -> None:
        super().__init__(type, position)
        self.cursor = cursor


@final
class VaCopy(Expression):
    """Copy one cursor over another. (`va_end` needs no node: it is a conversion to void.)"""

    def __init__(
        self, type: Type, position: int, destination: Expression, source: Expression
    ) -> None:
        super().__init__(type, position)
        self.destination = destination
        self.source = source


@final
class Alloca(Expression):
    """A pointer to `size` bytes, an unsigned long, that last until the function returns."""

    def __init__(self, type: Type, position: int, size: Expression) -> None:
        super().__init__(type, position)
        self.size = size


@final
class CompoundLiteral(Expression):
    """Gives the unnamed local `symbol` its value, and designates it.

    One of static duration is just a Variable.
    """

    def __init__(
        self, type: Type, position: int, symbol: SymbolId, initializer: Initializer
    ) -> None:
        super().__init__(type, position)
        self.symbol = symbol
        self.initializer = initializer


@final
class StatementExpression(Expression):
    """Runs the entry at `index` in its function's `inner_blocks`, and has that entry's value.

    `width` is the `bit_field_width` of that value.
    """

    def __init__(self, type: Type, position: int, index: int, width: int = 0) -> None:
        super().__init__(type, position)
        self.index = index
        self.width = width


@final
class InitialValue:
    """One part of an object, at `offset`, with the type of `value`.

    A StringLiteral here stands for its bytes, and is cut to fit the array that it fills.
    """

    def __init__(self, offset: int, bits: Bits | None, value: Expression) -> None:
        self.offset = offset
        self.bits = bits
        self.value = value


@final
class Initializer:
    """The parts of an object of `type`, in order and without overlap. The rest of it is zero.

    `type` is complete, even if the declaration left an array's length out. The elements given to a
    struct's own flexible array member make the object `flexible_size` bytes larger than its type.
    """

    def __init__(self, type: Type, values: list[InitialValue], flexible_size: int = 0) -> None:
        self.type = type
        self.values = values
        self.flexible_size = flexible_size


def operands_of(node: Expression) -> list[Expression]:
    """The expressions directly inside `node`, in written order."""
    if isinstance(node, Load):
        return [node.source]
    if isinstance(node, (Convert, AddressOf, Unary)):
        return [node.operand]
    if isinstance(node, Member):
        return [node.base]
    if isinstance(node, Dereference):
        return [node.pointer]
    if isinstance(node, (Arithmetic, Compare, Logical, Comma, PointerDifference)):
        return [node.left, node.right]
    if isinstance(node, (Assign, Update)):
        return [node.target, node.value]
    if isinstance(node, PointerAdd):
        return [node.pointer, node.index]
    if isinstance(node, Call):
        return [node.callee, *node.arguments]
    if isinstance(node, Conditional):
        return [node.condition, node.then, node.otherwise]
    if isinstance(node, (VaStart, VaArg)):
        return [node.cursor]
    if isinstance(node, VaCopy):
        return [node.destination, node.source]
    if isinstance(node, Alloca):
        return [node.size]
    if isinstance(node, CompoundLiteral):
        return [part.value for part in node.initializer.values]
    return []


def whole_of(node: Expression) -> Expression:
    """What `node` is a member of, at any depth; or itself."""
    while isinstance(node, Member):
        node = node.base
    return node


def bit_field_width(value: Expression) -> int:
    """The width of the bit-field whose value this is, or 0. It bears on promotion.

    As in gcc, it stays with the value through assignments, increments, commas and statements.
    """
    while isinstance(value, Comma):
        value = value.right
    if isinstance(value, StatementExpression):
        return value.width
    if isinstance(value, Load):
        value = value.source
    elif isinstance(value, (Assign, Update)):
        value = value.target
    return value.bits.width if isinstance(value, Member) and value.bits is not None else 0


def acts(node: Expression) -> bool:
    """Whether `node` itself may store, allocate or jump, whatever its operands do."""
    return isinstance(
        node,
        (
            Call,
            Assign,
            Update,
            VaStart,
            VaArg,
            VaCopy,
            Alloca,
            CompoundLiteral,
            StatementExpression,
        ),
    )


def nodes_in(whole: Expression) -> list[Expression]:
    """`whole` and every expression in it, each before its operands. Any depth is safe."""
    nodes = [whole]
    for node in nodes:
        nodes.extend(operands_of(node))
    return nodes
