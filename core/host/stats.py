"""Time, calls, counters and hand-overs, per role and pass."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from time import perf_counter

from c89.core.records import field, record


@record()
class Usage:
    """What one plugin did in one role. `seconds` leaves out the services that it asked."""

    role: str
    plugin: str
    calls: int = 0
    seconds: float = 0.0
    counters: dict[str, int] = field(default_factory=dict)
    hand_overs: list[str] = field(default_factory=list)


class Stats:
    """One clock, whose time goes to whichever usage was entered last."""

    def __init__(self, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self.usages: dict[tuple[str, str], Usage] = {}
        self.defaults_asked = 0
        self._running: list[Usage] = []
        self._since = 0.0

    def usage(self, role: str, plugin: str) -> Usage:
        usage = self.usages.get((role, plugin))
        if usage is None:
            usage = self.usages[role, plugin] = Usage(role, plugin)
        return usage

    def enter(self, usage: Usage) -> None:
        self._charge()
        usage.calls += 1
        self._running.append(usage)

    def leave(self) -> None:
        self._charge()
        self._running.pop()

    def swap(self, running: list[Usage]) -> list[Usage]:
        """Go on with other work that is under way, and return the present work."""
        self._charge()
        present, self._running = self._running, running
        return present

    def reset(self) -> None:
        """Count from nothing again, in the same usages."""
        for usage in self.usages.values():
            usage.calls, usage.seconds, usage.counters, usage.hand_overs = 0, 0.0, {}, []

    def used(self) -> list[Usage]:
        return [usage for usage in self.usages.values() if usage.calls or usage.hand_overs]

    def add(self, usages: Iterable[Usage]) -> None:
        """Count in what another process did."""
        for theirs in usages:
            ours = self.usage(theirs.role, theirs.plugin)
            ours.calls += theirs.calls
            ours.seconds += theirs.seconds
            ours.hand_overs += theirs.hand_overs
            for name, count in theirs.counters.items():
                ours.counters[name] = ours.counters.get(name, 0) + count

    def _charge(self) -> None:
        now = self._clock()
        if self._running:
            self._running[-1].seconds += now - self._since
        self._since = now


def render_stats(usages: Iterable[Usage]) -> str:
    """The table that `--stats` prints."""
    rows = list(usages)
    lines = [f"{'role':<12}{'plugin':<20}{'calls':>8}{'seconds':>10}"]
    for usage in rows:
        counters = " ".join(f"{name}={count}" for name, count in sorted(usage.counters.items()))
        row = (
            f"{usage.role:<12}{usage.plugin:<20}{usage.calls:>8}{usage.seconds:>10.3f}  {counters}"
        )
        lines.append(row.rstrip())
    lines.append(f"{'total':<40}{sum(usage.seconds for usage in rows):>10.3f}")
    lines += [hand_over for usage in rows for hand_over in usage.hand_overs]
    return "\n".join(lines) + "\n"
