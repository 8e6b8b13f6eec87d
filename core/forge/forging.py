"""One run: turns of the model, each followed by a verdict, until it is accepted or stopped."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import AsyncIterator
from pathlib import Path

from c89.core.agent.faults import Fault
from c89.core.forge import reports
from c89.core.forge.agents import history, summary
from c89.core.forge.agents.dialogue import Dialogue, Setting
from c89.core.forge.agents.helpers import Helpers
from c89.core.forge.guidance import SCRIBE, SMITH
from c89.core.forge.judging.acceptance import Judge, Refusal
from c89.core.forge.log import Checkpoint, Ended, Examined, Log, Outcome, Replied, Returned, Said
from c89.core.forge.order import Order
from c89.core.forge.tools.folder import Folder
from c89.core.forge.tools.toolbox import Toolbox
from c89.core.forge.tools.workshop import Workshop

MOST_FAILED_KIT_RUNS = 10
BEFORE_FOLDER = "before"

_MOST_BROKEN_REPLIES = 3
_MOST_REPEATS = 6
_AFTER = {
    "cut-off": "Your reply was too long, so none of its calls was made. Write smaller pieces.",
    "refusal": "Your reply was a refusal, so none of its calls was made. Please go on.",
    "broken": "Your reply could not be read, so none of its calls was made. Please go on.",
}


class _Stop(Exception):
    """The run has had what it was allowed. The text follows "because"."""


class Forging:
    """`outcome` is None until the run ends. Its methods raise PluginError if the provider fails."""

    def __init__(
        self,
        folder: Path,
        order: Order,
        log: Log,
        setting: Setting,
        workshop: Workshop,
        most_calls: int,
    ) -> None:
        self.id = folder.name
        self.outcome: Outcome | None = None
        self._order = order
        self._log = log
        self._setting = setting
        self._most_calls = most_calls
        self._plugin = Folder(order.folder)
        self._before = Folder(folder / BEFORE_FOLDER)
        self._judge = Judge(order, self._before, workshop)
        self._passing_files: dict[str, str] | None = None
        toolbox = Toolbox(order, workshop, setting.outputs, setting.guidance)
        self._helpers = Helpers(setting, log, toolbox.reading)
        self.dialogue = Dialogue(
            setting,
            SMITH,
            log,
            {**toolbox.reading, "ask": self._helpers.ask},
            {**toolbox.changing, "kit": self._kit},
            self._before_call,
            self._require_tries,
        )

    def say(self, text: str) -> None:
        self._log.add(Said(self._setting.meter.clean(text)))

    def spent(self) -> str:
        return self._setting.meter.spent()

    async def work(self) -> None:
        """To the end of the run."""
        async with self._ending_well():
            if not isinstance(history.in_context(self._log.records)[-1], Said):
                self.say("Go on until your work is ready to be judged.")
            while self.outcome is None:
                await self._turn()
                await self._submit()

    async def answer(self, message: str) -> None:
        """One turn of a conversation. It is judged only if the kit has passed in it."""
        async with self._ending_well():
            self.say(message)
            self._passing_files = None
            await self._turn()
            if self._passing_files == self._plugin.stamps():
                await self._submit()

    async def submit(self) -> None:
        async with self._ending_well():
            await self._submit()

    @contextlib.asynccontextmanager
    async def _ending_well(self) -> AsyncIterator[None]:
        try:
            self._helpers.start_open_ones()
            try:
                yield
            finally:
                await self._helpers.stop()
        except _Stop as stop:
            await self._give_up(str(stop))
        except Fault as fault:
            if fault.code != "agent-budget":
                raise fault.as_error(f"; c89 forge --resume {self.id} carries on") from None
            await self._give_up(fault.text)

    async def _turn(self) -> None:
        while True:
            reply = await self.dialogue.turn()
            if reply.ending != "whole":
                last = self._log.since_last_stop(Replied)[-_MOST_BROKEN_REPLIES:]
                if sum(each.ending != "whole" for each in last) == _MOST_BROKEN_REPLIES:
                    raise _Stop(f"{_MOST_BROKEN_REPLIES} replies in a row were cut off or refused")
                self._setting.screen.warn(f"the reply was not used: {reply.ending}")
                self.say(_AFTER[reply.ending])
            elif not await self._helpers.wait():
                return

    def _before_call(self) -> None:
        self._helpers.deliver()
        self._log.add(Checkpoint(self._plugin.stamps()))
        if len(self._log.since_last_stop(Replied)) >= self._most_calls:
            raise _Stop(f"the model had been called {self._most_calls} times (--max-calls)")
        repeats = _repeats(self._log)
        if repeats >= _MOST_REPEATS:
            raise _Stop(f"the model had made the same calls {repeats} times, with the same results")
        if repeats == _MOST_REPEATS // 2:
            self.say(
                f"Those same calls have had the same results {repeats} times. Try another way."
            )

    def _require_tries(self) -> None:
        runs = self._log.since_last_stop(Examined)
        if sum(not each.has_passed for each in runs) >= MOST_FAILED_KIT_RUNS:
            raise _Stop(f"{MOST_FAILED_KIT_RUNS} kit runs had failed")

    async def _kit(self) -> str:
        """Run the conformance kit. Ten failures end the run."""
        try:
            with self._setting.screen.busy("running the kit"):
                text, has_passed = await self._judge.practise(), True
        except Refusal as refusal:
            text, has_passed = str(refusal), False
        self._examined(has_passed, False, text)
        self._passing_files = self._plugin.stamps() if has_passed else None
        return text

    async def _submit(self) -> None:
        try:
            with self._setting.screen.busy("judging the plugin"):
                proof = await self._judge.accept()
        except Refusal as refusal:
            self._examined(False, True, str(refusal))
            self.say(self._setting.outputs.fitted(f"It is not accepted.\n{refusal}"))
            self._require_tries()
        else:
            self._examined(True, True, proof.kit)
            self._end("accepted", "", reports.report(self._facts(), proof))

    def _examined(self, has_passed: bool, is_final: bool, text: str) -> None:
        self._log.add(Examined(has_passed, is_final, self._setting.meter.clean(text)))
        if not has_passed:
            failed = sum(not each.has_passed for each in self._log.since_last_stop(Examined))
            what = "not accepted" if is_final else "the kit failed"
            count = f"{failed} of {MOST_FAILED_KIT_RUNS}"
            self._setting.screen.line(f"  {what} ({count}): {reports.headline(text)}", "yellow")

    async def _give_up(self, reason: str) -> None:
        """The model gives its own account, if there is money left for one."""
        setting, account = self._setting, ""
        with contextlib.suppress(Fault), setting.screen.busy("writing the post-mortem"):
            if self._log.every(Replied):
                spoken = history.in_context(self._log.records)
                system = setting.guidance.system_prompt(SCRIBE)
                account = await summary.summarise(spoken, system, setting.meter)
        self._end("stopped", reason, reports.post_mortem(self._facts(), reason, account))

    def _end(self, outcome: Outcome, reason: str, document: str) -> None:
        names = [reports.REPORT_FILE, reports.POST_MORTEM_FILE]
        name, stale = names if outcome == "accepted" else names[::-1]
        self._setting.screen.document(document)
        self._plugin.write_over(name, document.encode(errors="replace"))
        with contextlib.suppress(OSError):
            (self._plugin.root / stale).unlink()
        self._log.add(Ended(outcome, reason))
        self.outcome = outcome
        self._setting.screen.line(f"\nThis is kept as {self._plugin.root / name}")

    def _facts(self) -> reports.Facts:
        model = self._setting.meter.settings.model
        return reports.Facts(self.id, self._order, model, self.spent(), self._log, self._before)


def _repeats(log: Log) -> int:
    """How many times in a row the latest calls have been made, to no effect."""
    steps: list[list[str]] = []
    for record in log.since_last_stop(Replied, Returned):
        if isinstance(record, Replied):
            steps.append([f"{call.tool} {call.arguments}" for call in record.calls])
        elif isinstance(record, Returned) and steps:
            steps[-1].append(record.text)
    latest = sorted(steps[-1]) if steps else []
    same = itertools.takewhile(lambda step: sorted(step) == latest, reversed(steps))
    return len(list(same)) if latest else 0
