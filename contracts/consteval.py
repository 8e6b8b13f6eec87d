"""Role 9, consteval: typed expression → integer, floating value, or address and offset.

`symbols` and `typecheck` ask it wherever a value may be needed before run time: for an array's
length, a case label or a static initialiser, say. Its arithmetic is exactly the target's, with 80
bits for `long double`. It reports nothing: only the role that asks knows whether a constant was
required.
"""

from __future__ import annotations

from typing import Literal, final

from c89.contracts.base import Dialect, Request, Target, Wide
from c89.contracts.symbol_table import SymbolId, SymbolView
from c89.contracts.typed import Expression

Form = Literal["integral", "initializer", "folded", "none"]
"""The strictest kind of constant expression (6.4) that the subject is.

- integral: an integral constant expression.
- initializer: an arithmetic or address constant, fit for an initialiser.
- folded: neither by the standard's rules, but its value is known, as with `(long)&((T *)0)->m`.
- none: it has no value before run time.
"""


@final
class IntegerValue:
    """A value in the range of the expression's type. A pointer made from a number is unsigned."""

    def __init__(self, value: Wide) -> None:
        self.value = value


@final
class FloatValue:
    """The bits of the value in the format of the expression's type."""

    def __init__(self, bits: Wide) -> None:
        self.bits = bits


@final
class SymbolAddress:
    """The address of a function or a static object, plus `offset` bytes."""

    def __init__(self, symbol: SymbolId, offset: Wide) -> None:
        self.symbol = symbol
        self.offset = offset


@final
class StringAddress:
    """The address of a string literal with these bytes, plus `offset` bytes."""

    def __init__(self, data: bytes, offset: Wide) -> None:
        self.data = data
        self.offset = offset


Constant = IntegerValue | FloatValue | SymbolAddress | StringAddress


@final
class ConstevalAnswer:
    """The value, and how constant it is.

    - form: the strictest kind of constant expression that the subject is.
    - value: None exactly if `form` is "none".
    - overflowed: some evaluated result did not fit its type, and wrapped round or saturated.
    - obstacle: why there is no value, for a message. A "folded" value has one if the subject breaks
      a constraint of 6.4, as `0 && f()` does; otherwise it is one of the further forms that an
      implementation may accept.
    """

    def __init__(
        self, form: Form, value: Constant | None, overflowed: bool = False, obstacle: str = ""
    ) -> None:
        self.form = form
        self.value = value
        self.overflowed = overflowed
        self.obstacle = obstacle


@final
class KnownObject:
    """A const scalar of static duration, and the value that its initialiser gave it."""

    def __init__(self, symbol: SymbolId, value: Constant) -> None:
        self.symbol = symbol
        self.value = value


@final
class ConstevalRequest(Request[ConstevalAnswer]):
    """One expression to evaluate.

    - expression: the subject. It is a value, and does not designate an object.
    - symbols: the symbols declared so far.
    - known: the objects of which a read may be folded.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        expression: Expression,
        symbols: SymbolView,
        known: list[KnownObject] | None = None,
    ) -> None:
        super().__init__(target, dialect)
        self.expression = expression
        self.symbols = symbols
        self.known = known
