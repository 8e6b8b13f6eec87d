"""The expanded text and its spans. Each logical line that yields tokens becomes one line."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.source_map import NO_EXPANSION, Span
from c89.plugins.preprocess_std.tokens import NUMBER, PUNCTUATOR, UNTERMINATED, Token

# Besides C89's own punctuators: comments, trigraphs, and the digraphs of later readers.
_JOINING_PAIRS: Final = frozenset(
    "++ -- -> << >> <= >= == != && || += -= *= /= %= &= |= ^= ## .. /* // ?? <: :> <% %> %:".split()
)
_SEPARATORS: Final = frozenset("()[]{},;~")


@final
class Output:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.spans: list[Span] = []
        self.length = 0

    def text(self) -> str:
        return "\n".join(self.lines) + "\n" if self.lines else ""

    def write_line(self, text: str, inclusion: int, line: int) -> None:
        self.spans.append(Span(self.length, inclusion, line, 1))
        self._append(text)

    def write_tokens(self, tokens: list[Token], inclusion: int, start: Token) -> None:
        """Write the expansion of the line whose first token was `start`."""
        spans = self.spans
        # Only a directive has a `#` in the first column.
        indent = max(start.column - 1, int(tokens[0].text.startswith("#")))
        pieces = [" " * indent]
        offset = self.length + indent
        expansion = NO_EXPANSION
        line = column = 0
        if indent:
            spans.append(Span(self.length, inclusion, start.line, 1))
            line = start.line
            column = indent + 1
        previous: Token | None = None
        for token in tokens:
            gap = 0
            if token.expansion != expansion:
                continues_span = False
            elif expansion != NO_EXPANSION:
                continues_span = True
            else:
                gap = token.column - column
                continues_span = token.line == line and gap >= 0
                if previous is not None and token.follows_space != (gap > 0):
                    continues_span = False
            if expansion != NO_EXPANSION or not continues_span:
                is_apart = previous is not None and (token.follows_space or _join(previous, token))
                gap = int(is_apart)
            if gap:
                pieces.append(" " * gap)
                offset += gap
            if not continues_span:
                expansion = token.expansion
                line = token.line
                spans.append(Span(offset, inclusion, line, token.column, expansion))
            pieces.append(token.text)
            offset += len(token.text)
            column = token.column + len(token.text)
            previous = token
        self._append("".join(pieces))

    def _append(self, line: str) -> None:
        if line.endswith("\\"):
            line += " "  # A stray backslash must not turn into a splice.
        self.lines.append(line)
        self.length += len(line) + 1


def _join(left: Token, right: Token) -> bool:
    """Whether two tokens might be read differently if nothing stood between them."""
    if left.text in _SEPARATORS or right.text in _SEPARATORS:
        return False
    if left.kind != PUNCTUATOR:
        if right.kind != PUNCTUATOR or left.kind == UNTERMINATED:
            return True
        takes_sign = left.text[-1] in "eEpP" and right.text[0] in "+-"
        return left.kind == NUMBER and (takes_sign or right.text[0] == ".")
    if right.kind == NUMBER:
        return left.text.endswith(".")
    return left.text[-1] + right.text[0] in _JOINING_PAIRS
