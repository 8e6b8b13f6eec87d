"""Finds the identifier that caused a syntax error: a misspelt keyword, or an unknown type."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.lex import Token
from c89.core.kit.headers import header_notes
from c89.core.kit.spelling import closest
from c89.plugins.parse_lark.scopes import SOME_TYPE
from c89.plugins.parse_lark.stop import STATEMENT_KEYWORDS, Stop
from c89.plugins.parse_lark.trials import Edit, Trials, made_token

_SPECIFIERS: Final = """
    int char void long short float double unsigned signed struct union enum const volatile static
    extern typedef register
    """.split()
_OTHER_KEYWORDS: Final = [*STATEMENT_KEYWORDS, "sizeof"]
_TAG_KEYWORDS: Final = ("struct", "union", "enum")
_AFTER_TYPE: Final = ("*", "const", "volatile", "restrict")


@final
class Suspect:
    """A name, what to put in its place, and how far that gets the parser.

    One that `is_new` has had no other use so far, so it is to blame whatever else would do as well.
    """

    def __init__(self, name: Token, edit: Edit, progress: int, is_new: bool) -> None:
        self.name = name
        self.edit = edit
        self.progress = progress
        self.is_new = is_new


@final
class Names:
    """Where each identifier of the unit is first used, and which have been blamed already."""

    def __init__(self, tokens: list[Token]) -> None:
        self.blamed: set[str] = set()
        self._first_uses: dict[str, int] = {}
        self._tags: dict[str, str] = {}
        previous = ""
        for token in tokens:
            if token.kind == "identifier":
                if previous in _TAG_KEYWORDS:
                    self._tags.setdefault(token.text, previous)
                elif previous != "." and previous != "->":
                    self._first_uses.setdefault(token.text, token.position)
            previous = token.text

    def is_new(self, name: Token) -> bool:
        return name.text in self.blamed or self._first_uses.get(name.text) == name.position

    def suspect(self, stop: Stop, trials: Trials) -> Suspect | None:
        """Of two that do equally well, a keyword comes before a type."""
        best: Suspect | None = None
        for edit in self._keyword_edits(stop) + self._type_edits(stop):
            name = stop.tokens[edit.start]
            progress = trials.progress(edit)
            is_type = edit.words[0].text == SOME_TYPE
            is_fair = progress > 0 if is_type else trials.is_enough(progress)
            if is_fair and (best is None or progress > best.progress):
                best = Suspect(name, edit, progress, self.is_new(name))
        return best

    def complaint(self, suspect: Suspect, stop: Stop) -> Diagnostic:
        name, position = suspect.name.text, suspect.name.position
        meant = suspect.edit.words[0].text
        if meant in _OTHER_KEYWORDS:
            meant = " ".join([word.text for word in suspect.edit.words])
            message = f"unknown keyword '{name}'; did you mean '{meant}'?"
            return Diagnostic("error", "misspelled-keyword", message, position)
        message = f"unknown type name '{name}'"
        notes = header_notes(name, position)
        if name in self._tags:
            message += f"; use '{self._tags[name]}' keyword to refer to the type"
        elif not notes:
            typedefs = sorted(stop.parser.scopes.typedefs - {SOME_TYPE})
            hint = closest(name, typedefs if meant == SOME_TYPE else [meant, *typedefs])
            if hint is not None:
                message += f"; did you mean '{hint}'?"
        return Diagnostic("error", "unknown-type-name", message, position, notes=notes)

    def _keyword_edits(self, stop: Stop) -> list[Edit]:
        edits = []
        for index in range(stop.start, stop.index + 1):
            name = stop.tokens[index]
            before = stop.tokens[index - 1].text
            may_start = index == stop.start or before in (")", ":", "else", "do")
            if (
                (may_start or index >= stop.index - 2)
                and _is_plain(name, stop)
                and self.is_new(name)
            ):
                keyword = closest(name.text, _OTHER_KEYWORDS + _SPECIFIERS)
                if keyword == "sizeof" and index == stop.start:
                    # `sizeof n = 3;` parses, but no statement is meant to start so.
                    continue
                if name.text in ("elif", "elsif", "elseif"):
                    words = [made_token(word, name.position) for word in ("else", "if")]
                    edits.append(Edit(index, index + 1, words))
                elif keyword is not None and name.text not in self._tags:
                    edits.append(Edit(index, index + 1, [made_token(keyword, name.position)]))
        return edits

    def _type_edits(self, stop: Stop) -> list[Edit]:
        before = stop.index - 1
        while before > stop.start and stop.tokens[before].text in _AFTER_TYPE:
            before -= 1
        indexes = [before] if before >= stop.start else []
        if stop.previous.text == ")":
            # `(T) x` is a cast. But after `int f(void)`, a `;` is likelier than a parameter's type.
            is_cast = before - 2 >= stop.start and stop.token(-3).text == "("
            indexes = [before - 1] if is_cast and not _ends_operand(stop.token(-4)) else []
        else:
            indexes.append(stop.index)
        return [
            Edit(index, index + 1, [Token("identifier", SOME_TYPE, stop.tokens[index].position)])
            for index in indexes
            if _is_plain(stop.tokens[index], stop)
        ]


def _is_plain(token: Token, stop: Stop) -> bool:
    return token.kind == "identifier" and token.text not in stop.parser.scopes.typedefs


def _ends_operand(token: Token) -> bool:
    return token.kind == "identifier" or token.text in (")", "]")
