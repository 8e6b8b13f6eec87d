"""Sub-agents. Each has one question, a context of its own, and only the tools that read."""

from __future__ import annotations

import asyncio

from c89.core.agent.faults import Fault
from c89.core.errors import UsageError
from c89.core.forge.agents.dialogue import Dialogue, Setting
from c89.core.forge.guidance import HELPER
from c89.core.forge.log import Answered, Asked, Journal, Replied, Said
from c89.core.forge.tools.toolbox import Tools

_MOST_AT_ONCE = 4
_MOST_CALLS = 15


class Helpers:
    def __init__(self, setting: Setting, log: Journal, tools: Tools) -> None:
        self._setting = setting
        self._log = log
        self._tools = tools
        self._tasks: dict[int, asyncio.Task[str]] = {}

    async def ask(self, question: str) -> str:
        """Have a sub-agent look something up in the background. Its answer comes as a message."""
        if len(self._tasks) >= _MOST_AT_ONCE:
            raise UsageError(f"{_MOST_AT_ONCE} questions are open already")
        number = len(self._log.every(Asked)) + 1
        self._log.add(Asked(number, self._setting.meter.clean(question)))
        self.start_open_ones()
        return f"That is question {number}. Go on, or reply without a call to wait for it."

    def start_open_ones(self) -> None:
        """After an interruption, a question is taken up from its start."""
        done = {each.number for each in self._log.every(Answered)} | self._tasks.keys()
        for asked in self._log.every(Asked):
            if asked.number not in done:
                self._tasks[asked.number] = asyncio.create_task(self._answer(asked))

    def deliver(self) -> None:
        """Give the model the answers that are ready."""
        for number in [number for number, task in self._tasks.items() if task.done()]:
            text = self._setting.outputs.fitted(self._tasks.pop(number).result())
            self._log.add(Answered(number, text))

    async def wait(self) -> bool:
        """Until all have answered. It says whether any question was open."""
        if self._tasks:
            await asyncio.wait(self._tasks.values())
        return bool(self._tasks)

    async def stop(self) -> None:
        tasks, self._tasks = self._tasks.values(), {}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _answer(self, asked: Asked) -> str:
        journal, label = Journal([Said(asked.question)]), f"question {asked.number}"

        def limit_calls() -> None:
            if len(journal.every(Replied)) >= _MOST_CALLS:
                raise Fault("agent-gave-up", f"it made {_MOST_CALLS} calls")

        dialogue = Dialogue(
            self._setting, HELPER, journal, self._tools, {}, limit_calls, label=label
        )
        try:
            answer = (await dialogue.turn()).text
        except Fault as fault:
            answer = f"The sub-agent has no answer: {fault.text}"
        self._setting.screen.note("answered", label)
        return answer
