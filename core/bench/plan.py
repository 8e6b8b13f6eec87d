"""What is to be measured, and what was."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from c89.core.errors import UsageError

Figures = dict[str, float]
"""Sizes and counts, by the names that the JSON report gives them."""

_LONGEST_LIMIT = 1e6


@dataclass(frozen=True)
class Side:
    """One way to build. `words` are c89's flags, or if `is_outside` another compiler's command."""

    label: str
    words: tuple[str, ...]
    is_outside: bool = False


@dataclass(frozen=True)
class Program:
    """`words` are the files and flags that every side builds it from."""

    name: str
    words: tuple[str, ...]
    arguments: tuple[str, ...] = ()
    input_file: str | None = None


@dataclass(frozen=True)
class SavedRequests:
    """A folder that `--save-requests` wrote, with the files in it for each role."""

    name: str
    files: dict[str, list[str]]


Workload = Program | SavedRequests


@dataclass(frozen=True)
class Plan:
    sides: Sequence[Side]
    workloads: Sequence[Workload]
    runs: int = 12
    compile_runs: int = 4
    counts_instructions: bool = False
    timeout: float = 60
    compile_timeout: float = 600

    def __post_init__(self) -> None:
        if self.runs < 1:
            raise UsageError("--runs must be at least 1")
        if self.compile_runs < 0:
            raise UsageError("--compile-runs cannot be negative")
        if not all(0 < limit <= _LONGEST_LIMIT for limit in (self.timeout, self.compile_timeout)):
            raise UsageError(f"a time limit is above 0 and at most {_LONGEST_LIMIT:.0f} seconds")

    @property
    def own_sides(self) -> list[Side]:
        return [side for side in self.sides if not side.is_outside]


@dataclass
class Record:
    """One workload on one side. The lists have an entry for each round.

    `samples` are CPU seconds or instructions. `digest` is the executable's, if there is one.
    """

    samples: list[float] = field(default_factory=list)
    role_seconds: list[dict[str, float]] = field(default_factory=list)
    digest: str | None = None
    code_bytes: int | None = None
    functions: dict[str, Figures] = field(default_factory=dict)
    hand_overs: list[str] = field(default_factory=list)

    def seconds_in(self, roles: Sequence[str]) -> list[float]:
        return [sum(each.get(role, 0.0) for role in roles) for each in self.role_seconds]

    def totals(self) -> Figures:
        totals: Figures = defaultdict(int)
        for figures in self.functions.values():
            for name, amount in figures.items():
                totals[name] += amount
        totals.pop("code_bytes", None)
        if self.code_bytes is not None:
            totals["code_bytes"] = self.code_bytes
        return dict(totals)


Records = dict[str, dict[Side, Record]]
"""By the workload's name, and then by side."""
