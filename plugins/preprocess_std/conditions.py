"""The expressions of #if and #elif (C90 6.8.1), by precedence climbing.

All arithmetic is in `long` and `unsigned long`. An operand that is not evaluated is still parsed
and typed, but cannot overflow or divide by zero.
"""

from __future__ import annotations

from typing import Final, final

from c89.plugins.preprocess_std.constants import (
    ULONG_MAX,
    Value,
    character_value,
    integer_value,
    to_signed,
)
from c89.plugins.preprocess_std.context import Abandoned, Context
from c89.plugins.preprocess_std.limits import MAX_NESTING
from c89.plugins.preprocess_std.macros import Macro
from c89.plugins.preprocess_std.tokens import CHARACTER, NUMBER, Token

_LEVELS: Final = [
    ",",
    "?",
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== !=",
    "< > <= >=",
    "<< >>",
    "+ -",
    "* / %",
]
_PRECEDENCE: Final = {
    operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()
}
_COMPARISONS: Final = ("==", "!=", "<", ">", "<=", ">=")
_UNARY: Final = ("!", "-", "+", "~")
_LONG_BITS: Final = 64


@final
class Condition:
    """One expression, whose macros have been replaced."""

    def __init__(
        self, context: Context, macros: dict[str, Macro], directive: Token, tokens: list[Token]
    ) -> None:
        self.context = context
        self.macros = macros
        self.directive = directive
        self.tokens = tokens
        self.position = 0
        self.depth = 0

    def holds(self) -> bool:
        if not self.tokens:
            raise self._malformed(f"#{self.directive.text} with no expression", self.directive)
        self.context.refuse_lookalikes(self.tokens)
        value = self._expression(0, True)
        if self.position < len(self.tokens):
            raise self._unexpected(self.tokens[self.position])
        return value.number != 0

    def _next_text(self) -> str:
        return self.tokens[self.position].text if self.position < len(self.tokens) else ""

    def _expect(self, text: str, complaint: str, opener: Token) -> None:
        found = self._next_text()
        if found != text:
            if found in ("", ")"):
                raise self._malformed(complaint, opener)
            raise self._unexpected(self.tokens[self.position])
        self.position += 1

    def _malformed(self, message: str, token: Token) -> Abandoned:
        return self.context.refuse("malformed-condition", message, token)

    def _unexpected(self, token: Token) -> Abandoned:
        text = token.text
        if text == ")":
            return self._malformed("missing '(' in expression", token)
        if text == ":":
            return self._malformed("':' without preceding '?'", token)
        if token.is_name() or token.kind in (NUMBER, CHARACTER) or text in ("(", "!", "~"):
            return self._malformed(f'missing binary operator before token "{text}"', token)
        return self._malformed(f'token "{text}" is not valid in preprocessor expressions', token)

    def _nested(self, lowest: int, is_evaluated: bool, opener: Token) -> Value:
        if self.depth == MAX_NESTING:
            message = f"#{self.directive.text} expression nests past the limit of {MAX_NESTING}"
            raise self.context.stop("condition-depth", message, opener)
        self.depth += 1
        value = self._expression(lowest, is_evaluated)
        self.depth -= 1
        return value

    def _expression(self, lowest: int, is_evaluated: bool) -> Value:
        left = self._unary(is_evaluated)
        while (level := _PRECEDENCE.get(self._next_text(), -1)) >= lowest:
            operator = self.tokens[self.position]
            self.position += 1
            is_true = left.number != 0
            if operator.text == "&&":
                right = self._expression(level + 1, is_evaluated and is_true)
                left = Value(int(is_true and right.number != 0))
            elif operator.text == "||":
                right = self._expression(level + 1, is_evaluated and not is_true)
                left = Value(int(is_true or right.number != 0))
            elif operator.text == "?":
                first = self._nested(0, is_evaluated and is_true, operator)
                self._expect(":", "'?' without following ':'", operator)
                second = self._nested(level, is_evaluated and not is_true, operator)
                is_unsigned = first.is_unsigned or second.is_unsigned
                left = self._fit(
                    (first if is_true else second).number, is_unsigned, operator, False
                )
            elif operator.text == ",":
                message = f"comma operator in operand of #{self.directive.text}"
                self.context.report("constraint", "comma-in-condition", message, operator)
                left = self._expression(level + 1, is_evaluated)
            else:
                right = self._expression(level + 1, is_evaluated)
                left = self._binary(operator, left, right, is_evaluated)
        return left

    def _unary(self, is_evaluated: bool) -> Value:
        if self.position == len(self.tokens):
            last = self.tokens[-1]
            if last.text == "(":
                raise self._malformed("missing ')' in expression", last)
            raise self._malformed(f"operator '{last.text}' has no right operand", last)
        token = self.tokens[self.position]
        self.position += 1
        if token.is_name():
            return self._defined(token) if token.text == "defined" else Value(0)
        if token.kind == NUMBER:
            return integer_value(self.context, token)
        if token.kind == CHARACTER:
            return character_value(self.context, token)
        if token.text == "(":
            value = self._nested(0, is_evaluated, token)
            self._expect(")", "missing ')' in expression", token)
            return value
        if token.text in _UNARY:
            value = self._nested(len(_LEVELS), is_evaluated, token)
            if token.text == "!":
                return Value(int(value.number == 0))
            if token.text == "+":
                return value
            number = -value.number if token.text == "-" else ~value.number
            return self._fit(number, value.is_unsigned, token, is_evaluated)
        if token.text in _PRECEDENCE or token.text in (")", ":"):
            raise self._malformed(f"expected an operand before '{token.text}'", token)
        raise self._unexpected(token)

    def _defined(self, operator: Token) -> Value:
        is_parenthesised = self._next_text() == "("
        self.position += int(is_parenthesised)
        if self.position == len(self.tokens) or not self.tokens[self.position].is_name():
            raise self._malformed('operator "defined" requires an identifier', operator)
        name = self.tokens[self.position].text
        self.position += 1
        if is_parenthesised:
            if self._next_text() != ")":
                raise self._malformed("missing ')' after \"defined\"", operator)
            self.position += 1
        return Value(int(name in self.macros))

    def _binary(self, operator: Token, left: Value, right: Value, is_evaluated: bool) -> Value:
        text = operator.text
        if text in ("<<", ">>"):
            # As in gcc, a negative count shifts the other way.
            count = min(abs(right.number), _LONG_BITS)
            goes_left = (text == "<<") == (right.number >= 0)
            number = left.number << count if goes_left else left.number >> count
            return self._fit(number, left.is_unsigned, operator, is_evaluated)
        is_unsigned = left.is_unsigned or right.is_unsigned
        first = left.number & ULONG_MAX if is_unsigned else left.number
        second = right.number & ULONG_MAX if is_unsigned else right.number
        if text in _COMPARISONS:
            return Value(int(_compare(text, first, second)))
        if text in ("/", "%") and second == 0:
            if is_evaluated:
                message = f"division by zero in #{self.directive.text}"
                raise self.context.refuse("division-by-zero", message, operator)
            return Value(0, is_unsigned)
        return self._fit(_compute(text, first, second), is_unsigned, operator, is_evaluated)

    def _fit(self, number: int, is_unsigned: bool, operator: Token, is_evaluated: bool) -> Value:
        if is_unsigned:
            return Value(number & ULONG_MAX, True)
        wrapped = to_signed(number, _LONG_BITS)
        if wrapped != number and is_evaluated:
            message = "integer overflow in preprocessor expression"
            self.context.report("constraint", "overflow-in-condition", message, operator)
        return Value(wrapped)


def _compare(operator: str, left: int, right: int) -> bool:
    if left == right:
        return operator in ("==", "<=", ">=")
    return operator in (("!=", "<", "<=") if left < right else ("!=", ">", ">="))


def _compute(operator: str, left: int, right: int) -> int:
    if operator == "+":
        return left + right
    if operator == "-":
        return left - right
    if operator == "*":
        return left * right
    if operator == "&":
        return left & right
    if operator == "|":
        return left | right
    if operator == "^":
        return left ^ right
    quotient = abs(left) // abs(right)
    if (left < 0) != (right < 0):
        quotient = -quotient
    return quotient if operator == "/" else left - quotient * right
