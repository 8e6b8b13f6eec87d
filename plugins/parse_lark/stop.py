"""The scene of a syntax error."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.parse_lark.driver import END_OF_INPUT, Parser
from c89.plugins.parse_lark.phrases import first_token, function_part

CLOSERS: Final = {"(": ")", "[": "]", "{": "}"}
BOUNDARIES: Final = (";", "{", "}")
STATEMENT_KEYWORDS: Final = tuple(
    "return if else while for do switch case default break continue goto".split()
)

_NO_TOKEN: Final = Token("punctuator", "", 0)
_FARTHEST_BACK: Final = 200


@final
class Stop:
    """`parser` could not take `tokens[index]`. The tokens before `floor` are past mending.

    The statement or declaration with the error seems to begin at `start`, and `open_brackets` are
    those that the parser waits to see closed, outermost first.
    """

    def __init__(self, tokens: list[Token], index: int, parser: Parser, floor: int) -> None:
        self.tokens = tokens
        self.index = index
        self.parser = parser
        self.found = tokens[index]
        self.previous = self.token(-1)
        self.is_at_end = self.found is END_OF_INPUT
        self.open_brackets = _unclosed(parser.phrases)
        self.start = self._find_start(max(floor, index - _FARTHEST_BACK))

    def token(self, offset: int) -> Token:
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else _NO_TOKEN

    def takes(self, terminal: str) -> bool:
        return self.parser.takes(terminal)

    def last_rule(self) -> str:
        """The rule of the last finished phrase, or "" for a token."""
        phrase = self.parser.phrases[-1] if self.parser.phrases else _NO_TOKEN
        return phrase.rule if isinstance(phrase, Branch) else ""

    def open_braces(self) -> list[Token]:
        return [bracket for bracket in self.open_brackets if bracket.text == "{"]

    def last_body_start(self) -> int:
        """The position of the outermost open brace, or else of the last function's body."""
        braces = self.open_braces()
        if braces:
            return braces[0].position
        for phrase in reversed(self.parser.phrases):
            if isinstance(phrase, Branch) and phrase.rule == "compound":
                return first_token(phrase).position
            if isinstance(phrase, Branch) and phrase.rule == "function_definition":
                return first_token(phrase.children[-1]).position
        return self.previous.position

    def is_at_inner_function(self) -> bool:
        """Whether the body of a function starts here, inside other braces."""
        is_inner_body = self.found.text == "{" and len(self.open_braces()) > 0
        return is_inner_body and _function_of(self.parser.phrases[-1]) is not None

    def after_unended_prototype(self) -> Token | None:
        """What follows a prototype that has no `;` is read as old-style parameter declarations."""
        phrases = self.parser.phrases
        for index in range(1, len(phrases)):
            following = phrases[index]
            if isinstance(following, Token):
                continue
            if following.rule in ("declaration", "specifiers"):
                function = _function_of(phrases[index - 1])
                if function is not None and function.rule == "function_declarator":
                    return first_token(following)
        return None

    def _find_start(self, floor: int) -> int:
        index = self.index
        while index > floor and self.tokens[index - 1].text not in BOUNDARIES:
            index -= 1
        return index


def _unclosed(phrases: list[Branch | Token]) -> list[Token]:
    brackets: list[Token] = []
    for phrase in phrases:
        if isinstance(phrase, Token):
            if phrase.text in CLOSERS:
                brackets.append(phrase)
            elif brackets and phrase.text == CLOSERS[brackets[-1].text]:
                brackets.pop()
    return brackets


def _function_of(phrase: Branch | Token) -> Branch | None:
    """The function part of `phrase`, if it is a declarator and has one."""
    if isinstance(phrase, Token) or not phrase.rule.endswith("_declarator"):
        return None
    return function_part(phrase)
