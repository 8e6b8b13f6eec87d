"""Spreads the functions of one module over workers, which inherit its IR and send back text."""

from __future__ import annotations

from functools import partial

from c89.contracts.base import ByteText
from c89.contracts.ir import Function
from c89.core.host.back_end import FunctionStream
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.session import Session
from c89.core.host.stats import Usage
from c89.core.parallel.pool import Pool, Task

# Enough to even out the workers' loads, and few enough that sending them costs nothing.
_BATCHES_PER_JOB = 24


def assemble(stream: FunctionStream, session: Session, jobs: int) -> ByteText:
    """What `stream.assemble` would give. Call it with no deep stack running."""
    batches, tasks = _batches(stream, jobs * _BATCHES_PER_JOB)

    def in_worker(number: int) -> tuple[ByteText, list[Usage]] | None:
        reports = session.reports
        said = len(reports.diagnostics), len(reports.notes)
        session.stats.reset()
        text = run_on_deep_stack(partial(stream.assemble_functions, batches[number]))
        # Built-ins report nothing here but failures, which are left for the parent to meet.
        is_quiet = said == (len(reports.diagnostics), len(reports.notes))
        return (text, session.stats.used()) if is_quiet else None

    parts = []
    with Pool(tasks, in_worker, jobs) as pool:
        for number, batch in enumerate(batches):
            result = pool.take(number)
            if result is None:
                parts.append(run_on_deep_stack(partial(stream.assemble_functions, batch)))
            else:
                parts.append(result[0])
                session.stats.add(result[1])
                batch.clear()
    parts.append(run_on_deep_stack(stream.assemble_data))
    return "".join(parts)


def _batches(stream: FunctionStream, count: int) -> tuple[list[list[Function]], list[Task]]:
    """Take the stream's functions, in about `count` runs of like cost."""
    costs = stream.costs()
    most = sum(costs) // count
    batches: list[list[Function]] = []
    totals: list[int] = []
    for function, cost in zip(stream.functions, costs, strict=True):
        if not batches or totals[-1] + cost > most:
            batches.append([])
            totals.append(0)
        batches[-1].append(function)
        totals[-1] += cost
    stream.functions.clear()
    return batches, list(map(Task, map(_subject, batches), totals))


def _subject(batch: list[Function]) -> str:
    first, last = batch[0].name, batch[-1].name
    return f"the function '{first}'" if first == last else f"the functions '{first}' to '{last}'"
