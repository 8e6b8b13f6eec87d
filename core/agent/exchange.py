"""What comes back from a provider."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from c89.core.agent.faults import Code, Fault

Ending = Literal["whole", "cut-off", "refusal", "broken"]
"""Only a whole reply is read, however sound the others may look."""


@dataclass(frozen=True)
class Reply:
    """`is_strict` says that the server enforced a schema. `response` is the library's own form."""

    text: str
    ending: Ending
    input_tokens: int
    output_tokens: int
    is_strict: bool = False
    response: Any = None


class Trouble(Fault):
    """No reply came. If it `may_pass`, the request is worth sending again, after `wait` seconds."""

    def __init__(
        self,
        code: Code,
        text: str,
        may_pass: bool = False,
        may_have_cost: bool = False,
        wait: float | None = None,
    ) -> None:
        super().__init__(code, text)
        self.may_pass = may_pass
        self.may_have_cost = may_have_cost
        self.wait = wait
