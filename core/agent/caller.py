"""One role's paid calls: each fits the context, is reserved, keeps the rate, and backs off."""

from __future__ import annotations

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from c89.core.agent.definitions import Retries
from c89.core.agent.exchange import Reply, Trouble
from c89.core.agent.faults import Fault
from c89.core.agent.prompts import Prompt, likely_tokens
from c89.core.agent.purse import Purse
from c89.core.agent.settings import Settings
from c89.core.agent.store.ledger import Charge, Claim
from c89.core.errors import UsageError

if TYPE_CHECKING:
    from c89.core.agent.client import Client

_SMALLEST_ANSWER = 64
# A request that timed out may have been paid for, so it is sent just once more.
_MOST_LOST_CALLS = 2
_SECONDS_OF_GRACE = 5
# These say nothing of one piece, so the next would fare no better.
_LASTING = ("agent-key", "agent-unreachable", "agent-overloaded", "agent-timeout")


class Errand(Protocol):
    """What a call is for. `limit` is the most tokens that its answer should have."""

    role: str
    limit: int
    is_retry: bool

    def likely_tokens(self, client: Client) -> int: ...

    def most_tokens(self) -> int: ...

    async def send(self, client: Client, limit: int) -> Reply: ...

    def on_trouble(self, trouble: Fault) -> None:
        """The call is about to be made again."""


class Question:
    """An errand. `turns` are a piece, and then each wrong answer and its objection."""

    def __init__(
        self, prompt: Prompt, turns: Sequence[str], limit: int, warn: Callable[[Fault], None]
    ) -> None:
        self.role = prompt.role
        self.limit = limit
        self.is_retry = len(turns) > 1
        self._prompt = prompt
        self._turns = turns
        self._warn = warn

    def likely_tokens(self, client: Client) -> int:
        is_strict = client.is_strict(self._prompt)
        return self._prompt.likely_tokens(self._turns, with_schema=not is_strict)

    def most_tokens(self) -> int:
        return self._prompt.most_tokens(self._turns)

    async def send(self, client: Client, limit: int) -> Reply:
        return await client.send(self._prompt, self._turns, limit)

    def on_trouble(self, trouble: Fault) -> None:
        self._warn(trouble)


@dataclass(frozen=True)
class Result:
    """`had_all_room` says that the context left no more for the answer than it was given."""

    reply: Reply
    charge: Charge
    seconds: float
    had_all_room: bool


class Caller:
    """Its coroutines all run in one event loop."""

    def __init__(self, settings: Settings, retries: Retries, purse: Purse, trace: str) -> None:
        self._settings = settings
        self._retries = retries
        self._purse = purse
        self._trace = trace
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._connecting = asyncio.Lock()
        self._client: Client | None = None
        self._context: int | None = None
        self._lasting: Fault | None = None

    async def call(self, errand: Errand) -> Result:
        """Raises Fault."""
        async with self._slots:
            if self._lasting is not None:
                raise self._lasting
            try:
                return await self._with_back_off(await self._connected(), errand)
            except Fault as fault:
                if fault.code in _LASTING:
                    self._lasting = fault
                raise

    async def context(self) -> int | None:
        """How many tokens the model takes, where that can be known. Raises Fault."""
        await self._connected()
        return self._context

    def forgive(self) -> None:
        """Try the server again, whatever it did last."""
        self._lasting = None

    async def close(self) -> None:
        if self._client is not None:
            await self._client.close()

    async def _connected(self) -> Client:
        async with self._connecting:
            if self._client is None:
                from c89.core.agent.client import Client

                client = Client(self._settings)
                if self._purse.counts_money and client.cost(1, 1) is None:
                    raise UsageError(
                        f"the budget is in dollars, but the price of {self._settings.model} is not "
                        "known: give it with --model-price IN,OUT"
                    )
                self._context, self._client = await client.context(), client
            return self._client

    async def _with_back_off(self, client: Client, errand: Errand) -> Result:
        retries, sent, lost = self._retries, 0, 0
        while True:
            try:
                return await self._once(client, errand, sent > 0 or errand.is_retry)
            except Trouble as trouble:
                sent, lost = sent + 1, lost + trouble.may_have_cost
                if not trouble.may_pass or sent > retries.resends or lost >= _MOST_LOST_CALLS:
                    tally = f"; it was tried {sent} times" if sent > 1 else ""
                    raise Fault(trouble.code, trouble.text + tally) from None
                errand.on_trouble(trouble)
                usual = retries.first_wait * 2 ** (sent - 1) * random.uniform(0.75, 1)
                await asyncio.sleep(min(max(usual, trouble.wait or 0), retries.longest_wait))

    async def _once(self, client: Client, errand: Errand, is_retry: bool) -> Result:
        ledger, likely = self._purse.ledger, errand.likely_tokens(client)
        limit = min(errand.limit, self._room(likely, errand.limit))
        worst = _charge(client, errand.most_tokens(), limit)
        reservation = await self._purse.reserve(self._claim(errand.role, is_retry, worst))
        try:
            await asyncio.sleep(reservation.start - time.time())
        except asyncio.CancelledError:
            ledger.cancel(reservation.call)
            raise
        started = time.monotonic()
        try:
            reply = await errand.send(client, limit)
        except BaseException as failure:
            if isinstance(failure, Trouble) and not failure.may_have_cost:
                ledger.settle(reservation.call, Charge())
            else:
                ledger.lose(reservation.call)
            raise
        # A server that reports no usage must not get round the budget.
        charge = _charge(
            client, reply.input_tokens or likely, reply.output_tokens or likely_tokens(reply.text)
        )
        ledger.settle(reservation.call, charge)
        self._purse.is_low()
        return Result(reply, charge, time.monotonic() - started, limit < errand.limit)

    def _room(self, likely: int, wanted: int) -> int:
        """How long the answer can be."""
        if self._context is None:
            return wanted
        if likely + min(wanted, _SMALLEST_ANSWER) > self._context:
            raise Fault(
                "agent-context",
                f"with its prompt it takes about {likely:,} tokens, which leaves no room for an "
                f"answer in the {self._context:,} of {self._settings.model} (--model-context)",
            )
        return self._context - likely

    def _claim(self, role: str, is_retry: bool, worst: Charge) -> Claim:
        settings = self._settings
        timeout = settings.timeout + _SECONDS_OF_GRACE
        return Claim(
            self._trace,
            role,
            settings.model,
            settings.lane,
            settings.rate,
            is_retry,
            timeout,
            worst,
        )


def _charge(client: Client, input_tokens: int, output_tokens: int) -> Charge:
    return Charge(input_tokens, output_tokens, client.cost(input_tokens, output_tokens))
