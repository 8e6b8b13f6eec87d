"""Carries out a plan: build everything, see that the outputs agree, and only then measure."""

from __future__ import annotations

import os
import pickle
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from itertools import zip_longest
from pathlib import Path

from c89.core.bench import executables, worker
from c89.core.bench.fairness import Footing, find_footing
from c89.core.bench.plan import Plan, Program, Record, Records, SavedRequests, Side, Workload
from c89.core.bench.sides import swapped_roles
from c89.core.bench.timing import Run, TimedOut, in_turn, run_timed
from c89.core.errors import Error, ToolError, UsageError
from c89.core.verify.tools import find_program

_EXECUTABLE = "a.out"
_VALGRIND_SLOWDOWN = 30
_SHOWN_BYTES = 200


class Campaign:
    """`roles` are the swapped ones, and `footing` is how their plugins are run."""

    def __init__(self, plan: Plan, on_progress: Callable[[int, int], None] | None = None) -> None:
        self.plan = plan
        self.roles = swapped_roles(plan.own_sides)
        self.footing: Footing = "as-installed"
        if plan.compile_runs:
            self.footing = find_footing(plan.own_sides, self.roles)
        self.records: Records = {}
        self._programs = [each for each in plan.workloads if isinstance(each, Program)]
        self._rounds = 1 if plan.counts_instructions else plan.runs
        self._on_progress = on_progress
        self._steps_done = 0
        self._scratch = ""
        self._valgrind = ""
        if plan.counts_instructions:
            self._valgrind = find_program("valgrind", "--instructions needs it: install valgrind")
        for workload in plan.workloads:
            if isinstance(workload, SavedRequests):
                self._require_replayable(workload)

    def run(self) -> None:
        """Fill `records`. Each round runs every program, so no busy spell hits just one."""
        with tempfile.TemporaryDirectory(prefix="c89-bench-") as self._scratch:
            agreed: dict[str, Run] = {}
            for workload in self.plan.workloads:
                self.records[workload.name] = self._build(workload)
                if isinstance(workload, Program):
                    agreed[workload.name] = self._agreed_run(workload)
                self._step()
            for number in range(self._rounds):
                for program in self._programs:
                    for side in in_turn(self.plan.sides, number):
                        self._measure(program, side, agreed[program.name])
                    self._step()

    def _step(self) -> None:
        self._steps_done += 1
        if self._on_progress is not None:
            total = len(self.plan.workloads) + self._rounds * len(self._programs)
            self._on_progress(self._steps_done, total)

    def _require_replayable(self, saved: SavedRequests) -> None:
        plan, what = self.plan, f"'{saved.name}' holds saved requests"
        if plan.counts_instructions or len(plan.own_sides) < len(plan.sides):
            raise UsageError(f"{what}, so there is no program for --vs or --instructions")
        if not plan.compile_runs:
            raise UsageError(f"{what}, so --compile-runs must be at least 1")
        if not any(role in saved.files for role in self.roles):
            hint = "; to compare passes takes programs" if "pass" in self.roles else ""
            raise UsageError(f"{what}, but none for {', '.join(self.roles)}{hint}")

    def _executable(self, workload: Workload, side: Side) -> str:
        place = self.plan.workloads.index(workload), self.plan.sides.index(side)
        return os.path.join(self._scratch, "{}-{}".format(*place))

    def _build(self, workload: Workload) -> dict[Side, Record]:
        records = self._build_own(workload)
        if isinstance(workload, Program):
            for side in self.plan.sides:
                if side.is_outside:
                    self._build_outside(workload, side)
                record = records.setdefault(side, Record())
                executables.inspect(self._executable(workload, side), record)
        return records

    def _build_own(self, workload: Workload) -> dict[Side, Record]:
        paths = {side: self._executable(workload, side) for side in self.plan.own_sides}
        exchange = Path(self._scratch, "exchange")
        job = worker.Job(workload, paths, self.roles, self.plan.compile_runs)
        exchange.write_bytes(pickle.dumps(job))
        pure = {"C89_PURE": "1"} if self.footing == "interpreted" else {}
        start = f"import sys, {worker.__name__} as worker; worker.main(sys.argv[1])"
        command = [sys.executable, "-P", "-c", start, str(exchange)]
        builds = len(paths) * (1 + job.rounds)
        run = self._compile(command, f"building {workload.name}", builds, pure)
        outcome: dict[Side, Record] | Error | worker.Job = pickle.loads(exchange.read_bytes())
        if isinstance(outcome, Error):
            raise outcome
        if isinstance(outcome, worker.Job):
            raise ToolError(f"building {workload.name} ended early, with {run.failure}")
        return outcome

    def _build_outside(self, program: Program, side: Side) -> None:
        executable = self._executable(program, side)
        command = [*side.words, *program.words, "-o", executable]
        run = self._compile(command, f"building {program.name} with {side.label}", 1, {})
        if run.status != 0 or not os.access(executable, os.X_OK):
            raise ToolError(f"{side.label} made no executable of {program.name}; {run.failure}")

    def _compile(
        self, command: Sequence[str], what: str, builds: int, variables: dict[str, str]
    ) -> Run:
        environment = {**os.environ, "TMPDIR": self._scratch, **variables}
        try:
            return run_timed(command, self.plan.compile_timeout * builds, environment=environment)
        except TimedOut as late:
            raise ToolError(f"{what} {late}; --compile-timeout sets the limit") from None

    def _agreed_run(self, program: Program) -> Run:
        first, *others = self.plan.sides
        expected = self._run(program, first)
        for side in others:
            difference = _difference(expected, self._run(program, side))
            if difference:
                raise ToolError(
                    f"{program.name}: {first.label} and {side.label} disagree, so nothing is "
                    f"timed: {difference}"
                )
        return expected

    def _measure(self, program: Program, side: Side, expected: Run) -> None:
        """Executables of the same bytes have the same count, so valgrind runs only one of them."""
        records = self.records[program.name]
        record = records[side]
        twins = [each for each in records.values() if each.samples and each.digest == record.digest]
        is_counted = self.plan.counts_instructions and twins
        record.samples += (
            twins[0].samples if is_counted else [self._sample(program, side, expected)]
        )

    def _sample(self, program: Program, side: Side, expected: Run) -> float:
        counts = Path(self._scratch, "counts")
        tool = []
        if self._valgrind:
            counts.unlink(missing_ok=True)
            tool = [self._valgrind, "-q", "--tool=cachegrind", "--cache-sim=no"]
            tool.append(f"--cachegrind-out-file={str(counts).replace('%', '%%')}")
        run = self._run(program, side, tool)
        summary = counts.exists() and re.search(rb"^summary: (\d+)", counts.read_bytes(), re.M)
        if tool and not summary:
            raise ToolError(f"valgrind counted nothing in {program.name}; {run.failure}")
        difference = _difference(expected, run)
        if difference:
            raise ToolError(
                f"{program.name}, built with {side.label}, does not do the same on every run: "
                f"{difference}"
            )
        return int(summary[1]) if summary else run.cpu_seconds

    def _run(self, program: Program, side: Side, tool: Sequence[str] = ()) -> Run:
        """Every run has a fresh folder of one name, and a fresh copy of the executable."""
        folder = os.path.join(self._scratch, "run")
        os.mkdir(folder)
        seconds = self.plan.timeout * (_VALGRIND_SLOWDOWN if tool else 1)
        what = f"{program.name}, built with {side.label},"
        try:
            arguments = [_bring_along(word, folder) for word in program.arguments]
            shutil.copy(self._executable(program, side), os.path.join(folder, _EXECUTABLE))
            command = [*tool, f"./{_EXECUTABLE}", *arguments]
            run = run_timed(command, seconds, folder=folder, input_file=program.input_file)
        except TimedOut as late:
            raise ToolError(f"{what} {late}; --timeout sets the limit") from None
        except OSError as error:
            raise ToolError(f"cannot copy '{error.filename}': {error.strerror}") from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        if run.status < 0:
            raise ToolError(f"{what} was ended by {run.failure}")
        return run


def _bring_along(argument: str, folder: str) -> str:
    """An argument that names a file must still do so in the scratch folder."""
    if os.path.isabs(argument) or not os.path.exists(argument):
        return argument
    if os.pardir in Path(argument).parts or not os.path.isfile(argument):
        return os.path.abspath(argument)
    copy = Path(folder, argument)
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(argument, copy)
    return argument


def _difference(expected: Run, run: Run) -> str:
    if run.status != expected.status:
        return f"the exit status is {expected.status}, and then {run.status}"
    if run.output == expected.output:
        return ""
    pairs = zip_longest(
        expected.output.splitlines(True), run.output.splitlines(True), fillvalue=b""
    )
    number, lines = next((at, pair) for at, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    first, second = (repr(line[:_SHOWN_BYTES].decode(errors="replace")) for line in lines)
    return f"line {number} of the output is {first}, and then {second}"
