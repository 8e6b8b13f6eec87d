"""Consecutive seeds, until enough programs have been judged.

A seed is started only if it is sure to be needed, so the seeds do not depend on the number of jobs.
"""

from __future__ import annotations

import json
from collections.abc import Iterator

from c89.core.errors import ToolError
from c89.core.fuzz.csmith import LARGEST_SEED
from c89.core.fuzz.failures import JSON_VERSION, Failure
from c89.core.fuzz.judging import Judgement
from c89.core.fuzz.lanes import Lanes
from c89.core.fuzz.memory import Memory
from c89.core.fuzz.plan import Plan

# About one in ten of Csmith's programs runs for too long. So many in a row is no accident.
_MOST_SKIPS_IN_A_ROW = 20


class Campaign:
    def __init__(self, plan: Plan, first_seed: int, count: int) -> None:
        self.plan = plan
        self.first_seed = first_seed
        self.count = count
        self.passed = 0
        self.failures: dict[int, Failure] = {}
        self.skipped: dict[int, str] = {}
        self._next_seed = first_seed
        self._unfinished: set[int] = set()

    @property
    def judged(self) -> int:
        return self.passed + len(self.failures)

    def run(self, lanes: Lanes, memory: Memory | None = None) -> Iterator[Judgement]:
        skips_in_a_row = 0
        while self.judged < self.count:
            judgement = self._start_more(lanes, memory)
            if judgement is None:
                judgement = lanes.next_judgement()
                if memory is not None:
                    memory.keep(judgement)
            self._note(judgement)
            yield judgement
            skips_in_a_row = skips_in_a_row + 1 if judgement.skipped else 0
            if skips_in_a_row == _MOST_SKIPS_IN_A_ROW:
                raise ToolError(
                    f"{skips_in_a_row} seeds in a row gave no program to judge; "
                    f"seed {judgement.seed}: {judgement.skipped}"
                )

    def summary(self) -> str:
        configurations = len(self.plan.configurations)
        unfinished = f", {len(self._unfinished)} unfinished" if self._unfinished else ""
        return (
            f"seeds {self.first_seed} to {self._next_seed - 1}, "
            f"in {configurations} configuration{'s' * (configurations > 1)}: "
            f"{self.passed} passed, {len(self.failures)} failed, "
            f"{len(self.skipped)} skipped{unfinished}"
        )

    def as_json(self) -> bytes:
        csmith = self.plan.csmith
        document = {
            "version": JSON_VERSION,
            "csmith": {"version": csmith.version, "options": csmith.options},
            "reference": self.plan.settings.reference,
            "configurations": self.plan.configurations,
            "seeds": {"first": self.first_seed, "last": self._next_seed - 1},
            "counts": {
                "judged": self.judged,
                "passed": self.passed,
                "failed": len(self.failures),
                "skipped": len(self.skipped),
            },
            "failures": [
                {"folder": failure.folder, **failure.record}
                for _, failure in sorted(self.failures.items())
            ],
            "skipped": [
                {"seed": seed, "reason": reason} for seed, reason in sorted(self.skipped.items())
            ],
            "unfinished": sorted(self._unfinished),
        }
        return json.dumps(document, indent=1).encode() + b"\n"

    def _start_more(self, lanes: Lanes, memory: Memory | None) -> Judgement | None:
        """Up to the first seed that was judged before an interruption."""
        while lanes.has_room() and self.judged + lanes.busy_count < self.count:
            seed = self._take_seed()
            earlier = None if memory is None else memory.recall(seed)
            if earlier is not None:
                return earlier
            lanes.start(seed)
        return None

    def _take_seed(self) -> int:
        seed = self._next_seed
        if seed > LARGEST_SEED:
            raise ToolError(f"Csmith has no seed above {LARGEST_SEED}")
        self._next_seed += 1
        self._unfinished.add(seed)
        return seed

    def _note(self, judgement: Judgement) -> None:
        if judgement.failure is not None:
            self.failures[judgement.seed] = judgement.failure
        elif judgement.skipped:
            self.skipped[judgement.seed] = judgement.skipped
        else:
            self.passed += 1
        self._unfinished.remove(judgement.seed)
