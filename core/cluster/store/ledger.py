"""The ledger: the calls under way, and sums of those that have ended.

The number in the keys' names is the format's version. Times are the broker's, since the machines'
clocks may differ.
"""

from __future__ import annotations

import contextlib
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

import msgspec

from c89.core.agent.store.ledger import Accounts, Bucket, Charge, Claim, Reservation, Spending
from c89.core.cluster.broker import CAMPAIGN_SECONDS, Broker
from c89.core.cluster.store import alone

_PREFIX = "c89:1:ledger"
_RESERVED, _EVER, _PERIOD = (f"{_PREFIX}:{name}" for name in ("reserved", "ever", "period"))
_COLUMNS = "calls retries input_tokens output_tokens cost unpriced estimated".split()


class _Call(msgspec.Struct):
    trace: str
    role: str
    model: str
    is_retry: bool
    deadline: float
    worst: Charge

    def figures(self, settled: Charge | None) -> dict[str, float]:
        charge = settled or self.worst
        tokens, price = (charge.input_tokens, charge.output_tokens), charge.cost
        amounts = (1, self.is_retry, *tokens, price or 0.0, price is None, settled is None)
        return {column: float(amount) for column, amount in zip(_COLUMNS, amounts)}


class SharedLedger(Accounts):
    def __init__(self, broker: Broker) -> None:
        self._broker = broker

    def settle(self, call: int, charge: Charge) -> None:
        with self._transaction():
            self._end(call, charge)

    def lose(self, call: int) -> None:
        with self._transaction():
            self._end(call, None)

    def cancel(self, call: int) -> None:
        with self._broker.explained():
            self._broker.redis.hdel(_RESERVED, call)

    def spending(self, trace: str | None = None, ever: bool = False) -> list[Spending]:
        sums, calls = self._read(_of_trace(trace) if trace else _EVER if ever else _PERIOD)
        for call in calls.values():
            if trace in (None, call.trace):
                sums[call.role, call.model].update(call.figures(None))
        return [_spending(role, model, row) for (role, model), row in sums.items()]

    def start_period(self) -> None:
        """A call that is under way counts in the new period."""
        with self._transaction():
            now = self._now()
            for number, call in self._read(_PERIOD)[1].items():
                if call.deadline <= now:
                    self._end(number, None)
            self._broker.redis.delete(_PERIOD)

    def _transaction(self) -> contextlib.AbstractContextManager[None]:
        return alone(self._broker, "ledger")

    def _enter(self, claim: Claim) -> Reservation:
        redis, now, rate = self._broker.redis, self._now(), claim.rate
        lane = f"{_PREFIX}:lane:{claim.lane}"
        earlier = redis.lindex(lane, rate.calls - 1)
        start = now if earlier is None else max(now, float(earlier) + rate.seconds)
        number = int(redis.incr(f"{_PREFIX}:last"))
        deadline = start + claim.timeout
        call = _Call(claim.trace, claim.role, claim.model, claim.is_retry, deadline, claim.worst)
        writing = redis.pipeline().hset(_RESERVED, number, msgspec.json.encode(call))
        writing.lpush(lane, start).ltrim(lane, 0, rate.calls - 1)
        writing.expireat(lane, int(start) + rate.seconds + 1).execute()
        return Reservation(number, time.time() + start - now)

    def _totals(self, bucket: Bucket) -> Iterator[tuple[str, bool, float]]:
        sums, calls = self._read(_of_trace(bucket.trace) if bucket.trace else _PERIOD)
        for (role, _), row in sums.items():
            tokens = row["input_tokens"] + row["output_tokens"]
            yield role, False, row["cost"] if bucket.budget.is_money else tokens
        now = self._now()
        for call in calls.values():
            if bucket.trace in ("", call.trace):
                yield call.role, call.deadline > now, call.worst.against(bucket.budget)

    def _end(self, number: int, settled: Charge | None) -> None:
        stored = self._broker.redis.hget(_RESERVED, number)
        if stored is None:
            return
        call = msgspec.json.decode(stored, type=_Call)
        writing = self._broker.redis.pipeline().hdel(_RESERVED, number)
        for key in (_EVER, _PERIOD, _of_trace(call.trace)):
            for column, amount in call.figures(settled).items():
                if amount:
                    writing.hincrbyfloat(key, json.dumps([call.role, call.model, column]), amount)
        writing.expire(_of_trace(call.trace), CAMPAIGN_SECONDS).execute()

    def _read(self, key: str) -> tuple[dict[tuple[str, str], Counter[str]], dict[int, _Call]]:
        """The sums under `key`, by role and model, and the calls that are in no sum yet."""
        with self._broker.explained():
            fields, calls = self._broker.redis.pipeline().hgetall(key).hgetall(_RESERVED).execute()
        sums: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for field, amount in fields.items():
            role, model, column = json.loads(field)
            sums[role, model].update({column: float(amount)})
        return sums, {int(n): msgspec.json.decode(call, type=_Call) for n, call in calls.items()}

    def _now(self) -> float:
        with self._broker.explained():
            seconds, microseconds = self._broker.redis.time()
        return float(seconds + microseconds / 1e6)


def _of_trace(trace: str) -> str:
    return f"{_PREFIX}:trace:{trace}"


def _spending(role: str, model: str, row: Counter[str]) -> Spending:
    counts = {column: round(row[column]) for column in _COLUMNS if column != "cost"}
    return Spending(role, model, cost=float(row["cost"]), **counts)
