"""Whether a build is to be spread over processors. `c89.core.parallel` does the spreading."""

from __future__ import annotations

import os
import stat

from c89.core.driver.operands import Operand
from c89.core.driver.options import Options
from c89.core.host.selection import Selection

# Workers pay once they would take over about a tenth of a second of work. That is so many bytes of
# source, or so much of what `FunctionStream.costs` counts.
_LEAST_SOURCE_COST = 24_000
_LEAST_FUNCTION_COST = 60_000
# What a source's headers are taken to add to it.
_HEADER_COST = 4_000
# Spreading its functions takes about this part off a source's time.
_GAIN_FROM_FUNCTIONS = 0.25


def most_jobs(options: Options, selection: Selection) -> int:
    """Agents have threads, which rule forking out."""
    if selection.agents or not selection.is_all_builtin():
        return 1
    return len(os.sched_getaffinity(0)) if options.jobs is None else options.jobs


def jobs_for_functions(costs: list[int], jobs: int) -> int:
    """As many of `jobs` as would have enough to do, while one is busy with the largest function."""
    return min(jobs, 1 + (sum(costs) - max(costs, default=0)) // _LEAST_FUNCTION_COST)


def sources_to_spread(operands: list[Operand]) -> list[tuple[Operand, int]]:
    """Every source with its cost, or none if they are better taken one after another."""
    sources = [each for each in operands if not each.is_for_linker and each.kind != "assembler"]
    if len(sources) < 2 or not all(source.is_path for source in sources):
        return []
    try:
        statuses = [os.stat(source.name) for source in sources]
    except OSError:
        return []
    # A worker's task may be done again, and a pipe can be read only once.
    if not all(stat.S_ISREG(status.st_mode) for status in statuses):
        return []
    costs = [status.st_size + _HEADER_COST for status in statuses]
    gain = sum(costs) - max(costs)
    is_worthwhile = gain >= max(_LEAST_SOURCE_COST, _GAIN_FROM_FUNCTIONS * max(costs))
    return list(zip(sources, costs, strict=True)) if is_worthwhile else []
