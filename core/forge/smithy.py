"""Opens runs, new or stored, with all that they need: the model, the store and the sandbox."""

from __future__ import annotations

import contextlib
import shutil
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from c89.core.agent import keys
from c89.core.agent.faults import Fault
from c89.core.agent.settings import Budget, Settings, budget_of, settings_of
from c89.core.agent.store.database import Database
from c89.core.agent.store.ledger import Ledger
from c89.core.agent.store.traces import Tracer, new_id
from c89.core.errors import ToolError, UsageError
from c89.core.forge import starting
from c89.core.forge.agents.dialogue import Setting
from c89.core.forge.agents.meter import Meter
from c89.core.forge.forging import BEFORE_FOLDER, Forging
from c89.core.forge.guidance import Guidance, goal_of
from c89.core.forge.log import FORMAT_VERSION, Checkpoint, Log, Resumed, Said, Started
from c89.core.forge.order import Order, Terms
from c89.core.forge.runs import LOG_FILE, Runs, StoredRun
from c89.core.forge.screen import Screen
from c89.core.forge.tools.folder import Folder
from c89.core.forge.tools.outputs import Outputs
from c89.core.forge.tools.workshop import Workshop
from c89.core.forge.tracing import listener_for
from c89.core.host import agent_options
from c89.core.verify.sandbox import Sandbox

# A whole module takes longer to write than an agent role's piece.
_USUAL_TIMEOUT = "600"
_HIDDEN_URL = "(not stored)"

# Under --all, the roles that take more code get more of the budget.
_SHARES = {
    **dict.fromkeys(("gate", "lex", "cfg", "link", "verify"), 1),
    **dict.fromkeys(("parse", "normalize", "declarator", "consteval", "regalloc"), 2),
    **dict.fromkeys(("preprocess", "symbols", "typecheck", "irgen", "isel", "emit"), 4),
}


@dataclass(frozen=True)
class Wishes:
    """What this command line said, which outranks what a stored run was told."""

    options: dict[str, str]
    rules: str
    most_calls: int | None

    def over(self, stored: Terms) -> Terms:
        old, new = stored.options, self.options
        given = {agent_options.EVERY_AGENT: old, "": new}
        options = agent_options.options_for("", given)
        if options.get("url") == _HIDDEN_URL:
            raise UsageError(
                "the run's --model-url had a secret, and was not stored: give it again"
            )
        return Terms(
            options=options,
            rules=self.rules or stored.rules,
            most_calls=self.most_calls or stored.most_calls,
        )


