"""The child process in which c89's own sides build one workload, and have their roles timed.

A process of its own can be interpreted when its parent is compiled, and can be stopped when a
plugin hangs. The first build of each side is not timed, since it pays for the imports.
"""

from __future__ import annotations

import contextlib
import dataclasses
import gc
import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from c89.contracts.roles import ROLES
from c89.core.bench.allocations import AllocationObserver
from c89.core.bench.clock import UncontendedClock
from c89.core.bench.plan import Program, Record, SavedRequests, Side, Workload
from c89.core.bench.sides import options_of
from c89.core.bench.timing import in_turn
from c89.core.driver import flags
from c89.core.driver.build import build_observed
from c89.core.driver.settings import selection_of
from c89.core.errors import CompileError, Error, InternalError, PluginError, ToolError, UsageError
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.files import read_file
from c89.core.host.session import Observer, Session
from c89.core.host.stats import Stats, Usage
from c89.core.replay.reading import decode_request, require_sound


@dataclasses.dataclass(frozen=True)
class Job:
    """Each side builds a program into its entry of `executables`. `roles` are the swapped ones."""

    workload: Workload
    executables: dict[Side, str]
    roles: Sequence[str]
    rounds: int


def carry_out(job: Job) -> dict[Side, Record]:
    records = {side: _first_build(job, side) for side in job.executables}
    for number in range(job.rounds):
        for side in in_turn(list(records), number):
            gc.collect()
            seconds: dict[str, float] = {}
            for usage in _work(job, side, []):
                if usage.role != "host":
                    seconds[usage.role] = seconds.get(usage.role, 0.0) + usage.seconds
            records[side].role_seconds.append(seconds)
    return records


def _first_build(job: Job, side: Side) -> Record:
    observer = AllocationObserver()
    hand_overs = [each for usage in _work(job, side, [observer]) for each in usage.hand_overs]
    if hand_overs and not options_of(side).fallback:
        raise PluginError(
            f"{job.workload.name}, with {side.label}: {hand_overs[0]}. The figures would be partly "
            "another plugin's; --fallback allows hand-overs, and counts them"
        )
    return Record(functions=observer.functions, hand_overs=hand_overs)


def _work(job: Job, side: Side, observers: list[Observer]) -> Sequence[Usage]:
    workload = job.workload
    try:
        if isinstance(workload, Program):
            return _build(workload, side, job.executables[side], observers)
        return run_on_deep_stack(lambda: _replay(workload, side, job.roles, observers))
    except CompileError as error:
        raise ToolError(f"{workload.name} does not compile with {side.label}:\n{error}") from None
    except Error as error:
        error.args = (f"{workload.name}, with {side.label}: {error}",)
        raise


def _build(
    program: Program, side: Side, executable: str, observers: list[Observer]
) -> Sequence[Usage]:
    line = flags.parse([*program.words, *side.words])
    stats = Stats(UncontendedClock())
    return build_observed(line.inputs, executable, line.options(), observers, stats=stats).stats


def _replay(
    saved: SavedRequests, side: Side, roles: Sequence[str], observers: list[Observer]
) -> Sequence[Usage]:
    """With no program to run, the checkers vouch for the first answers."""
    options = options_of(side)
    session = Session(
        selection_of(options), check=bool(observers), fallback=options.fallback, observers=observers
    )
    session.stats = Stats(UncontendedClock())
    with contextlib.closing(session):
        for role in roles:
            for path in saved.files.get(role, ()):
                request = _read_request(path, role, options.registers)
                if observers:
                    require_sound(request, path)
                session.call(request)
                if session.reports.fatal_count:
                    raise ToolError(
                        f"'{path}' was answered with an error: {session.diagnostics[-1].message}"
                    )
    return list(session.stats.usages.values())


def _read_request(path: str, role: str, registers: int | None) -> Any:
    request = decode_request(read_file(path), path, registers)
    if not isinstance(request, ROLES[role].request):
        raise ToolError(f"'{path}' is not a request for {role}")
    return request


def main(exchange: str) -> None:
    """The file holds a job, and afterwards its records or the error that stopped it."""
    job = pickle.loads(Path(exchange).read_bytes())
    outcome: dict[Side, Record] | Error
    try:
        outcome = carry_out(job)
    except Error as error:
        # Only the text crosses: what else an error holds may be compiled, and would not pickle.
        kinds = (UsageError, InternalError, PluginError)
        outcome = next((each for each in kinds if isinstance(error, each)), ToolError)(str(error))
    Path(exchange).write_bytes(pickle.dumps(outcome))
