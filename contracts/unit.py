"""The typed unit: statements, functions and static objects, with every name resolved."""

from __future__ import annotations

from typing import final

from c89.contracts.base import Node, Wide
from c89.contracts.consteval import Constant
from c89.contracts.diagnostics import NO_POSITION
from c89.contracts.symbol_table import Scope, SymbolId, SymbolTable
from c89.contracts.typed import Expression, Initializer
from c89.contracts.types import Bits, FunctionType, RecordTable, Type


class Statement(Node):
    """Any typed statement."""

    def __init__(self, position: int) -> None:
        self.position = position


@final
class Local:
    """An automatic object and its complete type. `alignment` is its own, or 0 if its type's."""

    def __init__(self, symbol: SymbolId, type: Type, alignment: int = 0) -> None:
        self.symbol = symbol
        self.type = type
        self.alignment = alignment


@final
class Block(Statement):
    """`locals` live from any entry into the block until it is left."""

    def __init__(self, position: int, locals: list[Local], statements: list[Statement]) -> None:
        super().__init__(position)
        self.locals = locals
        self.statements = statements


@final
class Initialize(Statement):
    """Give a local its initial value."""

    def __init__(self, position: int, symbol: SymbolId, initializer: Initializer) -> None:
        super().__init__(position)
        self.symbol = symbol
        self.initializer = initializer


@final
class Evaluate(Statement):
    """Evaluate a value, or a void expression, for its effects."""

    def __init__(self, position: int, expression: Expression) -> None:
        super().__init__(position)
        self.expression = expression


@final
class If(Statement):
    """`condition`, here and in Loop, is any scalar."""

    def __init__(
        self, position: int, condition: Expression, then: Statement, otherwise: Statement | None
    ) -> None:
        super().__init__(position)
        self.condition = condition
        self.then = then
        self.otherwise = otherwise


@final
class Loop(Statement):
    """Any of C's loops. `continue` goes to `step`, and only `do` has `tests_first` false."""

    def __init__(
        self,
        position: int,
        condition: Expression | None,
        body: Statement,
        step: Expression | None,
        tests_first: bool,
    ) -> None:
        super().__init__(position)
        self.condition = condition
        self.body = body
        self.step = step
        self.tests_first = tests_first


@final
class Case:
    """`value` is in the range of the switch's promoted type."""

    def __init__(self, value: Wide, label: int) -> None:
        self.value = value
        self.label = label


@final
class Switch(Statement):
    """Go to the Labeled statement in `body` that `value` selects, or past `body` if none."""

    def __init__(
        self,
        position: int,
        value: Expression,
        cases: list[Case],
        default: int | None,
        body: Statement,
    ) -> None:
        super().__init__(position)
        self.value = value
        self.cases = cases
        self.default = default
        self.body = body


@final
class Labeled(Statement):
    """A named, `case` or `default` label. Labels are numbered within their function."""

    def __init__(self, position: int, label: int, body: Statement) -> None:
        super().__init__(position)
        self.label = label
        self.body = body


@final
class Goto(Statement):
    """Go to a label."""

    def __init__(self, position: int, label: int) -> None:
        super().__init__(position)
        self.label = label


@final
class Break(Statement):
    """Leave the innermost Loop or Switch."""

    def __init__(self, position: int) -> None:
        super().__init__(position)


@final
class Continue(Statement):
    """Go to the step of the innermost Loop."""

    def __init__(self, position: int) -> None:
        super().__init__(position)


@final
class Return(Statement):
    """`value` has the function's result type. Without one, the result is indeterminate."""

    def __init__(self, position: int, value: Expression | None) -> None:
        super().__init__(position)
        self.value = value


@final
class Parameter:
    """A local that receives an argument. In an old-style definition, `passed_as` may be wider."""

    def __init__(self, symbol: SymbolId, type: Type, passed_as: Type) -> None:
        self.symbol = symbol
        self.type = type
        self.passed_as = passed_as


@final
class InnerBlock:
    """The body of a statement expression. `value` is evaluated last, while the locals still live.

    Control may jump out of it, but not into it.
    """

    def __init__(self, body: Block, value: Expression | None) -> None:
        self.body = body
        self.value = value


@final
class Function:
    """A function definition. Where `main` returns 0 at its end, the body says so.

    `is_inline` holds if any declaration said `inline`. With `is_inline_definition` (C99 6.7.4) the
    body is only a stand-in, which calls may use, for an external definition in another unit.

    `end` is the position of the closing brace. `alignment` is 0 unless one was asked for. A shared
    library does not export a definition that `is_hidden`. One that `is_kept` is emitted even if
    nothing refers to it.
    """

    def __init__(
        self,
        symbol: SymbolId,
        type: FunctionType,
        parameters: list[Parameter],
        body: Block,
        position: int,
        is_inline: bool = False,
        is_inline_definition: bool = False,
        inner_blocks: tuple[InnerBlock, ...] = (),
        end: int = NO_POSITION,
        alignment: int = 0,
        is_hidden: bool = False,
        is_never_inlined: bool = False,
        is_kept: bool = False,
    ) -> None:
        self.symbol = symbol
        self.type = type
        self.parameters = parameters
        self.body = body
        self.position = position
        self.is_inline = is_inline
        self.is_inline_definition = is_inline_definition
        self.inner_blocks = inner_blocks
        self.end = end
        self.alignment = alignment
        self.is_hidden = is_hidden
        self.is_never_inlined = is_never_inlined
        self.is_kept = is_kept


@final
class StaticValue:
    """One part of a static object: a scalar of `type`, or the bytes of a string."""

    def __init__(self, offset: int, bits: Bits | None, type: Type, value: Constant | Text) -> None:
        self.offset = offset
        self.bits = bits
        self.type = type
        self.value = value


@final
class Text:
    """The bytes with which a string literal fills an array."""

    def __init__(self, data: bytes) -> None:
        self.data = data


@final
class StaticObject:
    """The definition of an object of static duration, at any scope. Parts not given are zero.

    `alignment`, `is_hidden` and `is_kept` are as for a Local and a Function. The initialiser of a
    flexible array member makes the object `flexible_size` bytes larger than its type.
    """

    def __init__(
        self,
        symbol: SymbolId,
        type: Type,
        values: list[StaticValue],
        is_tentative: bool,
        alignment: int = 0,
        is_hidden: bool = False,
        is_kept: bool = False,
        flexible_size: int = 0,
    ) -> None:
        self.symbol = symbol
        self.type = type
        self.values = values
        self.is_tentative = is_tentative
        self.alignment = alignment
        self.is_hidden = is_hidden
        self.is_kept = is_kept
        self.flexible_size = flexible_size


@final
class Unit:
    """A whole translation unit. A symbol with linkage and no definition is defined elsewhere."""

    def __init__(
        self,
        functions: list[Function],
        objects: list[StaticObject],
        scopes: list[Scope],
        symbols: SymbolTable,
        records: RecordTable,
    ) -> None:
        self.functions = functions
        self.objects = objects
        self.scopes = scopes
        self.symbols = symbols
        self.records = records
