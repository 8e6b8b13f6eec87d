"""Puts a plugin through the stages of the check, up to the first finding."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from c89.contracts import wire
from c89.contracts.trials import Outcome
from c89.core.conformance import schedule
from c89.core.conformance.corpus import Program
from c89.core.conformance.diagnosis import determinism, programs, requests
from c89.core.conformance.diagnosis.findings import Inquiry, finding_of
from c89.core.conformance.generated import generated_requests
from c89.core.conformance.isolation.cells import HASH_SEEDS, Cells
from c89.core.conformance.isolation.jobs import Ask, Job, Load, Question, Result
from c89.core.conformance.plan import Plan
from c89.core.conformance.report import Finding, Report, Stage
from c89.core.conformance.sampling import spread
from c89.core.conformance.text_report import counted
from c89.core.host.checking import feature_needed
from c89.core.verify.sandbox import UNCONFINED
from c89.core.verify.tools import LLVM, find_program, require_llvmlite

ItemT = TypeVar("ItemT")

Progress = Callable[[str], None]
"""Is told what is going on."""

_REQUESTS_PER_JOB = 200
# At the usual count, for each of the three stages that they come from.
_REPEATED_REQUESTS = 24
_REPEATED_BYTES = 600_000


def examine(plan: Plan, cells: Cells, progress: Progress = lambda doing: None) -> Report:
    """Raises an Error if it is not the plugin's fault that the check cannot be made."""
    for tool in ("as", "ld"):
        find_program(tool, "install binutils")
    if plan.plugin().is_builtin and plan.plugin().name == LLVM:
        require_llvmlite("the llvm back end")
    return _Examination(plan, cells, progress).run()


class _Examination:
    """A stage gives a Finding, or a summary of what passed."""

    def __init__(self, plan: Plan, cells: Cells, progress: Progress) -> None:
        self._plan = plan
        self._cells = cells
        self._progress = progress
        self._report = Report(plan.plugin().name, plan.role, plan.seed, plan.count)
        self._missing_features: list[str] = []
        self._to_repeat: list[Question] = []

    def run(self) -> Report:
        report = self._report
        for name, stage, applies in (
            ("loading", self._load, lambda: True),
            ("generated requests", self._generated, lambda: schedule.request_count(self._plan)),
            ("programs", self._programs, lambda: self._plan.role != "verify"),
            ("invalid programs", self._invalid, lambda: schedule.invalid_exercises(self._plan)),
            ("determinism", self._determinism, lambda: True),
        ):
            if not applies():
                continue
            if report.finding is not None:
                report.stages.append(Stage(name, "not-run"))
                continue
            self._progress(name)
            outcome = stage()
            if isinstance(outcome, Finding):
                report.finding = outcome
                report.stages.append(Stage(name, "failed"))
            else:
                report.stages.append(Stage(name, "passed", outcome))
        return report

    def _load(self) -> Finding | str:
        loaded = self._run(Load())
        if loaded.fault is not None:
            return finding_of(self._plan, loaded.fault, "", [self._plan.command()])
        self._plan = dataclasses.replace(self._plan, role=loaded.role)
        self._report.role = loaded.role
        self._missing_features = loaded.missing_features
        if loaded.missing_features:
            names = ", ".join(loaded.missing_features)
            self._report.notes.append(f"nothing was tried that needs a feature it lacks: {names}")
        if not loaded.is_confined:
            self._report.notes.append(UNCONFINED)
        plugin = self._plan.plugin()
        return (
            f"{plugin.distribution} {plugin.version}" if plugin.distribution else self._plan.choice
        )

    def _generated(self) -> Finding | str:
        plan, count = self._plan, schedule.request_count(self._plan)
        asked: list[Question] = []
        for first in range(0, count, _REQUESTS_PER_JOB):
            made = generated_requests(
                plan.role, plan.seed, min(_REQUESTS_PER_JOB, count - first), first
            )
            questions = [
                Question(wire.encode(request), getattr(request, "level", 0))
                for request in made
                if not self._missing_features or not feature_needed(request, self._missing_features)
            ]
            fault = self._run(Ask(questions, are_valid=True)).fault
            if fault is not None:
                found_in = f"a generated request, with the seed {plan.seed}"
                return requests.diagnose(self._inquiry(), fault, found_in)
            asked += questions
        self._keep(asked)
        return f"{counted(len(asked), 'answer')} passed the checker"

    def _programs(self) -> Finding | str:
        exercises = schedule.valid_exercises(self._plan, self._missing_features)
        expected: dict[str, Outcome] = {}
        asked: list[Question] = []
        for exercise in self._each("programs", exercises):
            program = exercise.program
            if program.title not in expected:
                expected[program.title] = self._expected(program)
            result = self._run(exercise.build(self._plan))
            if not programs.behaves_as(result, expected[program.title]):
                return programs.diagnose(self._inquiry(), exercise, result, expected[program.title])
            asked += result.sample
        self._keep(asked)
        ways = ", ".join(dict.fromkeys(" ".join(each.variant.words) for each in exercises))
        return f"{len(expected)} ran correctly at {ways}"

    def _invalid(self) -> Finding | str:
        exercises = schedule.invalid_exercises(self._plan)
        asked: list[Question] = []
        for exercise in self._each("invalid programs", exercises):
            result = self._run(exercise.build(self._plan))
            if not programs.is_rightly_refused(result, exercise.program):
                return programs.diagnose_invalid(self._inquiry(), exercise, result)
            asked += result.sample
        self._keep(asked)
        return f"{len(exercises)} refused, each at the right line"

    def _determinism(self) -> Finding | str:
        finding = determinism.compare(self._inquiry, self._cells, self._plan, self._to_repeat)
        repeated = counted(len(self._to_repeat), "request")
        return finding or f"{repeated} answered alike in {len(HASH_SEEDS)} processes and 2 orders"

    def _expected(self, program: Program) -> Outcome:
        if program.output is not None:
            return Outcome("exited", 0, program.output)
        return programs.behaviour_under_builtins(self._cells, self._plan, program)

    def _run(self, job: Job) -> Result:
        result = self._cells.run(self._plan, job)
        self._report.requests.add(result.tally)
        return result

    def _keep(self, questions: list[Question]) -> None:
        """Choose some to be asked again. Large ones take long, so fewer of them are."""
        distinct = list(dict.fromkeys(questions))
        count = self._plan.scaled(1 if self._plan.role == "verify" else _REPEATED_REQUESTS)
        chosen = spread(distinct, max(count, 2))
        room = self._plan.scaled(_REPEATED_BYTES)
        for number, question in enumerate(sorted(chosen, key=lambda each: len(each.document))):
            room -= len(question.document)
            if room >= 0 or number < 2:
                self._to_repeat.append(question)

    def _inquiry(self) -> Inquiry:
        self._progress("found a fault; shrinking it")
        return Inquiry(self._plan, self._cells)

    def _each(self, stage: str, items: Sequence[ItemT]) -> Iterator[ItemT]:
        for number, item in enumerate(items, 1):
            self._progress(f"{stage}, {number} of {len(items)}")
            yield item
