"""The expanded text and its spans. Each passage becomes one line.

The model does not say where a token came from, so that is told by its spelling: it is from the
first macro whose body has it, or else from the arguments.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from c89.contracts.base import ByteText
from c89.contracts.source_map import NO_EXPANSION, Expansion, Span
from c89.plugins.preprocess_agent.macros import Macro, reach
from c89.plugins.preprocess_agent.passages import Passage, Use
from c89.plugins.preprocess_agent.source import Token, spell, spellings

_NEVER_JOIN = frozenset("()[]{},;")


def merged(passage: Passage, replacements: list[list[Token]]) -> list[Token]:
    tokens = list(passage.tokens)
    for use, replacement in reversed(list(zip(passage.uses, replacements))):
        name = tokens[use.start]
        tokens[use.start : use.end] = [_at(name, token) for token in replacement]
    return tokens


class Output:
    def __init__(self) -> None:
        self.spans: list[Span] = []
        self.expansions: list[Expansion] = []
        self._parts: list[ByteText] = []
        self._length = 0

    @property
    def text(self) -> ByteText:
        return "".join(self._parts)

    def write(self, passage: Passage, replacements: list[list[Token]]) -> None:
        first = passage.tokens[0]
        if passage.is_pragma:
            self.spans.append(Span(self._length, passage.inclusion, first.line, 1))
            self._end_line(f"#pragma {spell(passage.tokens[2:])}".rstrip(" "))
            return
        traced = list(self._traced(passage, replacements))
        if not traced:
            return
        self.spans.append(Span(self._length, passage.inclusion, first.line, 1))
        text = " " * (first.column - 1)
        previous, source = Token("", False, first.line, first.column), NO_EXPANSION
        for token, expansion in traced:
            gap = token.column - previous.column - len(previous.text)
            is_copied_on = token.line == previous.line and gap >= 0 and expansion == NO_EXPANSION
            if is_copied_on and source == NO_EXPANSION and (gap <= 1 or token.follows_space):
                text += " " * gap
            else:
                may_join = not (previous.text in _NEVER_JOIN or token.text in _NEVER_JOIN)
                is_same = expansion == source != NO_EXPANSION
                text += " " * bool(previous.text and (token.follows_space or may_join))
                if not is_same:
                    offset = self._length + len(text)
                    self.spans.append(
                        Span(offset, passage.inclusion, token.line, token.column, expansion)
                    )
            text += token.text
            previous, source = token, expansion
        self._end_line(text)

    def _end_line(self, text: ByteText) -> None:
        self._parts.append(text + (" \n" if text.endswith("\\") else "\n"))
        self._length += len(self._parts[-1])

    def _traced(
        self, passage: Passage, replacements: list[list[Token]]
    ) -> Iterator[tuple[Token, int]]:
        """Each token at its place, with the expansion that it is from."""
        end = 0
        for use, replacement in zip(passage.uses, replacements):
            yield from ((token, NO_EXPANSION) for token in passage.tokens[end : use.start])
            yield from self._traced_use(passage, use, replacement)
            end = use.end
        yield from ((token, NO_EXPANSION) for token in passage.tokens[end:])

    def _traced_use(
        self, passage: Passage, use: Use, replacement: Sequence[Token]
    ) -> Iterator[tuple[Token, int]]:
        written = passage.tokens[use.start : use.end]
        name = written[0]
        copies = {token.text: token for token in reversed(written)}
        # A system header's macro has the first claim, since only its text may use extensions.
        macros = sorted(
            reach(spellings(written), passage.macros).values(), key=lambda each: not each.is_system
        )
        outermost = self._record(passage.macros[name.text], NO_EXPANSION)
        recorded = {name.text: outermost}
        for token in replacement:
            owner = next((macro for macro in macros if token.text in macro.words), None)
            if owner is None and token.text in copies:
                yield _at(copies[token.text], token), NO_EXPANSION
                continue
            if owner is not None and owner.name.text not in recorded:
                recorded[owner.name.text] = self._record(owner, outermost)
            yield _at(name, token), outermost if owner is None else recorded[owner.name.text]

    def _record(self, macro: Macro, parent: int) -> int:
        name = macro.name
        self.expansions.append(
            Expansion(name.text, macro.inclusion, name.line, parent, name.column)
        )
        return len(self.expansions) - 1


def _at(place: Token, token: Token) -> Token:
    return Token(token.text, token.follows_space, place.line, place.column)
