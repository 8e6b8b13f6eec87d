"""One agent at work: pydantic-ai's loop, with every step put in a journal."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from pydantic_ai import Agent, RunContext, Tool, UsageLimits
from pydantic_ai.capabilities import Hooks, ProcessHistory
from pydantic_ai.messages import (
    ModelMessage,
    ModelResponse,
    RetryPromptPart,
    ThinkingPart,
    ToolCallPart,
    ToolReturnPart,
)
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.function import AgentInfo, FunctionModel
from pydantic_ai.tools import ToolDefinition

from c89.core.agent.caller import Result
from c89.core.agent.faults import Fault
from c89.core.agent.prompts import likely_tokens
from c89.core.errors import Error
from c89.core.forge.agents import history, summary
from c89.core.forge.agents.meter import Meter, Sending
from c89.core.forge.guidance import SCRIBE, Guidance
from c89.core.forge.log import Call, Journal, Replied, Resumed, Returned, Summarised
from c89.core.forge.screen import Screen
from c89.core.forge.tools.outputs import Outputs
from c89.core.forge.tools.toolbox import Tools

# What a provider adds to a request that has tools, and to each message.
_HIDDEN_TOKENS = 800
_TOKENS_PER_MESSAGE = 24
# Of the context, kept free beside the reply's own room, since new text is only estimated.
_MARGIN = 1 / 16
# The argument that says most of a call.
_SUBJECTS = ("command", "pattern", "path", "module", "role", "query", "question", "text")


@dataclass(frozen=True)
class Setting:
    """What all of a run's agents share."""

    meter: Meter
    guidance: Guidance
    outputs: Outputs
    screen: Screen


