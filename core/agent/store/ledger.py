"""Every call and what it cost. A call is entered at its worst before it is made.

Its state is "reserved" until the reply says what it took, and then "settled". One that got no reply
may still have been charged, so it stays at its worst, as "lost".
"""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from c89.core.agent.settings import Budget, Rate
from c89.core.agent.store.database import Database

_IN_PERIOD = "id > (SELECT coalesce(max(last_call), 0) FROM periods)"


@dataclass(frozen=True)
class Charge:
    """`cost` is in dollars, or None if the model's price is not known."""

    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0

    def against(self, budget: Budget) -> float:
        return (self.cost or 0.0) if budget.is_money else self.input_tokens + self.output_tokens


@dataclass(frozen=True)
class Bucket:
    """One role's part of a budget. With a `trace`, just that one's calls count, however old."""

    budget: Budget
    role: str
    share: float
    trace: str = ""


@dataclass(frozen=True)
class Balance:
    """What is `left` of `size` once the calls under way, which `hold` some of it, are left out.

    It is that of `role`, or with "" that of the whole budget.
    """

    role: str
    size: float
    left: float
    held: float


@dataclass(frozen=True)
class Claim:
    """A call that is about to be made."""

    trace: str
    role: str
    model: str
    lane: str
    rate: Rate
    is_retry: bool
    timeout: float
    worst: Charge


@dataclass(frozen=True)
class Reservation:
    """The rate limit lets the call go at the time `start`."""

    call: int
    start: float


@dataclass(frozen=True)
class Spending:
    """That of one model in one role. `unpriced` and `estimated` count calls."""

    role: str
    model: str
    calls: int
    retries: int
    input_tokens: int
    output_tokens: int
    cost: float
    unpriced: int
    estimated: int


class Accounts(ABC):
    """Wherever they are kept."""

    def reserve(self, claim: Claim, bucket: Bucket | None) -> Reservation | Balance:
        """The reservation, or else the balance that is too small for it."""
        with self._transaction():
            if bucket is not None:
                needed = claim.worst.against(bucket.budget)
                for balance in sorted(self.balances(bucket), key=lambda each: each.left):
                    if balance.left - balance.held < needed:
                        return balance
            return self._enter(claim)

    def balances(self, bucket: Bucket) -> list[Balance]:
        """That of the role, and that of the whole budget."""
        budget, rows = bucket.budget, list(self._totals(bucket))
        balances = []
        for role, size in ((bucket.role, budget.amount * bucket.share), ("", budget.amount)):
            own = [(is_held, total) for whose, is_held, total in rows if role in ("", whose)]
            spent = sum(total for is_held, total in own if not is_held)
            held = sum(total for is_held, total in own if is_held)
            balances.append(Balance(role, size, size - spent, held))
        return balances

    @abstractmethod
    def settle(self, call: int, charge: Charge) -> None: ...

    @abstractmethod
    def lose(self, call: int) -> None: ...

    @abstractmethod
    def cancel(self, call: int) -> None:
        """It was never sent."""

    @abstractmethod
    def spending(self, trace: str | None = None, ever: bool = False) -> list[Spending]:
        """That of one trace, or of all time, or else of this period."""

    @abstractmethod
    def start_period(self) -> None:
        """Budgets count from here. Nothing is deleted."""

    @abstractmethod
    def _transaction(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _enter(self, claim: Claim) -> Reservation: ...

    @abstractmethod
    def _totals(self, bucket: Bucket) -> Iterable[tuple[str, bool, float]]:
        """Amounts by role, and by whether they are only held.

        A reservation that is past its deadline is that of a process which was killed, and is spent.
        """


class Ledger(Accounts):
    def __init__(self, database: Database) -> None:
        self._database = database

    def settle(self, call: int, charge: Charge) -> None:
        self._database.run(
            "UPDATE calls SET state = 'settled', input_tokens = ?, output_tokens = ?, cost = ? "
            "WHERE id = ?",
            *(charge.input_tokens, charge.output_tokens, charge.cost, call),
        )

    def lose(self, call: int) -> None:
        self._database.run("UPDATE calls SET state = 'lost' WHERE id = ?", call)

    def lose_all(self, trace: str) -> None:
        """The process that had this trace has gone."""
        statement = "UPDATE calls SET state = 'lost' WHERE trace = ? AND state = 'reserved'"
        self._database.run(statement, trace)

    def cancel(self, call: int) -> None:
        self._database.run("DELETE FROM calls WHERE id = ?", call)

    def spending(self, trace: str | None = None, ever: bool = False) -> list[Spending]:
        condition = "trace = ?" if trace else "1" if ever else _IN_PERIOD
        rows = self._database.run(
            "SELECT role, model, count(*), sum(is_retry), sum(input_tokens), sum(output_tokens), "
            "total(cost), sum(cost IS NULL), sum(state != 'settled') "
            f"FROM calls WHERE {condition} GROUP BY role, model",
            *filter(None, [trace]),
        )
        return [Spending(*row) for row in rows]

    def start_period(self) -> None:
        self._database.run(
            "INSERT INTO periods SELECT coalesce(max(id), 0), ? FROM calls", time.time()
        )

    def _transaction(self) -> AbstractContextManager[None]:
        return self._database.transaction()

    def _enter(self, claim: Claim) -> Reservation:
        start, worst = self._next_start(claim), claim.worst
        [(call,)] = self._database.run(
            "INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 'reserved', ?, ?, ?) "
            "RETURNING id",
            *(claim.trace, claim.role, claim.model, claim.lane, claim.is_retry),
            *(start, start + claim.timeout, worst.input_tokens, worst.output_tokens, worst.cost),
        )
        return Reservation(call, start)

    def _totals(self, bucket: Bucket) -> Iterable[tuple[str, bool, float]]:
        amount = "coalesce(cost, 0)" if bucket.budget.is_money else "input_tokens + output_tokens"
        condition = "trace = ?" if bucket.trace else _IN_PERIOD
        return self._database.run(
            f"SELECT role, state = 'reserved' AND deadline > ? AS is_held, sum({amount}) "
            f"FROM calls WHERE {condition} GROUP BY role, is_held",
            time.time(),
            *filter(None, [bucket.trace]),
        )

    def _next_start(self, claim: Claim) -> float:
        earlier = self._database.run(
            "SELECT started FROM calls WHERE lane = ? ORDER BY started DESC LIMIT 1 OFFSET ?",
            *(claim.lane, claim.rate.calls - 1),
        )
        return max([time.time(), *(started + claim.rate.seconds for (started,) in earlier)])
