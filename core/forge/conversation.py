"""A run that the user steers from a terminal."""

from __future__ import annotations

import asyncio
import contextlib
import importlib
from collections.abc import Coroutine
from typing import Any

from c89.core.errors import Error, UsageError
from c89.core.forge.forging import Forging
from c89.core.forge.guidance import Guidance
from c89.core.forge.memory import KINDS
from c89.core.forge.order import Order, Terms
from c89.core.forge.runs import StoredRun
from c89.core.forge.smithy import Smithy

_HELP = f"""\
Say what you want, and the model works until it has something to tell you. Ctrl-C interrupts it.
  /go                     let it work until the plugin is accepted, or the run stops
  /accept                 judge the plugin now
  /runs [ID]              list the runs, or resume one
  /remember [KIND:] TEXT  keep a note; a fact, unless KIND is one of: {", ".join(KINDS)}
  /cost                   what has been spent
  /quit                   leave; the run can be resumed"""


class Conversation:
    """The run for `order`, if there is one, begins with the first thing that the model is told."""

    def __init__(self, smithy: Smithy, order: Order | None) -> None:
        self._smithy = smithy
        self._order = order
        self._screen = smithy.screen
        self._guidance = Guidance(smithy.runs.forge, smithy.wishes.rules)
        self._forging: Forging | None = None
        self._open = contextlib.AsyncExitStack()

    def hold(self, resumed: StoredRun | None) -> bool:
        """Until the user leaves or the run ends. It returns False only if the run was stopped."""
        # With it, `input` has line editing.
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")
        with asyncio.Runner() as runner:
            try:
                if resumed is not None:
                    runner.run(self._resume(resumed))
                else:
                    self._screen.line(f"forge; rules: {self._guidance.rules.path}", "bold")
                self._screen.note("/help lists the commands")
                while self._is_under_way() and (line := _next_line()) != "/quit":
                    self._attempt(runner, self._obey(line))
            finally:
                runner.run(self._open.aclose())
        return self._forging is None or self._forging.outcome != "stopped"

    def _is_under_way(self) -> bool:
        return self._forging is None or self._forging.outcome is None

    def _attempt(self, runner: asyncio.Runner, work: Coroutine[Any, Any, None]) -> None:
        try:
            runner.run(work)
        except KeyboardInterrupt:
            self._screen.note("interrupted")
        except Error as error:
            self._screen.line(f"error: {error}", "red")

    async def _obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        rest = rest.strip()
        if not command.startswith("/"):
            await (await self._run()).answer(line)
        elif command == "/go":
            await (await self._run()).work()
        elif command == "/accept":
            await (await self._run()).submit()
        elif command == "/runs" and rest:
            await self._resume(self._smithy.runs.find(rest))
        elif command == "/runs":
            self._screen.line(self._smithy.runs.listing().rstrip())
        elif command == "/remember":
            self._remember(rest)
        elif command == "/cost":
            self._screen.note(self._forging.spent() if self._forging else "nothing so far")
        elif command == "/help":
            self._screen.line(_HELP)
        else:
            raise UsageError(f"there is no command {command}; /help lists them")

    async def _run(self) -> Forging:
        if self._forging is None:
            if self._order is None:
                raise UsageError("resume a run with /runs ID, or start with c89 forge ROLE NAME")
            opening = self._smithy.begin(self._order, self._smithy.wishes.over(Terms()))
            self._forging = await self._open.enter_async_context(opening)
        return self._forging

    async def _resume(self, run: StoredRun) -> None:
        """The present run stays open if the other cannot be opened."""
        if self._forging is not None and self._forging.id == run.id:
            raise UsageError("that is this run")
        opened = contextlib.AsyncExitStack()
        forging = await opened.enter_async_context(self._smithy.resume(run))
        await self._open.aclose()
        self._forging, self._open = forging, opened

    def _remember(self, text: str) -> None:
        kind, _, note = text.partition(":")
        kind, note = (kind, note) if kind in KINDS else ("fact", text)
        self._guidance.memory.add(kind, note)
        if self._forging is not None:
            self._forging.dialogue.reload_prompt()
        self._screen.note(f"remembered ({kind})")


def _next_line() -> str:
    while True:
        try:
            if line := input("forge> ").strip():
                return line
        except EOFError:
            print()
            return "/quit"
        except KeyboardInterrupt:
            print()
