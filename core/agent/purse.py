"""One role's access to the budget."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from c89.core.agent.faults import Fault
from c89.core.agent.store.ledger import Accounts, Balance, Bucket, Claim, Reservation

_LOW = 0.1
_SECONDS_PER_LOOK = 0.05
_ADVICE = "; raise --budget, or count afresh with c89 usage --reset. The answers so far are kept"


class Purse:
    """Without a `bucket` there is no limit. `warn` hears once that little is left."""

    def __init__(
        self, ledger: Accounts, bucket: Bucket | None, warn: Callable[[str], None]
    ) -> None:
        self.ledger = ledger
        self._bucket = bucket
        self._warn = warn
        self._has_warned = False

    @property
    def counts_money(self) -> bool:
        return self._bucket is not None and self._bucket.budget.is_money

    def is_low(self) -> bool:
        if self._bucket is None:
            return False
        low = [each for each in self.ledger.balances(self._bucket) if each.left < _LOW * each.size]
        if low and not self._has_warned:
            self._has_warned = True
            self._warn(f"{self._state(low[0])}, which is under 10%")
        return bool(low)

    async def reserve(self, claim: Claim) -> Reservation:
        """Waits while calls under way hold what is needed, since they seldom take it all."""
        while isinstance(result := self.ledger.reserve(claim, self._bucket), Balance):
            assert self._bucket is not None
            needed = claim.worst.against(self._bucket.budget)
            if result.left < needed:
                raise Fault(
                    "agent-budget",
                    f"{self._state(result)}, and the next call could take "
                    f"{self._bucket.budget.show(needed)}{'' if self._bucket.trace else _ADVICE}",
                )
            await asyncio.sleep(_SECONDS_PER_LOOK)
        return result

    def _state(self, balance: Balance) -> str:
        assert self._bucket is not None
        budget = self._bucket.budget
        is_part = balance.size < budget.amount
        whose = f"{balance.role}'s share of the budget" if is_part else "the budget"
        return (
            f"{whose} has {budget.show(max(balance.left, 0))} left of {budget.show(balance.size)}"
        )
