"""Writes `table.py` from `c89.lark`: run `python -m c89.plugins.parse_lark.generate`.

lark builds the LALR(1) automaton. This module numbers its states in a fixed order, folds NAME into
the two kinds of identifier, and packs the rows as `automaton` describes.
"""

from collections import Counter
from pathlib import Path
from typing import Any

from lark import Lark
from lark.common import ParserConf
from lark.grammar import Rule
from lark.parsers.lalr_analysis import LALR_Analyzer, Shift

FOLDER = Path(__file__).parent
START = "translation_unit"
NAMED_TERMINALS = "$END IDENTIFIER TYPEDEF_NAME INTEGER FLOATING CHARACTER STRING".split()

HEADER = '''\
"""The LALR(1) table of `c89.lark`. Written by `generate`, and read by `automaton`."""

# fmt: off
# ruff: noqa: E501
from typing import Final
'''

Production = tuple[int, int, str]
"""The column of the symbol made, the count of symbols used, and the branch or marker, or "-"."""


def load_grammar() -> Lark:
    return Lark(
        (FOLDER / "c89.lark").read_text(),
        parser="lalr",
        lexer="basic",
        start=START,
        keep_all_tokens=True,
        maybe_placeholders=False,
    )


class Table:
    """lark's automaton for a grammar, as rows of integers."""

    def __init__(self, grammar: Lark) -> None:
        analysis: Any = LALR_Analyzer(ParserConf(grammar.rules, {}, [START]))
        analysis.compute_lalr()
        self.itemsets = analysis.lr0_itemsets
        self.spellings = {terminal.name: terminal.pattern.value for terminal in grammar.terminals}
        self.terminals = NAMED_TERMINALS + sorted(self.spellings, key=self.spellings.__getitem__)
        symbols = self.terminals + sorted({str(rule.origin.name) for rule in grammar.rules})
        self.columns = {name: column for column, name in enumerate(symbols)}
        self.productions = sorted({self._production(rule) for rule in grammar.rules})

        automaton = analysis.parse_table
        self.states = [automaton.start_states[START]]
        self.rows: list[list[int]] = []
        while len(self.rows) < len(self.states):
            self.rows.append(self._row(automaton.states[self.states[len(self.rows)]]))

    def conflicts(self) -> set[tuple[str, str]]:
        """Each terminal that is shifted where a rule could be reduced, with that rule."""
        return {
            (self.spellings.get(terminal.name, terminal.name), str(rule.origin.name))
            for state in self.itemsets
            for terminal, rules in state.lookaheads.items()
            for rule in rules
            if terminal in state.transitions or len(rules) > 1
        }

    def _production(self, rule: Rule) -> Production:
        origin = str(rule.origin.name)
        length = len(rule.expansion)
        is_inline = origin.startswith("_") and length > 0
        is_unit = rule.options.expand1 and length == 1 and not rule.alias
        label = "-" if is_inline or is_unit else str(rule.alias or origin)
        return self.columns[origin], length, label

    def _row(self, larks_actions: dict[str, tuple[Any, Any]]) -> list[int]:
        actions = dict(larks_actions)
        if either := actions.pop("NAME", None):
            if actions.setdefault("IDENTIFIER", either) != either:
                raise ValueError("the grammar lets NAME and IDENTIFIER compete")
            actions.setdefault("TYPEDEF_NAME", either)
        row = [0] * len(self.columns)
        for symbol in sorted(actions, key=self.columns.__getitem__):
            verb, argument = actions[symbol]
            if verb is Shift:
                if argument not in self.states:
                    self.states.append(argument)
                row[self.columns[symbol]] = self.states.index(argument)
            else:
                row[self.columns[symbol]] = ~self.productions.index(self._production(argument))
        # Reducing by default never shifts a wrong token, and finishes the phrase before an error.
        reductions = Counter(cell for cell in row if cell < 0 and self._may_be_default(~cell))
        default = reductions.most_common(1)[0][0] if reductions else 0
        return [cell or default for cell in row]

    def _may_be_default(self, production: int) -> bool:
        """Markers act on scopes, and the start rule ends the parse: both need their lookahead."""
        _, length, label = self.productions[production]
        return length > 0 and label != START

    def packed_row(self, state: int) -> list[int]:
        """The row as its differences from a constant row or an earlier one, whichever are fewer."""
        row = self.rows[state]
        filler = Counter(cell for cell in row if cell <= 0).most_common(1)[0][0]
        bases = [(filler, [filler] * len(row))]
        if len(row) - row.count(filler) > 1:
            bases += enumerate(self.rows[:state], 1)
        code, base = min(bases, key=lambda pair: sum(map(int.__ne__, pair[1], row)))
        changes = [(column, cell) for column, cell in enumerate(row) if cell != base[column]]
        return [code, *(number for change in changes for number in change)]


def module_text(table: Table) -> str:
    terminals = " ".join(table.spellings.get(name, name) for name in table.terminals)
    productions = "".join(f"{made} {used} {label}\n" for made, used, label in table.productions)
    rows = "".join(f"    {tuple(table.packed_row(state))},\n" for state in range(len(table.rows)))
    return (
        f"{HEADER}\n"
        f'TERMINALS: Final = "{terminals}"\n\n'
        f"COLUMNS: Final = {len(table.columns)}\n\n"
        f'PRODUCTIONS: Final = """\\\n{productions}"""\n\n'
        f"ROWS: Final[tuple[tuple[int, ...], ...]] = (\n{rows})\n"
    )


if __name__ == "__main__":
    (FOLDER / "table.py").write_text(module_text(Table(load_grammar())))