class Smithy:
    def __init__(self, runs: Runs, wishes: Wishes, sandbox: Sandbox | None, screen: Screen) -> None:
        self.runs = runs
        self.wishes = wishes
        self.sandbox = sandbox
        self.screen = screen

    @contextlib.asynccontextmanager
    async def begin(
        self, order: Order, terms: Terms, code: str | None = None
    ) -> AsyncIterator[Forging]:
        """`code` takes the starter's place. Nothing is left behind unless the run begins."""
        folder = self.runs.folder_of(new_id())
        is_new = not Path(order.folder).exists()
        async with contextlib.AsyncExitStack() as stack:
            with contextlib.ExitStack() as on_failure:
                on_failure.callback(shutil.rmtree, folder, ignore_errors=True)
                log, setting, workshop = await self._equip(stack, folder, order, terms)
                if is_new:
                    starting.scaffold(order, code)
                    on_failure.callback(shutil.rmtree, order.folder, ignore_errors=True)
                if order.repair is not None:
                    order = await starting.with_confirmed_cases(order, workshop)
                starting.keep_copies(order, folder / BEFORE_FOLDER, setting.outputs.folder)
                log.add(Started(FORMAT_VERSION, time.time(), order, _storable(terms)))
                on_failure.pop_all()
            self._introduce(folder.name, order, setting)
            _add_goal(log, order, setting)
            yield Forging(folder, order, log, setting, workshop, terms.most_calls)

    @contextlib.asynccontextmanager
    async def resume(self, run: StoredRun) -> AsyncIterator[Forging]:
        order, terms = run.order, self.wishes.over(run.terms)
        if run.state == "accepted":
            raise UsageError(f"the run {run.id} has been accepted: see {order.folder}")
        if not Path(order.folder).is_dir():
            raise ToolError(f"the run's folder '{order.folder}' is gone")
        async with contextlib.AsyncExitStack() as stack:
            log, setting, workshop = await self._equip(stack, run.folder, order, terms)
            log.add(Resumed(time.time(), _storable(terms)))
            self._introduce(run.id, order, setting)
            _add_goal(log, order, setting)
            forging = Forging(run.folder, order, log, setting, workshop, terms.most_calls)
            forging.say(_news(log, Folder(order.folder)))
            yield forging

    async def _equip(
        self, stack: contextlib.AsyncExitStack, folder: Path, order: Order, terms: Terms
    ) -> tuple[Log, Setting, Workshop]:
        settings = settings_for(order.role, terms)
        guidance = Guidance(self.runs.forge, terms.rules)
        database = stack.enter_context(contextlib.closing(Database(self.runs.home)))
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise ToolError(f"cannot create '{folder}': {error.strerror}") from None
        log = Log(folder / LOG_FILE, lambda line: keys.without_key(line, settings))
        stack.callback(log.close)
        budget, ledger = _budget(order, terms), Ledger(database)
        meter = Meter(order.role, folder.name, settings, budget, ledger, self.screen.warn)
        stack.push_async_callback(meter.close)
        try:
            await meter.connect()
        except Fault as fault:
            raise fault.as_error() from None
        setting = Setting(meter, guidance, Outputs(folder / "outputs", meter.context), self.screen)
        log.listener = listener_for(Tracer(database, [], folder.name), order, settings, guidance)
        return log, setting, stack.enter_context(Workshop(self.sandbox))

    def _introduce(self, run: str, order: Order, setting: Setting) -> None:
        confinement = "UNCONFINED" if self.sandbox is None else "in bubblewrap"
        self.screen.line(
            f"forge {run}: {order.role} '{order.name}', by {setting.meter.settings.model}, "
            f"{confinement}; rules: {setting.guidance.rules.path}",
            "bold",
        )


def settings_for(role: str, terms: Terms) -> Settings:
    if not terms.options.get("model"):
        raise UsageError("name the model that is to write it, with --model PROVIDER:NAME")
    return settings_of(role, {"timeout": _USUAL_TIMEOUT, **terms.options})


def _budget(order: Order, terms: Terms) -> Budget | None:
    whole = budget_of(terms.options.get("budget", ""))
    if whole is None or order.batch is None:
        return whole
    share = _SHARES[order.role] / sum(_SHARES[role] for role in order.batch.roles)
    return Budget(whole.amount * share, whole.is_money)


def _storable(terms: Terms) -> Terms:
    url = terms.options.get("url", "")
    hidden = {"url": _HIDDEN_URL} if any(mark in url for mark in "@?#") else {}
    return msgspec.structs.replace(terms, options={**terms.options, **hidden})


def _add_goal(log: Log, order: Order, setting: Setting) -> None:
    if not log.every(Said):
        repair = order.repair
        if repair is not None:
            repair = msgspec.structs.replace(repair, account=setting.outputs.fitted(repair.account))
        log.add(Said(setting.meter.clean(goal_of(msgspec.structs.replace(order, repair=repair)))))


def _news(log: Log, plugin: Folder) -> str:
    now = plugin.stamps()
    then = next((each.files for each in reversed(log.every(Checkpoint))), now)
    changed = sorted(name for name in now.keys() | then.keys() if now.get(name) != then.get(name))
    since = f" These files have changed since your last step: {', '.join(changed)}." * bool(changed)
    return f"The run was interrupted, and now goes on.{since}"
