"""Unpacks the generated table.

A row has a column for each terminal and then for each nonterminal. A positive cell is the state to
go to, a negative one is the complement of a production to reduce by, and zero is an error.

A packed row is a base and then pairs of column and cell. A positive base names an earlier row,
counted from 1, to start from. Any other base is a cell to fill the row with.
"""

from __future__ import annotations

from sys import intern
from typing import Final, final

from c89.contracts.grammar import PLAIN_SPELLINGS, ROOT
from c89.plugins.parse_lark import table

# What a reduction does, besides changing the state.
UNIT: Final = 0
INLINE: Final = 1
BRANCH: Final = 2
MARKER: Final = 3


@final
class Production:
    """Makes the nonterminal in `column` from `length` symbols. `label` is a rule or a marker."""

    def __init__(self, column: int, length: int, label: str) -> None:
        self.column = column
        self.length = length
        self.label = intern(label)
        if label == "-":
            self.effect = UNIT if length == 1 else INLINE
        else:
            self.effect = MARKER if label.startswith("_") else BRANCH


def _unpack_productions() -> list[Production]:
    productions = []
    for line in table.PRODUCTIONS.splitlines():
        column, length, label = line.split()
        productions.append(Production(int(column), int(length), label))
    return productions


def _unpack_rows() -> list[list[int]]:
    rows: list[list[int]] = []
    for numbers in table.ROWS:
        base = numbers[0]
        row = rows[base - 1].copy() if base > 0 else [base] * table.COLUMNS
        for index in range(1, len(numbers), 2):
            row[numbers[index]] = numbers[index + 1]
        rows.append(row)
    return rows


def _unpack_terminals() -> dict[str, int]:
    columns = {name: column for column, name in enumerate(table.TERMINALS.split())}
    return columns | {other: columns[plain] for other, plain in PLAIN_SPELLINGS.items()}


PRODUCTIONS: Final = _unpack_productions()
ROWS: Final = _unpack_rows()
TERMINALS: Final = _unpack_terminals()
"""The column of each terminal: by spelling, or in capitals by kind."""

END: Final = TERMINALS["$END"]
IDENTIFIER: Final = TERMINALS["IDENTIFIER"]
TYPEDEF_NAME: Final = TERMINALS["TYPEDEF_NAME"]


def skip_units(below: int, state: int, terminal: int) -> int:
    """The state on top of `below` once every unit reduction that `terminal` calls for is done."""
    while True:
        action = ROWS[state][terminal]
        if action >= 0 or PRODUCTIONS[~action].effect != UNIT:
            return state
        state = ROWS[below][PRODUCTIONS[~action].column]


def can_shift(states: list[int], terminal: int) -> bool:
    """Whether a parser with this stack would take `terminal` next."""
    stack = states.copy()
    while True:
        action = ROWS[stack[-1]][terminal]
        if action >= 0:
            return action > 0
        production = PRODUCTIONS[~action]
        if production.label == ROOT:
            return True
        del stack[len(stack) - production.length :]
        stack.append(ROWS[stack[-1]][production.column])
