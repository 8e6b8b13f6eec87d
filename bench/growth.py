"""Shows how the cost of a compile grows when a program is ten times as large.

    python -m bench.growth [NAME...]

Linear cost gives a ratio of 10. The time for an empty program is taken off both sides, and each
program is run, to check its result.
"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from bench.measure import C89, measure, print_heading, print_row
from bench.shapes import SHAPES, Program, expression
from c89.core.bench.timing import Run

_LEVELS = ("-O0", "-O2")
_RUNS = 2
# A smaller difference from the empty program is lost in the noise.
_LEAST_SECONDS = 0.05


def _compile(program: Program, level: str, scratch: Path) -> Run:
    source, executable = scratch / "program.c", scratch / "program"
    source.write_text(program.text)
    runs = [measure((C89, level, source, "-o", executable)) for _ in range(_RUNS)]
    if measure((executable,)).output.decode() != program.output:
        sys.exit(f"wrong result at {level}")
    return min(runs, key=lambda run: run.cpu_seconds)


def _report(name: str, level: str, start_up: float, scratch: Path) -> None:
    shape = SHAPES[name]
    small = _compile(shape.make(shape.size // 10), level, scratch)
    large = _compile(shape.make(shape.size), level, scratch)
    small_work, large_work = small.cpu_seconds - start_up, large.cpu_seconds - start_up
    print_row(
        f"{name}, {shape.size:,} {shape.unit}",
        level,
        f"{small.cpu_seconds:.2f} s",
        f"{large.cpu_seconds:.2f} s",
        f"{large_work / small_work:.1f}×" if small_work > _LEAST_SECONDS else "none to measure",
        f"{large.megabytes:.0f} MB",
    )


def main() -> None:
    names = sys.argv[1:] or list(SHAPES)
    if not set(names) <= set(SHAPES):
        sys.exit(f"the names are: {', '.join(SHAPES)}")
    print_heading("program", "level", "a tenth of it", "all of it", "growth", "memory")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        start_up = {level: _compile(expression(1), level, scratch).cpu_seconds for level in _LEVELS}
        for name in names:
            for level in _LEVELS:
                _report(name, level, start_up[level], scratch)


if __name__ == "__main__":
    main()
