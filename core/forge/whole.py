"""`--all`: a run for each role, and then the accepted plugins together."""

from __future__ import annotations

import contextlib
import os
from collections.abc import AsyncIterator
from pathlib import Path

import msgspec

from c89.core.agent.store.database import Database
from c89.core.agent.store.ledger import Ledger
from c89.core.agent.store.traces import new_id
from c89.core.conformance.corpus import FOLDER as CORPUS
from c89.core.conformance.corpus import valid_programs
from c89.core.conformance.plan import Plan
from c89.core.errors import UsageError
from c89.core.forge import reports, starting
from c89.core.forge.agents.meter import cost_of
from c89.core.forge.forging import BEFORE_FOLDER
from c89.core.forge.judging import boundary, novelty
from c89.core.forge.judging.acceptance import Verification, verify
from c89.core.forge.order import Batch, Order, Terms
from c89.core.forge.runs import StoredRun
from c89.core.forge.smithy import Smithy
from c89.core.forge.tools.folder import Folder
from c89.core.forge.tools.workshop import Workshop
from c89.core.host.selection import DEFAULTS, DEFAULTS_AT_O2
from c89.core.scaffold.package import write_folder

_PLUGINS = Path(__file__).parents[2] / "plugins"


def first_order(path: str, roles: list[str]) -> Order:
    """The plugins will lie in the new folder `path`, each named for it and for its role."""
    for role in roles:
        starting.require_role(role)
    folder = os.path.abspath(path)
    if os.path.lexists(folder):
        raise UsageError(f"'{path}' exists already: choose another name, or go on with --resume")
    in_order = [role for role in DEFAULTS if role in roles or not roles]
    batch = Batch(new_id(), os.path.basename(folder), folder, in_order)
    first, *_ = (_order_for(role, batch) for role in in_order)
    return first


async def forge_all(smithy: Smithy, example: Order, terms: Terms, resumed: str = "") -> bool:
    """Whether every role was accepted, and they pass together. Each is ordered like `example`.

    Of the runs that were stopped, only the one that is `resumed` by name is taken up again.
    """
    batch = example.batch
    assert batch is not None
    for role in batch.roles:
        run = _runs_of(batch, smithy).get(role)
        if run is None:
            order = msgspec.structs.replace(
                _order_for(role, batch), brief=example.brief, count=example.count
            )
            async with _with_folder(batch), smithy.begin(order, terms) as forging:
                await forging.work()
        elif run.state == "unfinished" or (run.state == "stopped" and run.id == resumed):
            async with smithy.resume(run) as forging:
                await forging.work()
    runs = _runs_of(batch, smithy)
    accepted = [runs[role].order for role in batch.roles if runs[role].state == "accepted"]
    with Workshop(smithy.sandbox) as workshop, smithy.screen.busy("verifying them together"):
        together = await _verify_together(accepted, workshop) if accepted else None
    with contextlib.closing(Database(smithy.runs.home)) as database:
        document = _report(batch, runs, together, Ledger(database))
    smithy.screen.document(document)
    Folder(batch.folder).write_over(reports.REPORT_FILE, document.encode(errors="replace"))
    return len(accepted) == len(batch.roles) and together is not None and not together.failed


def _order_for(role: str, batch: Batch) -> Order:
    order = starting.new_order(role, os.path.join(batch.folder, f"{batch.name}_{role}"))
    return msgspec.structs.replace(order, batch=batch)


@contextlib.asynccontextmanager
async def _with_folder(batch: Batch) -> AsyncIterator[None]:
    """If the first run cannot even begin, the name stays free."""
    if not os.path.isdir(batch.folder):
        write_folder(Path(batch.folder), {})
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            os.rmdir(batch.folder)


def _runs_of(batch: Batch, smithy: Smithy) -> dict[str, StoredRun]:
    return {run.order.role: run for run in smithy.runs.all() if run.order.batch == batch}


async def _verify_together(orders: list[Order], workshop: Workshop) -> Verification:
    """On the kit's programs, and on every plugin's boundary tests."""
    programs = valid_programs()
    count = Plan("", "", count=orders[0].count).scaled(len(programs))
    cases = [str(CORPUS / "programs" / program.name) for program in programs[:count]]
    for order in orders:
        files, faults = boundary.boundary_tests(Folder(order.folder))
        if faults:
            return Verification(f"{order.name}: {faults[0]}", [order.name])
        for name, content in files.items():
            workshop.put(f"{order.role}.d/{name}", content)
        cases += [f"{order.role}.d/{name}" for name in files if name.endswith(".c")]
    return await verify(workshop, ["-O2", *cases], [workshop.stage(order) for order in orders])


def _report(
    batch: Batch, runs: dict[str, StoredRun], together: Verification | None, ledger: Ledger
) -> str:
    in_order = [runs[role] for role in batch.roles]
    accepted = [run for run in in_order if run.state == "accepted"]
    sizes = {
        run.id: reports.line_counts(run.order, Folder(run.folder / BEFORE_FOLDER))
        for run in in_order
    }
    written = sum(sizes[run.id][1] for run in accepted)
    forged = {run.order.role for run in accepted}
    builtins = {name for role, name in DEFAULTS_AT_O2.items() if role not in forged}
    total = sum(sizes[run.id][0] for run in accepted) + sum(map(_lines_of_builtin, builtins))
    names = ",".join(run.order.name for run in accepted)
    parts = [
        f"# {batch.name}: {len(accepted)} of {len(batch.roles)} roles accepted",
        reports.table(
            ("role", "run", "result", "lines", "model-written", "cost"),
            (
                (
                    *(run.order.role, run.id, run.state),
                    *(f"{count:,}" for count in sizes[run.id]),
                    cost_of([run.id], ledger),
                )
                for run in in_order
            ),
        ),
        f"With the accepted plugins, a model wrote {len(accepted)} of the {len(DEFAULTS)} roles, "
        f"and {written:,} of the {total:,} lines that play them ({written / total:.1%}). The host, "
        "the kit's helpers and the passes are not counted.",
        f"In all: {cost_of([run.id for run in in_order], ledger)}.",
    ]
    if together is not None:
        verdict = "fail" if together.failed else "pass"
        parts += ["## Together", f"With `--plugins={names}` at -O2, they {verdict}:"]
        parts.append(reports.fenced(together.text))
    return reports.joined(parts)


def _lines_of_builtin(name: str) -> int:
    files = (path for path in (_PLUGINS / name).rglob("*.py") if path.name != "table.py")
    return len(novelty.lines_of(path.read_text(encoding="utf-8") for path in files))
