"""A run's calls to the model, on the agent roles' ledger, rate limit and back-off."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence

from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import ModelRequestParameters

from c89.core.agent import keys
from c89.core.agent.caller import Caller, Result
from c89.core.agent.client import Client
from c89.core.agent.definitions import Retries
from c89.core.agent.exchange import Reply
from c89.core.agent.faults import Fault
from c89.core.agent.prompts import likely_tokens
from c89.core.agent.purse import Purse
from c89.core.agent.settings import Budget, Settings, show_dollars
from c89.core.agent.store.ledger import Bucket, Ledger

_USUAL_CONTEXT = 128_000
_USUAL_OUTPUT = 16_384


@dataclasses.dataclass
class Sending:
    """An errand for a `Caller`. It has `likely` tokens, and no more than `most`."""

    messages: Sequence[ModelMessage]
    parameters: ModelRequestParameters
    likely: int
    most: int
    on_text: Callable[[str], None] | None = None
    role: str = ""
    limit: int = 0
    is_retry: bool = False
    warn: Callable[[str], None] = print

    def likely_tokens(self, client: Client) -> int:
        return self.likely

    def most_tokens(self) -> int:
        return self.most

    async def send(self, client: Client, limit: int) -> Reply:
        reply = await client.exchange(self.messages, self.parameters, limit, self.on_text)
        response: ModelResponse = reply.response
        # A server that reports no usage must be charged for the calls too.
        written = "".join([reply.text, *(str(call.args) for call in response.tool_calls)])
        return dataclasses.replace(
            reply, output_tokens=reply.output_tokens or likely_tokens(written)
        )

    def on_trouble(self, trouble: Fault) -> None:
        self.warn(f"{trouble.text}; trying again")


class Meter:
    """After `connect`, the model takes `context` tokens, of which a reply may have `output`."""

    def __init__(
        self,
        role: str,
        trace: str,
        settings: Settings,
        budget: Budget | None,
        ledger: Ledger,
        warn: Callable[[str], None],
    ) -> None:
        self.context = self.output = 0
        self.settings = settings
        self._role = f"forge {role}"
        self._trace = trace
        self._budget = budget
        self._ledger = ledger
        self._warn = warn
        bucket = None if budget is None else Bucket(budget, self._role, 1.0, trace)
        self._caller = Caller(settings, Retries(), Purse(ledger, bucket, warn), trace)
        ledger.lose_all(trace)

    async def connect(self) -> None:
        self.context = await self._caller.context() or _USUAL_CONTEXT
        self.output = self.settings.max_output or min(_USUAL_OUTPUT, self.context // 4)

    async def call(self, sending: Sending, limit: int | None = None) -> Result:
        """Raises Fault."""
        sending.role, sending.limit, sending.warn = self._role, limit or self.output, self._warn
        # In a conversation, the user may try again after mending what was wrong.
        self._caller.forgive()
        return await self._caller.call(sending)

    async def close(self) -> None:
        await self._caller.close()

    def clean(self, text: str) -> str:
        """Without the key, and without what UTF-8 cannot hold."""
        return keys.without_key(text, self.settings).encode(errors="replace").decode()

    def spent(self) -> str:
        budget = self._budget
        limit = "" if budget is None else f" (the budget is {budget.show(budget.amount)})"
        return cost_of([self._trace], self._ledger) + limit


def cost_of(traces: Sequence[str], ledger: Ledger) -> str:
    rows = [row for trace in traces for row in ledger.spending(trace)]
    calls = sum(row.calls for row in rows)
    tokens = sum(row.input_tokens + row.output_tokens for row in rows)
    text = f"{calls:,} call{'s' * (calls != 1)}, {tokens:,} tokens"
    if not rows or any(row.unpriced for row in rows):
        return text
    return f"{text}, {show_dollars(sum(row.cost for row in rows))}"
