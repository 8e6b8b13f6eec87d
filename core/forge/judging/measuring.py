"""The A/B test, as a process: `python -m c89.core.forge.judging.measuring COUNT SELECTOR...`.

It builds `c89 bench`'s programs with the defaults and then with each selector, and writes a
`Comparison` to RESULT_FILE. Figures are read from the answers, never from a plugin's own counters.
Unlike `c89 bench`, it runs the programs in the sandbox.
"""

from __future__ import annotations

import math
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import msgspec

from c89.core.bench import executables
from c89.core.bench.allocations import AllocationObserver
from c89.core.bench.plan import Program, Record
from c89.core.bench.workloads import TIMED_ROUNDS, shipped_programs
from c89.core.conformance.plan import USUAL_COUNT
from c89.core.conformance.sampling import spread
from c89.core.driver.build import build_observed
from c89.core.driver.options import Options
from c89.core.errors import Error, ToolError
from c89.core.forge.judging.requirements import MEASURES
from c89.core.verify.processes import Limits, run_command
from c89.core.verify.sandbox import find_sandbox

RESULT_FILE = "comparison.json"
RUN_SECONDS = "run_seconds"
RUNS = 3

_LIMITS = Limits(seconds=60, memory_bytes=1 << 30, output_bytes=1 << 16, cancel=None)


class Comparison(msgspec.Struct):
    """Without a `fault`, `sides` has the defaults' figures, and then each selector's."""

    programs: list[str]
    sides: list[dict[str, float]] = []
    fault: str = ""


def compare(count: int, selectors: list[str]) -> Comparison:
    shipped = shipped_programs()
    programs = spread(shipped, math.ceil(len(shipped) * count / USUAL_COUNT))
    rounds = math.ceil(int(TIMED_ROUNDS) * count / USUAL_COUNT)
    names = [program.name for program in programs]
    sides: list[Counter[str]] = [Counter() for _ in ["", *selectors]]
    for program in programs:
        with tempfile.TemporaryDirectory(prefix="c89-") as scratch:
            folders = [os.path.join(scratch, str(number)) for number in range(len(sides))]
            try:
                for side, selector, folder in zip(sides, ["", *selectors], folders):
                    side.update(_build(program, selector, folder))
                for side, seconds in zip(sides, _time(folders, rounds)):
                    side.update({RUN_SECONDS: seconds})
            except Error as error:
                return Comparison(names, fault=f"{program.name}.c, at -O2: {error}")
    return Comparison(names, [{m: side[m] for m in (*MEASURES, RUN_SECONDS)} for side in sides])


def _build(program: Program, selector: str, folder: str) -> dict[str, float]:
    os.mkdir(folder)
    observer, record, path = AllocationObserver(), Record(), os.path.join(folder, "a.out")
    build_observed(program.words, path, Options(level=2, plugins=[selector]), [observer])
    record.functions = observer.functions
    executables.inspect(path, record)
    return record.totals()


def _time(folders: list[str], rounds: int) -> list[float]:
    """The best time of each. They take turns, so that a busy moment is not one side's alone."""
    sandbox = find_sandbox()
    run = run_command if sandbox is None else sandbox.run
    best, expected = [math.inf] * len(folders), None
    for _ in range(RUNS):
        for number, folder in enumerate(folders):
            start = time.monotonic()
            finished = run(["./a.out", str(rounds)], _LIMITS, {}, folder)
            best[number] = min(best[number], time.monotonic() - start)
            expected = expected or finished
            if not finished.has_succeeded or finished.output != expected.output:
                raise ToolError("the program does not do what it does with the default plugins")
    return best


if __name__ == "__main__":
    Path(RESULT_FILE).write_bytes(msgspec.json.encode(compare(int(sys.argv[1]), sys.argv[2:])))
