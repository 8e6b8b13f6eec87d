"""Puts a syntax error into C's words: a few common slips, or the likeliest thing to be missing."""

from __future__ import annotations

from typing import Final

from c89.contracts.diagnostics import Diagnostic, Note
from c89.contracts.grammar import CLASSES
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.parse_lark.driver import END_OF_INPUT, Parser
from c89.plugins.parse_lark.stop import CLOSERS, STATEMENT_KEYWORDS, Stop

_AFTER_DEFINITION: Final = "';', identifier or '('"


def explain(stop: Stop) -> Diagnostic:
    misplaced = _misplaced(stop)
    if misplaced:
        return Diagnostic("error", "syntax-error", misplaced, stop.found.position)
    return missing(stop, _expectation(stop), stop.index, _hints(stop))


def missing(stop: Stop, expected: str, index: int, notes: tuple[Note, ...] = ()) -> Diagnostic:
    """The complaint that `expected` should stand before `stop.tokens[index]`."""
    found, previous = stop.tokens[index], stop.token(index - stop.index - 1)
    position = found.position
    place = "at end of input" if found is END_OF_INPUT else f"before {_describe(found)}"
    if expected in ("';'", "')'", "']'", "','", "':'", "',' or ';'", _AFTER_DEFINITION):
        # It belongs right after the last token, which may be lines before the next.
        position = previous.position + len(previous.text)
    elif found is END_OF_INPUT:
        position = previous.position
    if not notes and stop.open_brackets:
        opening = stop.open_brackets[-1]
        if expected.endswith(f"'{CLOSERS[opening.text]}'") or found is END_OF_INPUT:
            notes = (match_note(opening),)
    code = "syntax-error"
    # The grammar enforces a few constraints, and each has a code of its own.
    if _is_unpaired_brace(stop, expected):
        code = "unpaired-brace"
    elif expected == "':'" and _awaits_colon(stop):
        code = "unpaired-conditional"
    elif expected == "identifier" and previous.text == "," and found.kind == "identifier":
        code = "typedef-as-parameter"
    elif expected.startswith("identifier") and _is_keyword_as_name(stop):
        code = "keyword-as-identifier"
        notes = (Note(f"'{found.text}' is a keyword, and cannot be used as a name", position),)
    elif found.text == "{" and expected == "';'" and _is_at_first_file_declarator(stop):
        code = "body-without-function"
    return Diagnostic("error", code, f"expected {expected} {place}", position, notes=notes)


def match_note(opening: Token) -> Note:
    return Note(f"to match this '{opening.text}'", opening.position)


def _expectation(stop: Stop) -> str:
    takes = stop.takes
    if takes("INTEGER"):
        if not takes("if"):
            return "expression"
        if stop.is_at_end:
            return "declaration or statement"
        return "statement" if stop.found.text in (")", "]") else "expression"
    if takes("IDENTIFIER"):
        if stop.last_rule() in ("specifiers", "specifier_qualifiers"):
            if takes(")"):
                return "')'"
            return _AFTER_DEFINITION if stop.previous.text == "}" else "identifier or '('"
        if takes("("):
            return "identifier or '('"
        if takes("register"):
            return "declaration specifiers or '...'"
        return "'{'" if takes("{") else "identifier"
    if takes("int") and not takes(";"):
        if takes("{"):
            return "'{'"
        return "declaration specifiers or '...'" if takes("register") else "type name"
    if takes("int") and takes("}"):
        return "member declaration or '}'"
    if stop.last_rule() == "bare_label":
        return "statement"
    if stop.last_rule() == "enumerator":
        return "',' or '}'"
    for terminal in (";", ")", "]", "}", ":", ",", "(", "while", "=", "{"):
        if takes(terminal):
            return f"'{terminal}'"
    return "declaration"


def _hints(stop: Stop) -> tuple[Note, ...]:
    found = stop.found
    if stop.open_brackets:
        return ()
    if found.text == "{" and stop.previous.text == ";" and stop.token(-2).text == ")":
        message = "a function definition has no ';' before its body"
        return (Note(message, stop.previous.position),)
    if found.text in STATEMENT_KEYWORDS and stop.takes("$END"):
        return (Note("a statement can only stand inside a function", found.position),)
    return ()


def _misplaced(stop: Stop) -> str:
    found = stop.found
    if found.text == "else" and stop.takes("if") and stop.takes("}"):
        return "'else' without a previous 'if'"
    if found.text == "..." and stop.previous.text == "(" and stop.takes("register"):
        return "ISO C requires a named argument before '...'"
    if stop.previous.text == ":" and stop.takes("if"):
        if found.text == "}":
            return "label at end of compound statement"
        # At the start of a file, a parser takes just the keywords that start a declaration.
        if found.kind == "keyword" and Parser().takes(found.text):
            return "a label can only be part of a statement and a declaration is not a statement"
    return ""


def _is_unpaired_brace(stop: Stop, expected: str) -> bool:
    if stop.is_at_end or (expected == "'}'" and stop.is_at_inner_function()):
        return len(stop.open_braces()) > 0
    return stop.found.text == "}" and not stop.open_braces()


def _awaits_colon(stop: Stop) -> bool:
    for phrase in reversed(stop.parser.phrases):
        if isinstance(phrase, Token) and phrase.text in ("?", ":"):
            return phrase.text == "?"
    return False


def _is_keyword_as_name(stop: Stop) -> bool:
    if stop.found.kind != "keyword" or stop.previous.text in ("", ";", "}"):
        return False
    return stop.token(1).text in (";", ",", "=", "[", ")")


def _is_at_first_file_declarator(stop: Stop) -> bool:
    """Whether all that is unfinished is one declarator, and perhaps its specifiers."""
    externals = CLASSES["External"].split()
    unfinished = [
        phrase
        for phrase in stop.parser.phrases
        if not isinstance(phrase, Branch) or phrase.rule not in externals
    ]
    return stop.takes("=") and len(unfinished) <= 2


def _describe(token: Token) -> str:
    if token.kind == "punctuator":
        return f"'{token.text}' token"
    if token.kind in ("integer", "floating"):
        return "numeric constant"
    if token.kind in ("string", "character"):
        return f"{token.kind} constant"
    return f"'{token.text}'"
