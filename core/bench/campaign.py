"""Carries out a plan: build everything, see that the outputs agree, and only then measure."""

from __future__ import annotations

import os
import pickle
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from c89.core.bench import executables, worker
from c89.core.bench.behaviour import Behaviour, bring_along, files_in
from c89.core.bench.fairness import Footing, find_footing
from c89.core.bench.plan import Plan, Program, Record, Records, SavedRequests, Side, Workload
from c89.core.bench.sides import idle_roles, swapped_roles
from c89.core.bench.timing import Run, TimedOut, in_turn, run_timed
from c89.core.errors import Error, ToolError, UsageError
from c89.core.verify.tools import find_program

# No argument is likely to name this, and so to have its file replaced.
_EXECUTABLE = "c89-benchmark"
_VALGRIND_SLOWDOWN = 30


class Campaign:
    """`roles` are the swapped ones, and `footing` is how their plugins are run.

    `agreed` is what each program does on every side.
    """

    def __init__(self, plan: Plan, on_progress: Callable[[int, int], None] | None = None) -> None:
        self.plan = plan
        self.roles = swapped_roles(plan.own_sides)
        self.footing: Footing = "as-installed"
        if plan.compile_runs:
            self.footing = find_footing(plan.own_sides, self.roles)
        self.records: Records = {}
        self.agreed: dict[str, Behaviour] = {}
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
            for workload in self.plan.workloads:
                self.records[workload.name] = self._build(workload)
                if isinstance(workload, Program):
                    self.agreed[workload.name] = self._agreed_behaviour(workload)
                self._step()
            for number in range(self._rounds):
                for program in self._programs:
                    for side in in_turn(self.plan.sides, number):
                        self._measure(program, side)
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
        for side in plan.sides:
            for role in idle_roles(side):
                if role in self.roles and role in saved.files:
                    raise UsageError(
                        f"{what} for {role}, which nothing plays in '{side.label}'; "
                        "to compare a backend takes programs"
                    )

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

    def _agreed_behaviour(self, program: Program) -> Behaviour:
        first, *others = self.plan.sides
        expected = self._run(program, first)
        for side in others:
            difference = expected.difference(self._run(program, side))
            if difference:
                raise ToolError(
                    f"{program.name}: {first.label} and {side.label} disagree, so nothing is "
                    f"timed: {difference}"
                )
        if expected.is_refusal:
            raise ToolError(
                f"{program.name} fails on every side, so nothing is timed; --args and --input say "
                f"what it is given. It ends with {expected.run.failure}"
            )
        return expected

    def _measure(self, program: Program, side: Side) -> None:
        """Executables of the same bytes have the same count, so valgrind runs only one of them."""
        records = self.records[program.name]
        record = records[side]
        twins = [each for each in records.values() if each.samples and each.digest == record.digest]
        if self.plan.counts_instructions and twins:
            record.samples += twins[0].samples
        else:
            record.samples.append(self._sample(program, side))

    def _sample(self, program: Program, side: Side) -> float:
        counts = Path(self._scratch, "counts")
        tool = []
        if self._valgrind:
            counts.unlink(missing_ok=True)
            tool = [self._valgrind, "-q", "--tool=cachegrind", "--cache-sim=no"]
            tool.append(f"--cachegrind-out-file={str(counts).replace('%', '%%')}")
        behaviour = self._run(program, side, tool)
        run = behaviour.run
        summary = counts.exists() and re.search(rb"^summary: (\d+)", counts.read_bytes(), re.M)
        if tool and not summary:
            raise ToolError(f"valgrind counted nothing in {program.name}; {run.failure}")
        difference = self.agreed[program.name].difference(behaviour)
        if difference:
            raise ToolError(
                f"{program.name}, built with {side.label}, does not do the same on every run: "
                f"{difference}"
            )
        return int(summary[1]) if summary else run.cpu_seconds

    def _run(self, program: Program, side: Side, tool: Sequence[str] = ()) -> Behaviour:
        """Every run has a fresh folder of one name, and a fresh copy of the executable."""
        folder = os.path.join(self._scratch, "run")
        os.mkdir(folder)
        seconds = self.plan.timeout * (_VALGRIND_SLOWDOWN if tool else 1)
        what = f"{program.name}, built with {side.label},"
        try:
            arguments = [bring_along(word, folder) for word in program.arguments]
            shutil.copy(self._executable(program, side), os.path.join(folder, _EXECUTABLE))
            command = [*tool, f"./{_EXECUTABLE}", *arguments]
            run = run_timed(command, seconds, folder=folder, input_file=program.input_file)
            files = files_in(folder, _EXECUTABLE)
        except TimedOut as late:
            raise ToolError(f"{what} {late}; --timeout sets the limit") from None
        except OSError as error:
            raise ToolError(f"cannot copy '{error.filename}': {error.strerror}") from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        if run.status < 0:
            raise ToolError(f"{what} was ended by {run.failure}")
        return Behaviour(run, files)
