"""Puts a syntax error into C's words.

Guesses are tried in turn: a construct from a later C or from GNU C, a name used as a type without
a typedef, a few common slips, and the likeliest of the tokens that the parser could have taken.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.grammar import CLASSES
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.parse_lark.automaton import TERMINALS, can_shift
from c89.plugins.parse_lark.scopes import function_part

# Keywords elsewhere, but ordinary identifiers in C89: they are blamed only near an error.
_FOREIGN_KEYWORDS: Final = frozenset(
    """
    inline restrict asm typeof _Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary
    _Noreturn _Pragma _Static_assert _Thread_local __alignof __alignof__ __asm __asm__ __attribute
    __attribute__ __auto_type __complex__ __const __extension__ __imag__
    __int128 __label__ __real__ __restrict __restrict__ __signed__ __thread __typeof __typeof__
    __complex __signed __volatile __volatile__
    """.split()
)
_NO_TOKEN: Final = Token("punctuator", "", 0)

# A typedef of a name that no program can spell.
_SOME_TYPE: Final = Token("identifier", "<type>", -1)
_SOME_TYPEDEF: Final = [Token("keyword", "typedef", -1), _SOME_TYPE, Token("punctuator", ";", -1)]


@final
class Stop:
    """The parser as it stood when it could not take `tokens[index]`."""

    def __init__(
        self,
        tokens: list[Token],
        index: int,
        states: list[int],
        phrases: list[Branch | Token],
        typedefs: set[str],
    ) -> None:
        self.tokens = tokens
        self.index = index
        self.states = states
        self.phrases = phrases
        self.typedefs = typedefs
        self.found = self._token(0)
        self.previous = self._token(-1)

    def explain(self, parse: Callable[[list[Token]], Branch | Stop]) -> Diagnostic:
        """`parse` is for trying a repair."""
        unended = self._after_unended_prototype()
        if unended is not None:
            return self._missing("';'", self.tokens.index(unended))
        keyword = self._foreign_keyword()
        if keyword is not None:
            message = f"'{keyword.text}' is not supported"
            if keyword.text == "inline":
                message += " under -std=c89; use '__inline__'"
            return Diagnostic("error", "unsupported-feature", message, keyword.position)
        construct = self._foreign_construct()
        if construct:
            message = f"{construct} are not supported"
            return Diagnostic("error", "unsupported-feature", message, self.found.position)
        name = self._unknown_type(parse)
        if name is not None:
            message = f"unknown type name '{name.text}'"
            return Diagnostic("error", "unknown-type-name", message, name.position)
        misplaced = self._misplaced()
        if misplaced:
            return Diagnostic("error", "syntax-error", misplaced, self.found.position)
        return self._missing(self._expectation(), self.index)

    def _token(self, offset: int) -> Token:
        index = self.index + offset
        return self.tokens[index] if 0 <= index < len(self.tokens) else _NO_TOKEN

    def _takes(self, terminal: str) -> bool:
        return can_shift(self.states, TERMINALS[terminal])

    def _rule_at(self, depth: int) -> str:
        """The rule of a finished phrase, counted back from 1, or "" for a token."""
        phrase = self.phrases[-depth] if depth <= len(self.phrases) else _NO_TOKEN
        return phrase.rule if isinstance(phrase, Branch) else ""

    def _foreign_keyword(self) -> Token | None:
        """The nearest one in the declaration or statement that has the error."""
        offset = 0
        while offset == 0 or self._token(offset).text not in ("", ";", "{", "}"):
            token = self._token(offset)
            is_foreign = token.kind == "identifier" and token.text in _FOREIGN_KEYWORDS
            if is_foreign and token.text not in self.typedefs:
                is_reserved = token.text.startswith("_")
                takes_operand = token.text in ("asm", "typeof")
                if is_reserved or offset >= -1:
                    return token
                if takes_operand and self._token(offset + 1).text == "(":
                    return token
            offset -= 1
        return None

    def _foreign_construct(self) -> str:
        found = self.found.text
        previous = self.previous.text
        if _is_digraph(self.previous, self.found) or _is_digraph(self.found, self._token(1)):
            return "digraphs"
        if found == "{":
            if previous == "(" and self._takes("INTEGER"):
                return "statement expressions"
            if self._rule_at(2) == "type_name" or self._follows_sizeof_type():
                return "compound literals"
            if self._takes("=") and _function_of(self.phrases[-1]) is not None:
                return "nested functions"
        if found in (".", "[") and self._takes("{") and self._takes("}") and not self._takes(";"):
            return "designated initializers"
        if found == ":" and self.previous.kind == "identifier" and self._takes("}"):
            return "designated initializers" if self._token(-2).text in ("{", ",") else ""
        if found == "..." and self._takes(":"):
            return "case ranges"
        if found == ":" and previous == "?":
            return "conditionals with no middle operand"
        if found == "*" and previous == "goto":
            return "computed gotos"
        if found == "&&" and self._token(1).kind == "identifier" and self._takes("INTEGER"):
            return "addresses of labels"
        if found == "]" and previous == "*" and self._token(-2).text == "[":
            return "variable length arrays"
        if found in ("static", "const", "volatile") and previous == "[" and self._takes("]"):
            return "qualifiers and 'static' in array declarators"
        return ""

    def _follows_sizeof_type(self) -> bool:
        last = self.phrases[-1] if self.phrases else _NO_TOKEN
        while isinstance(last, Branch) and last.rule != "sizeof_type":
            last = last.children[-1]
        return isinstance(last, Branch)

    def _after_unended_prototype(self) -> Token | None:
        """What follows a prototype that has no `;` is read as old-style parameter declarations."""
        for phrase, following in zip(self.phrases, self.phrases[1:]):
            if isinstance(following, Branch) and following.rule in ("declaration", "specifiers"):
                function = _function_of(phrase)
                if function is not None and function.rule == "function_declarator":
                    return _first_token(following)
        return None

    def _unknown_type(self, parse: Callable[[list[Token]], Branch | Stop]) -> Token | None:
        """An identifier at the error that would have let the parser go on, had it named a type."""
        if self.found is _NO_TOKEN:
            return None
        offsets = [-2] if self.previous.text == "*" else [-1]
        # After `int f(void)` a type could start an old-style parameter, but `;` is likelier.
        if self.previous.text != ")":
            offsets.append(0)
        for offset in offsets:
            name = self._token(offset)
            if name.kind == "identifier" and name.text not in self.typedefs:
                trial = self.tokens[: self.index + 1]
                trial[self.index + offset] = _SOME_TYPE
                outcome = parse(_SOME_TYPEDEF + trial)
                if isinstance(outcome, Branch) or outcome.found is _NO_TOKEN:
                    return name
        return None

    def _misplaced(self) -> str:
        found = self.found.text
        if found == "else" and self._takes("if") and self._takes("}"):
            return "'else' without a previous 'if'"
        if found == "..." and self.previous.text == "(" and self._takes("register"):
            return "ISO C requires a named argument before '...'"
        if self.previous.text == ":" and self._takes("if"):
            if found == "}":
                return "label at end of compound statement"
            # At the start of a file, a parser takes just the keywords that start a declaration.
            if self.found.kind == "keyword" and can_shift([0], TERMINALS[found]):
                return (
                    "a label can only be part of a statement and a declaration is not a statement"
                )
        return ""

    def _expectation(self) -> str:
        if self._takes("INTEGER"):
            at_end = self.found is _NO_TOKEN
            return "declaration or statement" if at_end and self._takes("if") else "expression"
        if self._takes("IDENTIFIER"):
            if self._rule_at(1) in ("specifiers", "specifier_qualifiers"):
                return self._after_specifiers()
            if self._takes("("):
                return "identifier or '('"
            if self._takes("register"):
                return "declaration specifiers or '...'"
            return "'{'" if self._takes("{") else "identifier"
        if self._takes("int") and not self._takes(";"):
            if self._takes("{"):
                return "'{'"
            return "declaration specifiers or '...'" if self._takes("register") else "type name"
        if self._takes("int") and self._takes("}"):
            return "specifier-qualifier-list"
        for terminal in (";", ")", "]", "}", ":", ",", "(", "while"):
            if self._takes(terminal):
                return f"'{terminal}'"
        return "declaration"

    def _after_specifiers(self) -> str:
        if self._takes(")"):
            return "')'"
        return "';', identifier or '('" if self.previous.text == "}" else "identifier or '('"

    def _missing(self, expected: str, index: int) -> Diagnostic:
        found = self._token(index - self.index)
        previous = self._token(index - self.index - 1)
        position = found.position
        if found is _NO_TOKEN:
            place = "at end of input"
            position = previous.position
        else:
            place = f"before {_describe(found)}"
            if expected in ("';'", "')'", "']'"):
                # It belongs right after the last token, which may be lines before the next.
                position = previous.position + len(previous.text)
        return Diagnostic("error", self._code(expected), f"expected {expected} {place}", position)

    def _code(self, expected: str) -> str:
        """The grammar enforces a few constraints, and each has a code of its own."""
        found = self.found
        if found.text == "}" or found is _NO_TOKEN:
            spellings = [token.text for token in self.tokens]
            if spellings.count("{") != spellings.count("}"):
                return "unpaired-brace"
        if expected == "':'" and self._awaits_colon():
            return "unpaired-conditional"
        if expected == "identifier" and self.previous.text == "," and found.text in self.typedefs:
            return "typedef-as-parameter"
        if expected.startswith("identifier") and found.kind == "keyword":
            starts_phrase = self.previous.text in ("", ";", "}")
            if not starts_phrase and self._token(1).text in (";", ",", "=", "[", ")"):
                return "keyword-as-identifier"
        if found.text == "{" and self._takes("=") and self._is_at_first_file_declarator():
            return "body-without-function"
        return "syntax-error"

    def _awaits_colon(self) -> bool:
        for phrase in reversed(self.phrases):
            if isinstance(phrase, Token) and phrase.text in ("?", ":"):
                return phrase.text == "?"
        return False

    def _is_at_first_file_declarator(self) -> bool:
        """Whether all that is unfinished is one declarator, and perhaps its specifiers."""
        externals = CLASSES["External"].split()
        unfinished = [
            phrase
            for phrase in self.phrases
            if isinstance(phrase, Token) or phrase.rule not in externals
        ]
        return len(unfinished) <= 2


def _is_digraph(first: Token, second: Token) -> bool:
    is_joined = second.position == first.position + 1
    return is_joined and first.text + second.text in ("<:", ":>", "<%", "%>", "%:")


def _function_of(phrase: Branch | Token) -> Branch | None:
    """The function part of `phrase`, if it is a declarator and has one."""
    if isinstance(phrase, Token) or not phrase.rule.endswith("_declarator"):
        return None
    return function_part(phrase)


def _first_token(phrase: Branch | Token) -> Token:
    while isinstance(phrase, Branch):
        phrase = phrase.children[0]
    return phrase


def _describe(token: Token) -> str:
    if token.kind == "punctuator":
        return f"'{token.text}' token"
    if token.kind in ("integer", "floating"):
        return "numeric constant"
    if token.kind in ("string", "character"):
        return f"{token.kind} constant"
    return f"'{token.text}'"
