"""The checker of `typecheck`: the tree is well typed, suits its context, and is of its source.

For the last, both trees are reduced to a census of the variables, effects and operators in them.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts import ast, typed
from c89.contracts.breach import Breach
from c89.contracts.checkers import typed as typed_checker
from c89.contracts.symbol_table import SymbolView
from c89.contracts.type_rules import (
    compatible,
    is_arithmetic,
    is_scalar,
    spell,
    unqualified,
)
from c89.contracts.typecheck import Resolved, TypecheckAnswer, TypecheckRequest
from c89.contracts.types import INT, UNSIGNED_INT, FloatType, IntegerType, Type, VoidType

RULES: Final = {
    "answer-kind": "The answer has an initialiser if one was asked for, and else an expression.",
    "context-type": "The answer has a type that its context allows.",
    **typed_checker.RULES,
    "usual-conversions": (
        "Arithmetic on two operands that are not constants, and their comparison, are done in the"
        " type that the usual arithmetic conversions give."
    ),
    "follows-source": (
        "The answer names the variables of the subject, has as many calls, stores, compound"
        " literals and statement expressions, and has lost no operator applied to a variable."
    ),
}

LIMITS: Final = (
    "It cannot prove that an invalid program was refused, that a literal has the right type and"
    " value, that operands kept their order, or that an item went to the right subobject. It does"
    " not judge the usual conversions where a bit-field has a type wider than int."
)

_EFFECTS: Final = ("call", "store", "compound literal", "statement expression")
_BUILT_INS: Final = ("__builtin_alloca", "__builtin_expect")


def check(request: TypecheckRequest, answer: TypecheckAnswer) -> None:
    expression, initializer = answer.expression, answer.initializer
    if request.context == "initializer":
        if initializer is None or expression is not None:
            raise Breach("answer-kind", "an initialiser, and only that, was asked for")
        typed_checker.check_initializer(initializer, request.symbols, request.records)
        type = initializer.type
        trees = [part.value for part in initializer.values]
    else:
        if expression is None or initializer is not None:
            raise Breach("answer-kind", "an expression, and only that, was asked for")
        if request.context == "operand":
            typed_checker.check_operand(expression, request.symbols, request.records)
        else:
            typed_checker.check_expression(expression, request.symbols, request.records)
        type = expression.type
        trees = [expression]
    if not _suits_context(request, type):
        raise Breach("context-type", f"'{spell(type)}' will not do as '{request.context}'")
    found = _AnswerCensus()
    for tree in trees:
        found.visit(tree)
    if not found.has_long_bit_field:
        for operation in found.balanced:
            _check_conversions(operation)
    _check_source(request, found)


def _suits_context(request: TypecheckRequest, type: Type) -> bool:
    context, expected = request.context, request.expected
    if context == "value":
        return not isinstance(type, VoidType)
    if context == "condition":
        return is_scalar(type)
    if context == "integer":
        return isinstance(type, IntegerType) and type.size >= INT.size
    if context == "discarded" or expected is None:
        return True
    return compatible(type, unqualified(expected) if context == "return" else expected)


def _check_conversions(node: typed.Arithmetic | typed.Compare) -> None:
    left, right = _standing(node.left), _standing(node.right)
    type = node.left.type
    if left is not None and right is not None and _rank(type) != max(left, right):
        detail = f"'{node.operator}' at position {node.position} is done in '{spell(type)}'"
        raise Breach("usual-conversions", detail)


def _standing(operand: typed.Expression) -> int | None:
    """The rank of an operand before it was converted, unless folding may have hidden that."""
    if isinstance(operand, typed.Convert) and not operand.is_cast:
        operand = operand.operand
    if isinstance(operand, (typed.IntegerConstant, typed.FloatConstant, typed.VaArg)):
        return None
    return _rank(INT if 0 < typed.bit_field_width(operand) < 32 else operand.type)


def _rank(type: Type) -> int:
    """A number such that the usual conversions choose the greater: by kind, size, then sign."""
    if isinstance(type, FloatType):
        return 100 + type.size
    if isinstance(type, IntegerType) and type.size >= INT.size:
        return 2 * type.size + int(not type.is_signed)
    return 2 * INT.size


def _check_source(request: TypecheckRequest, found: _AnswerCensus) -> None:
    subject = request.subject
    written = _SourceCensus(request.symbols)
    written.visit(subject)
    # Excess and overridden items are rightly dropped from a list.
    may_lose = isinstance(subject, ast.InitializerList)
    for symbol in sorted(found.variables - written.variables):
        raise Breach("follows-source", f"the subject does not evaluate symbol {symbol}")
    for effect in _EFFECTS:
        if found.counts.get(effect, 0) > written.counts.get(effect, 0):
            raise Breach("follows-source", f"the answer has a {effect} too many")
    if may_lose:
        return
    for symbol in sorted(written.variables - found.variables):
        raise Breach("follows-source", f"symbol {symbol} is lost")
    for key, count in written.counts.items():
        if found.counts.get(key, 0) < count:
            raise Breach("follows-source", f"a '{key}' is lost")


class _Census:
    def __init__(self) -> None:
        self.variables: set[int] = set()
        self.counts: dict[str, int] = {}

    def note(self, key: str) -> None:
        self.counts[key] = self.counts.get(key, 0) + 1

    def note_meaning(self, node: typed.Expression) -> None:
        """What `symbols` resolved. A compound literal's items were checked when they were typed."""
        if isinstance(node, typed.Variable):
            self.variables.add(node.symbol)
        elif isinstance(node, typed.CompoundLiteral):
            self.note("compound literal")
        elif isinstance(node, typed.StatementExpression):
            self.note("statement expression")


