"""The greedy search that every shrinker shares.

A reduction lists the sites where it could make a thing smaller, and applies itself to some of them.
As in delta debugging, it is tried on all its sites at once, then on halves, and so on down to one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

ThingT = TypeVar("ThingT")
ItemT = TypeVar("ItemT")

# A candidate that is never tried still takes time to make.
_CANDIDATES_PER_ATTEMPT = 10


class Reduction(NamedTuple, Generic[ThingT]):
    """`apply` leaves the thing as it was, and gives a new one, or None if that would be invalid.

    Sites that `are_rivals` are tried only one at a time, the last first.
    """

    sites: Callable[[ThingT], Sequence[Any]]
    apply: Callable[[ThingT, Sequence[Any]], ThingT | None]
    are_rivals: bool = False


class Search(Generic[ThingT]):
    """`best` is the smallest thing known to fail. `still_fails` is asked `attempts` times at most.

    Things with one `key` are the same, so only the first of them is tried.
    """

    def __init__(
        self,
        start: ThingT,
        still_fails: Callable[[ThingT], bool],
        attempts: int,
        key: Callable[[ThingT], object],
    ) -> None:
        self.best = start
        self._still_fails = still_fails
        self._attempts = attempts
        self._candidates = attempts * _CANDIDATES_PER_ATTEMPT
        self._key = key
        self._seen = {hash(key(start))}

    def run(self, reductions: Sequence[Reduction[ThingT]]) -> ThingT:
        """Go round the reductions until none helps."""
        while self.go_round(reductions):
            pass
        return self.best

    def go_round(self, reductions: Sequence[Reduction[ThingT]]) -> bool:
        """Whether any of them helped."""
        start = self.best
        for reduction in reductions:
            if self._may_go_on():
                self._reduce(reduction)
        return self.best is not start

    def _may_go_on(self) -> bool:
        return self._attempts > 0 and self._candidates > 0

    def _reduce(self, reduction: Reduction[ThingT]) -> None:
        sites = reduction.sites(self.best)
        size = 1 if reduction.are_rivals else len(sites)
        while size:
            # From the end, since what comes later depends on what comes earlier.
            end = len(sites)
            while end > 0 and self._may_go_on():
                first = max(end - size, 0)
                if self._offer(reduction.apply(self.best, sites[first:end])):
                    sites = reduction.sites(self.best)
                end = min(first, len(sites))
            size = (min(size, len(sites)) + 1) // 2 if size > 1 else 0

    def _offer(self, candidate: ThingT | None) -> bool:
        self._candidates -= 1
        if candidate is None:
            return False
        key = hash(self._key(candidate))
        if key in self._seen:
            return False
        self._seen.add(key)
        self._attempts -= 1
        if not self._still_fails(candidate):
            return False
        self.best = candidate
        return True


def without(items: Sequence[ItemT], indices: Sequence[int]) -> list[ItemT]:
    gone = set(indices)
    return [item for index, item in enumerate(items) if index not in gone]


def once(_: object) -> range:
    """The sites of a reduction that applies to the whole thing."""
    return range(1)
