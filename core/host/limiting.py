"""Applies a RequestLimit, with which the `verify` role bisects the requests of a compile."""

from __future__ import annotations

from collections.abc import Callable

from c89.contracts.trials import RequestLimit, Step
from c89.core.host.byte_text import to_native
from c89.core.host.checking import function_of
from c89.core.host.discovery import PluginInfo
from c89.core.host.selection import PASS, Selection


class Limiter:
    """`record` hears of each request before its plugin does, since the compile may not survive it.

    It is given the number of requests so far, and the last that was within the limit.
    """

    def __init__(
        self, limit: RequestLimit, level: int, record: Callable[[int, Step | None], None]
    ) -> None:
        self._limit = limit
        self._record = record
        self._requests = 0
        self._last_step: Step | None = None
        self._stand_ins: list[PluginInfo] = []
        if limit.role != PASS:
            chosen = [] if limit.stand_in is None else [to_native(limit.stand_in.selector)]
            self._stand_ins = Selection(chosen, level=level).candidates(limit.role)

    def route(self, role: str, candidates: list[PluginInfo], request: object) -> list[PluginInfo]:
        """The plugins that get this request, in place of `candidates`."""
        if role != self._limit.role:
            return candidates
        self._requests += 1
        is_within = self._requests <= self._limit.count
        if is_within:
            self._last_step = Step(role, candidates[0].name, function_of(request))
        self._record(self._requests, self._last_step)
        return candidates if is_within else self._stand_ins
