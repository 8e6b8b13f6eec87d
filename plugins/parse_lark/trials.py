"""Tries edits to the tokens at a syntax error, to see how far each lets the parser go."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.lex import KEYWORDS, Token, TokenKind
from c89.plugins.parse_lark.driver import Parser
from c89.plugins.parse_lark.stop import BOUNDARIES, CLOSERS, STATEMENT_KEYWORDS, Stop

WINDOW: Final = 24
"""A trial that gets this many tokens past the error is a full success."""

_LEAST_PROGRESS: Final = 3
_LONGEST_WAY_OUT: Final = 32
# In this order, taking the first that fits ends any construct.
_ENDINGS: Final = (";", ")", "]", ":", "}", "INTEGER", "IDENTIFIER", "(", "while", "=", "int", ",")


@final
class Edit:
    """`words` in place of the tokens from `start` up to `stop`."""

    def __init__(self, start: int, stop: int, words: list[Token]) -> None:
        self.start = start
        self.stop = stop
        self.words = words


@final
class Trials:
    """`base` has taken the tokens before `stop.start`. Work uses up `budget`."""

    def __init__(self, stop: Stop, base: Parser, budget: int) -> None:
        self.budget = budget
        self._stop = stop
        self._base = base

    def insertion(self, index: int, spellings: list[str]) -> Edit:
        before = self._stop.tokens[max(index - 1, 0)]
        position = before.position + len(before.text) - 1
        return Edit(index, index, [made_token(spelling, position) for spelling in spellings])

    def progress(self, edit: Edit) -> int:
        """How many of the real tokens from the error on the parser takes, up to WINDOW."""
        stop = self._stop
        resumed = max(stop.index, edit.stop)
        ahead = stop.tokens[resumed : resumed + WINDOW]
        behind = (
            stop.tokens[stop.start : edit.start] + edit.words + stop.tokens[edit.stop : resumed]
        )
        words = behind + ahead
        reached = self._fork(self._base).feed(words, 0, len(words))
        self.budget -= reached
        return WINDOW if reached == len(words) else reached - len(behind)

    def is_enough(self, progress: int) -> bool:
        """Whether an error after this much progress would be a new one."""
        stop = self._stop
        passed = stop.tokens[stop.index : stop.index + max(progress, 0)]
        return progress >= _LEAST_PROGRESS or any(token.text == ";" for token in passed)

    def way_out(self) -> list[str]:
        """The shortest way to end the statement or declaration that has the error."""
        stop = self._stop
        parser = self._fork(self._base)
        parser.feed(stop.tokens, stop.start, stop.index)
        spellings: list[str] = []
        while len(spellings) < _LONGEST_WAY_OUT and not _is_between_items(parser, spellings, stop):
            fitting = [ending for ending in _ENDINGS if parser.takes(ending)]
            if not fitting or parser.feed([made_token(fitting[0], 0)], 0, 1) == 0:
                break
            spellings.append(fitting[0])
        return spellings

    def resynchronization(self) -> Edit | None:
        """Skip to the first token that makes sense after some start of the way out."""
        stop = self._stop
        tokens = stop.tokens
        way_out = self.way_out()
        index = stop.index
        while index < len(tokens) and self.budget > 0:
            text = tokens[index].text
            is_fresh = index > stop.index and tokens[index - 1].text in (";", "}")
            is_anchor = text in BOUNDARIES or text in (")", "]") or text in STATEMENT_KEYWORDS
            if is_fresh or is_anchor or index == len(tokens) - 1:
                edit = self._best_way_to(index, way_out, is_fresh or text == ";")
                if edit is not None:
                    return edit
            index = self.past_group(index) if text in CLOSERS else index + 1
        return None

    def past_group(self, index: int) -> int:
        """The index after the bracket that closes the one at `index`, or if none does, the next.

        Only braces and the parentheses of a `for` reach past a `;`.
        """
        tokens = self._stop.tokens
        opening = tokens[index].text
        is_wide = opening == "{" or tokens[index - 1].text == "for"
        depth = 0
        for later in range(index, len(tokens)):
            self.budget -= 1
            text = tokens[later].text
            if text == opening:
                depth += 1
            elif text == CLOSERS[opening]:
                depth -= 1
                if depth == 0:
                    return later + 1
            elif not is_wide and text in BOUNDARIES:
                break
        return index + 1

    def _best_way_to(self, anchor: int, way_out: list[str], is_sure: bool) -> Edit | None:
        """Going on from the end of a statement is right even if another error is near."""
        best: Edit | None = None
        best_progress = 0 if is_sure else 2 * _LEAST_PROGRESS
        for count in range(len(way_out) + 1):
            edit = self.insertion(self._stop.index, way_out[:count])
            edit.stop = anchor
            progress = self.progress(edit)
            if progress > best_progress:
                best, best_progress = edit, progress
            if progress == WINDOW:
                break
        return best

    def _fork(self, parser: Parser) -> Parser:
        # To copy a phrase or a name is about a hundred times cheaper than to take a token.
        self.budget -= 1 + (len(parser.phrases) + len(parser.scopes.typedefs)) // 100
        return parser.fork()


def made_token(spelling: str, position: int) -> Token:
    """A token that the program lacks. In capitals, `spelling` is a kind."""
    if spelling == "INTEGER":
        return Token("integer", "0", position)
    if spelling == "IDENTIFIER":
        return Token("identifier", "<name>", position)
    kind: TokenKind = "keyword" if spelling in KEYWORDS else "punctuator"
    return Token(kind, spelling, position)


def _is_between_items(parser: Parser, spellings: list[str], stop: Stop) -> bool:
    last = spellings[-1] if spellings else stop.previous.text
    is_after_item = last == ";" or (not spellings and last in ("", "{", "}"))
    return is_after_item and parser.takes("int") and (parser.takes("}") or parser.takes("$END"))
