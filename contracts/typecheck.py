"""Role 7, typecheck: a resolved expression or initialiser, and its context → typed node.

`symbols` asks it about each expression and initialiser. It makes every conversion explicit, reports
the operands that do not suit their operators, and may ask `consteval` for a value.

A resolved expression is an AST expression in which `symbols` has replaced each Name, compound
literal, statement expression and designator's index by a Resolved, and each WrittenType by a
ResolvedType. A call of `__builtin_alloca` gives an Alloca, and one of `__builtin_expect` its first
argument.
"""

from __future__ import annotations

from typing import Literal, final

from c89.contracts import ast, typed
from c89.contracts.base import Dialect, Request, Target
from c89.contracts.symbol_table import SymbolView
from c89.contracts.types import RecordView, Type

Context = Literal["value", "discarded", "condition", "integer", "return", "operand", "initializer"]
"""What is wanted of the subject. All but the last two give a value, loaded or decayed.

- value: of any type but void.
- discarded: of any type.
- condition: a scalar.
- integer: an integer, promoted.
- return: converted to the expected type, as if by assignment.
- operand: the expression as it stands, for its type alone. It is no bit-field.
- initializer: the Initializer of an object of the expected type.
"""


@final
class Resolved(ast.Expression):
    """What `symbols` has typed already: a Variable for a name, say, or an IntegerConstant."""

    def __init__(self, position: int, meaning: typed.Expression) -> None:
        super().__init__(position)
        self.meaning = meaning


@final
class ResolvedType(ast.TypeName):
    """What a type name stands for."""

    def __init__(self, position: int, type: Type) -> None:
        super().__init__(position)
        self.type = type


@final
class TypecheckAnswer:
    """The subject, typed. After an error it has neither field.

    - expression: the answer in every context but "initializer".
    - initializer: the answer in that context.
    """

    def __init__(
        self, expression: typed.Expression | None, initializer: typed.Initializer | None = None
    ) -> None:
        self.expression = expression
        self.initializer = initializer


@final
class TypecheckRequest(Request[TypecheckAnswer]):
    """One expression or initialiser.

    - subject: it is resolved. Only in the context "initializer" may it be a list in braces.
    - context: what is wanted of it.
    - expected: the type wanted, in the contexts "return" and "initializer".
    - symbols: the symbols declared so far.
    - records: the layouts of the structs and unions that are complete so far.
    - statement: "if" or "loop", in the context "condition". It bears on diagnostics alone.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        subject: ast.Initializer,
        context: Context,
        expected: Type | None,
        symbols: SymbolView,
        records: RecordView,
        statement: str = "",
    ) -> None:
        super().__init__(target, dialect)
        self.subject = subject
        self.context = context
        self.expected = expected
        self.symbols = symbols
        self.records = records
        self.statement = statement
