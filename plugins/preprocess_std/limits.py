"""How much work a unit may ask for. Within these limits, the cost is linear in the source.

A few lines of macros or includes can double their text forty times over, so what is counted is
the work done, which may be far more than the text that results.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.source_map import NO_EXPANSION
from c89.plugins.preprocess_std.context import Context, Stopped
from c89.plugins.preprocess_std.macros import Macro, MacroTable
from c89.plugins.preprocess_std.tokens import NAME, Token

MAX_INCLUDE_DEPTH: Final = 200
MAX_INCLUSIONS: Final = 100_000
MAX_REREAD_LINES: Final = 1_000_000
MAX_REREAD_BYTES: Final = 32_000_000

MAX_NESTING: Final = 10_000
"""Of conditionals, of the operands of one condition, and of macros used by macros."""
MAX_ARGUMENT_NESTING: Final = 1_000
MAX_PASTED_BYTES: Final = 100_000

MAX_TOKENS_OF_USE: Final = 5_000_000
MAX_TOKENS: Final = 10_000_000
MAX_EXPANDED_BYTES: Final = 100_000_000
GROWTH_PER_BYTE: Final = 10
"""Each byte of source raises the last two limits by this much."""

_TOKENS_BEFORE_FORECAST: Final = 20_000
_UNKNOWN: Final = -1


@final
class Budget:
    """`use` is the name of the outermost macro being replaced."""

    def __init__(self, context: Context, table: MacroTable) -> None:
        self.context = context
        self.table = table
        self.texts_read: set[str] = set()
        self.reread_lines = 0
        self.reread_bytes = 0
        self.growth = 0
        self.use = Token(NAME, "", False, 1, 1, NO_EXPANSION)
        self.tokens = 0
        self.token_ceiling = 0
        self.forecast_at = 0
        self.expanded_bytes = 0

    def spend_on_file(self, text: str, line_count: int, header: Token) -> None:
        """A file is known by its text, since it has endless names, such as `././a.h`."""
        if text in self.texts_read:
            self.reread_lines += line_count
            self.reread_bytes += len(text)
        else:
            self.texts_read.add(text)
            self.growth += GROWTH_PER_BYTE * len(text)
        if len(self.context.inclusions) > MAX_INCLUSIONS:
            message = f"the number of #includes exceeds the limit of {MAX_INCLUSIONS}"
        elif self.reread_lines > MAX_REREAD_LINES:
            message = f"files included again exceed the limit of {MAX_REREAD_LINES} lines"
        elif self.reread_bytes > MAX_REREAD_BYTES:
            message = f"files included again exceed the limit of {MAX_REREAD_BYTES} bytes"
        else:
            return
        raise self.context.stop("include-limit", message, header)

    def start_use(self, name: Token) -> None:
        self.use = name
        self.token_ceiling = min(self.tokens + MAX_TOKENS_OF_USE, MAX_TOKENS + self.growth)
        self.forecast_at = self.tokens + _TOKENS_BEFORE_FORECAST

    def forecast(self, active: list[Macro]) -> None:
        """Once a use has grown long, give it up early if it is bound to pass the limit."""
        self.forecast_at = self.token_ceiling
        costs: dict[str, int] = {}
        for macro in active:
            if self._cost(macro, costs, 0) > MAX_TOKENS_OF_USE:
                raise self.exceeded(f"{MAX_TOKENS_OF_USE} tokens")

    def spend_tokens(self, count: int) -> None:
        self.tokens += count
        if self.tokens > self.token_ceiling:
            if self.token_ceiling < MAX_TOKENS + self.growth:
                raise self.exceeded(f"{MAX_TOKENS_OF_USE} tokens")
            raise self.exceeded(f"{self.token_ceiling} tokens for all the macros of this file")

    def spend_bytes_of(self, tokens: list[Token]) -> None:
        """To be called before their spellings are joined."""
        self.expanded_bytes += sum([len(token.text) for token in tokens])
        ceiling = MAX_EXPANDED_BYTES + self.growth
        if self.expanded_bytes > ceiling:
            raise self.exceeded(f"{ceiling} bytes for all the macros of this file")

    def _cost(self, macro: Macro, costs: dict[str, int], depth: int) -> int:
        """The tokens that a macro spends, if no arguments, `##` or cycle can come into it."""
        if macro.name in costs:
            return costs[macro.name]
        costs[macro.name] = _UNKNOWN
        if macro.is_function_like or macro.has_operators or depth == MAX_NESTING:
            return _UNKNOWN
        cost = 1
        for part in self.table.body_of(macro):
            inner = self.table.by_name.get(part.text)
            inner_cost = 0 if inner is None else self._cost(inner, costs, depth + 1)
            if inner_cost == _UNKNOWN or part.text == "defined":
                return _UNKNOWN
            cost += 1 + inner_cost
        costs[macro.name] = cost
        return cost

    def exceeded(self, limit: str) -> Stopped:
        message = f'expansion of macro "{self.use.text}" exceeds the limit of {limit}'
        return self.context.stop("macro-expansion-limit", message, self.use)