class Dialogue:
    """`before_call` runs before each call to the model, and `after_tool` after each tool.

    Either may add to the journal, or raise to end the turn. A sub-agent has a `label`.
    """

    def __init__(
        self,
        setting: Setting,
        task: str,
        journal: Journal,
        reading: Tools,
        changing: Tools,
        before_call: Callable[[], None],
        after_tool: Callable[[], None] = lambda: None,
        label: str = "",
    ) -> None:
        self._setting = setting
        self._task = task
        self._journal = journal
        self._reading = reading
        self._before_call = before_call
        self._after_tool = after_tool
        self._label = label
        self._system = ""
        # A model that thinks must be sent its thoughts back, for as long as nothing before them
        # has changed.
        self._originals: dict[int, ModelResponse] = {}
        tools = [Tool(tool, name=name) for name, tool in {**reading, **changing}.items()]
        self._tools_text = json.dumps(
            [(each.name, each.description, each.function_schema.json_schema) for each in tools]
        )
        self._agent = Agent(
            FunctionModel(self._request),
            tools=tools,
            # A wrong call is only an error for the model to read.
            retries=sys.maxsize,
            capabilities=[ProcessHistory(self._history), Hooks(tool_execute=self._execute)],
        )

    async def turn(self) -> Replied:
        """Go on until the model replies without a call."""
        agent, unlimited = self._agent, UsageLimits(request_limit=None)
        self._system = self._system or self._setting.guidance.system_prompt(self._task)
        async with agent.iter("Go on.", usage_limits=unlimited) as run:
            node = run.next_node
            while not Agent.is_end_node(node):
                calls = node.model_response.tool_calls if Agent.is_call_tools_node(node) else []
                only_reads = all(call.tool_name in self._reading for call in calls)
                with agent.parallel_tool_call_execution_mode(
                    "parallel" if only_reads else "sequential"
                ):
                    node = await run.next(node)
                if calls and Agent.is_model_request_node(node):
                    self._note_refused_calls(node.request.parts)
        return self._journal.every(Replied)[-1]

    def reload_prompt(self) -> None:
        self._system = ""
        self._originals.clear()

    async def _history(self, messages: list[ModelMessage]) -> list[ModelMessage]:
        """The journal is the only history, so what the library has kept is passed over."""
        self._before_call()
        meter = self._setting.meter
        if self._size()[0] > meter.context * (1 - _MARGIN) - meter.output:
            await self._summarise()
        return self._messages()

    def _messages(self) -> list[ModelMessage]:
        spoken = history.in_context(self._journal.records)
        return history.messages_of(self._system, spoken, self._originals)

    def _size(self) -> tuple[int, int]:
        """The next request's likely and greatest tokens: the provider's count, and what is new."""
        counted = 0
        new: list[str] = []
        for record in self._journal.records:
            if isinstance(record, Replied):
                counted, new = record.input_tokens + record.output_tokens, []
            elif isinstance(record, Summarised | Resumed):
                counted = 0
            elif isinstance(record, history.Spoken):
                new.append(history.text_of(record))
        if not counted:
            spoken = history.in_context(self._journal.records)
            new = [self._system, self._tools_text, *map(history.text_of, spoken)]
        known = counted + _TOKENS_PER_MESSAGE * len(new)
        most = known + _HIDDEN_TOKENS + sum(len(text.encode()) for text in new)
        return known + sum(map(likely_tokens, new)), most

    async def _summarise(self) -> bool:
        """Whether there was anything to summarise."""
        setting, spoken = self._setting, history.in_context(self._journal.records)
        if not any(isinstance(record, Replied) for record in spoken):
            return False
        kept = summary.replies_to_keep(spoken, setting.meter.context)
        older = spoken[: history.start_of_last(kept, spoken)]
        text = await summary.summarise(older, setting.guidance.system_prompt(SCRIBE), setting.meter)
        self._journal.add(Summarised(text, kept))
        self._originals.clear()
        setting.screen.note("the older turns were summarised", self._label)
        return True

    async def _request(self, messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
        try:
            result = await self._send(info.model_request_parameters)
        except Fault as fault:
            if fault.code != "agent-context" or not await self._summarise():
                raise
            result = await self._send(info.model_request_parameters)
        meter, reply, charge = self._setting.meter, result.reply, result.charge
        original: ModelResponse = reply.response
        # The library would run the calls of a reply that was cut off or refused.
        calls = _calls_of(original, meter.clean) if reply.ending == "whole" else []
        record = Replied(reply.text, calls, reply.ending, charge.input_tokens, charge.output_tokens)
        self._journal.add(record)
        thoughts = [part for part in original.parts if isinstance(part, ThinkingPart)]
        if thoughts and reply.ending == "whole":
            original.parts = [*thoughts, *history.response_of(record).parts]
            self._originals[id(record)] = original
        if not self._label:
            self._setting.screen.reply(reply.text, meter.spent())
        return history.response_of(record)

    async def _send(self, parameters: ModelRequestParameters) -> Result:
        meter, sending = self._setting.meter, Sending(self._messages(), parameters, *self._size())
        if self._label:
            return await meter.call(sending)
        with self._setting.screen.streaming() as sending.on_text:
            return await meter.call(sending)

    async def _execute(
        self,
        ctx: RunContext[None],
        /,
        *,
        call: ToolCallPart,
        tool_def: ToolDefinition,
        args: dict[str, Any],
        handler: Callable[[dict[str, Any]], Awaitable[Any]],
    ) -> str:
        started = time.monotonic()
        try:
            text = str(await handler(args))
        except (Error, OSError) as error:
            text = f"error: {error}"
        text = self._returned(call, text, time.monotonic() - started)
        self._after_tool()
        return text

    def _note_refused_calls(self, parts: Any) -> None:
        """Those of an unknown tool, or with wrong arguments, which the library answers itself."""
        records = self._journal.records
        reply = self._journal.every(Replied)[-1]
        start = next(index for index, record in enumerate(records) if record is reply)
        done = {record.call for record in records[start:] if isinstance(record, Returned)}
        for part in parts:
            if isinstance(part, RetryPromptPart | ToolReturnPart) and part.tool_call_id not in done:
                is_retry = isinstance(part, RetryPromptPart)
                text = part.model_response() if is_retry else str(part.content)  # type: ignore[union-attr]
                call = ToolCallPart(part.tool_name or "", tool_call_id=part.tool_call_id)
                self._returned(call, f"error: {text}", 0.0)

    def _returned(self, call: ToolCallPart, text: str, seconds: float) -> str:
        setting = self._setting
        text = setting.outputs.fitted(setting.meter.clean(text)) or "(nothing)"
        self._journal.add(Returned(call.tool_call_id, text, round(seconds, 3)))
        arguments = call.args_as_dict()
        subject = next((arguments[name] for name in _SUBJECTS if name in arguments), "")
        setting.screen.tool(call.tool_name, str(subject), text, seconds, self._label)
        return text


def _calls_of(response: ModelResponse, clean: Callable[[str], str]) -> list[Call]:
    """A small model may give two calls one id."""
    calls: list[Call] = []
    for number, part in enumerate(response.tool_calls):
        name = clean(part.tool_call_id)
        name += f"_{number}" * any(call.id == name for call in calls)
        arguments = part.args if isinstance(part.args, str) else json.dumps(part.args or {})
        calls.append(Call(name, clean(part.tool_name), clean(arguments)))
    return calls