@final
class _SourceCensus(_Census):
    def __init__(self, symbols: SymbolView) -> None:
        super().__init__()
        self.symbols = symbols

    def visit(self, node: ast.Initializer) -> bool:
        """Whether `node` names a variable. An operator on constants alone may be folded away."""
        if isinstance(node, Resolved):
            self.note_meaning(node.meaning)
            return not isinstance(node.meaning, typed.IntegerConstant)
        built_in = self._built_in(node)
        varies = False
        for operand in _evaluated_operands(node)[1 if built_in else 0 :]:
            if self.visit(operand):
                varies = True
        if isinstance(node, ast.Call):
            if built_in != "__builtin_expect":
                self.note("call")
        elif isinstance(node, ast.Increment):
            self.note("store")
            self.note(node.operator[0])
        elif isinstance(node, ast.Assign):
            self.note("store")
            if node.operator != "=":
                self.note(node.operator[:-1])
        elif varies and (
            isinstance(node, ast.Binary) or (isinstance(node, ast.Unary) and node.operator in "-~!")
        ):
            self.note(node.operator)
        return varies

    def _built_in(self, node: ast.Initializer) -> str:
        callee = node.callee if isinstance(node, ast.Call) else None
        meaning = callee.meaning if isinstance(callee, Resolved) else None
        name = self.symbols[meaning.symbol].name if isinstance(meaning, typed.Variable) else ""
        return name if name in _BUILT_INS else ""


def _evaluated_operands(node: ast.Initializer) -> list[ast.Initializer]:
    if isinstance(node, ast.Binary):
        return [node.left, node.right]
    if isinstance(node, (ast.Unary, ast.Cast, ast.Increment)):
        return [node.operand]
    if isinstance(node, ast.Member):
        return [node.base]
    if isinstance(node, ast.Index):
        return [node.base, node.index]
    if isinstance(node, ast.Assign):
        return [node.target, node.value]
    if isinstance(node, ast.Call):
        return [node.callee, *node.arguments]
    if isinstance(node, ast.Conditional):
        return [node.condition, node.then, node.otherwise]
    if isinstance(node, ast.InitializerList):
        return node.items
    if isinstance(node, ast.Designated):
        return [node.value]
    if isinstance(node, ast.OffsetOf):
        return [node.member]
    if isinstance(node, (ast.VaStart, ast.VaArg, ast.VaEnd)):
        return [node.cursor]
    if isinstance(node, ast.VaCopy):
        return [node.destination, node.source]
    return []


@final
class _AnswerCensus(_Census):
    """`balanced` has the operations to which the usual arithmetic conversions apply."""

    def __init__(self) -> None:
        super().__init__()
        self.balanced: list[typed.Arithmetic | typed.Compare] = []
        self.has_long_bit_field = False

    def visit(self, node: typed.Expression) -> None:
        if isinstance(node, typed.StatementExpression) and node.width:
            self.has_long_bit_field |= _rank(node.type) > _rank(UNSIGNED_INT)
        if isinstance(node, (typed.Variable, typed.CompoundLiteral, typed.StatementExpression)):
            self.note_meaning(node)
            return
        for operand in typed.operands_of(node):
            self.visit(operand)
        if isinstance(node, typed.Member):
            if node.bits is not None and _rank(node.type) > _rank(UNSIGNED_INT):
                self.has_long_bit_field = True
        elif isinstance(node, (typed.Arithmetic, typed.Compare)):
            self.note(node.operator)
            if is_arithmetic(node.left.type) and node.operator not in ("<<", ">>"):
                self.balanced.append(node)
        elif isinstance(node, (typed.Unary, typed.Logical)):
            self.note(node.operator)
        elif isinstance(node, (typed.Call, typed.Alloca)):
            self.note("call")
        elif isinstance(node, typed.Assign):
            self.note("store")
        elif isinstance(node, typed.Update):
            self.note("store")
            if is_arithmetic(node.type):
                self.note(node.operator)
            else:
                self._note_move(node.scale)
        elif isinstance(node, typed.PointerAdd):
            self._note_move(node.scale)
        elif isinstance(node, typed.PointerDifference):
            self.note("-")
        elif isinstance(node, typed.Comma):
            self.note(",")

    def _note_move(self, scale: int) -> None:
        if scale >= 0:
            self.note("+")
        if scale <= 0:
            self.note("-")
