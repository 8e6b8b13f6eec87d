"""The name that a misspelt word was probably meant to be, for "did you mean"."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Final

# A change of case costs half as much as any other edit.
_EDIT: Final = 2
_CASE_CHANGE: Final = 1

# A hint is not worth more work than this, however large the program.
_MOST_CANDIDATES: Final = 10_000
_MOST_COMPARISONS: Final = 200
_LONGEST_WORD: Final = 64


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """The first of the nearest candidates, if about two thirds of it are spelt as in `word`.

    Give the likeliest candidates first, in an order that is the same on every run: only the first
    10,000 are read. Names such as `_Reserved` are offered only for a word that starts with `_`.
    """
    if len(word) > _LONGEST_WORD:
        return None
    best: str | None = None
    best_cost = _EDIT * _LONGEST_WORD
    for least_cost, candidate in _shortlist(word, candidates):
        limit = min(_tolerance(len(word), len(candidate)), best_cost - 1)
        if least_cost <= limit:
            cost = _distance(word, candidate, limit)
            if cost <= limit:
                best, best_cost = candidate, cost
    return best


def _shortlist(word: str, candidates: Iterable[str]) -> list[tuple[int, str]]:
    """The candidates that share the most letters with the word, each with a floor on its cost."""
    letters = set(word.lower())
    tolerances = {
        length: _tolerance(len(word), length)
        for length in range(1, 2 * len(word) + 2)
        if _EDIT * abs(length - len(word)) <= _tolerance(len(word), length)
    }
    found: list[tuple[int, int, str]] = []
    for candidate in islice(candidates, _MOST_CANDIDATES):
        tolerance = tolerances.get(len(candidate))
        if tolerance is None or candidate == word:
            continue
        others = set(candidate.lower())
        edits = max(len(letters - others), len(others - letters), abs(len(candidate) - len(word)))
        if _EDIT * edits <= tolerance and (word.startswith("_") or not _is_reserved(candidate)):
            found.append((_EDIT * edits, len(found), candidate))
    likeliest = sorted(found)[:_MOST_COMPARISONS]
    likeliest.sort(key=lambda entry: entry[1])
    return [(least_cost, candidate) for least_cost, _, candidate in likeliest]


def _is_reserved(name: str) -> bool:
    return name.startswith("__") or (name.startswith("_") and name[1:2].isupper())


def _tolerance(one_length: int, other_length: int) -> int:
    """The highest cost at which a hint still makes sense."""
    longer = max(one_length, other_length)
    if longer <= 1:
        return 0
    if abs(one_length - other_length) <= 1:
        return _EDIT * max(longer // 3, 1)
    return _EDIT * (longer + 2) // 3


def _distance(one: str, other: str, limit: int) -> int:
    """The cost of the insertions, deletions, changes and swaps between two words.

    Any cost above `limit` may stand for a higher one.
    """
    before: list[int] = []
    above = [_EDIT * column for column in range(len(other) + 1)]
    for row, letter in enumerate(one):
        costs = [_EDIT * (row + 1)]
        for column, theirs in enumerate(other):
            cost = min(above[column] + _change(letter, theirs), above[column + 1] + _EDIT)
            if row and column and letter == other[column - 1] and one[row - 1] == theirs:
                cost = min(cost, before[column - 1] + _EDIT)
            costs.append(min(cost, costs[column] + _EDIT))
        if min(costs) > limit:
            return limit + 1
        before, above = above, costs
    return above[-1]


def _change(one: str, other: str) -> int:
    if one == other:
        return 0
    return _CASE_CHANGE if one.lower() == other.lower() else _EDIT
