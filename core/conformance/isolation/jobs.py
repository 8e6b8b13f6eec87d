"""What a worker can be asked to do, and what comes of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from c89.contracts.trials import Complaint, Outcome

FaultKind = Literal["load", "rule", "exception", "crash", "hang", "delegation", "refused", "build"]
"""The last is for what goes wrong after the plugin's answers were taken."""


@dataclass(frozen=True)
class Load:
    """Load the plugin, and ask it nothing."""


@dataclass(frozen=True)
class Question:
    """A request in its JSON form, and the -O level of the compile that asks it."""

    document: bytes
    level: int = 0


@dataclass(frozen=True)
class Ask:
    """Have one instance of the plugin answer these in turn, up to the first fault.

    If they `are_valid`, to report an error is a fault.
    """

    questions: list[Question]
    are_valid: bool = False


@dataclass(frozen=True)
class Build:
    """Compile the file `name`. If it `runs`, also run the program."""

    name: str
    source: str
    flags: list[str]
    runs: bool = True
    run_timeout: float = 10.0


Job = Load | Ask | Build


@dataclass
class Fault:
    """`question` is the request at which it arose, if any. `trace` holds the plugin's frames.

    `cause` tells faults of one kind apart: it is the rule, or the exception's type and place.
    """

    kind: FaultKind
    message: str
    cause: str = ""
    trace: str = ""
    printed: str = ""
    question: Question | None = None
    complaint: Complaint | None = None

    def is_like(self, other: Fault | None) -> bool:
        return other is not None and (self.kind, self.cause) == (other.kind, other.cause)


@dataclass
class Tally:
    """Requests, by who answered them."""

    answered: int = 0
    declined: int = 0
    delegated: int = 0

    @property
    def total(self) -> int:
        return self.answered + self.declined + self.delegated

    def add(self, other: Tally) -> None:
        self.answered += other.answered
        self.declined += other.declined
        self.delegated += other.delegated


@dataclass
class Result:
    fault: Fault | None = None
    tally: Tally = field(default_factory=Tally)
    # Of a Load.
    role: str = ""
    missing_features: list[str] = field(default_factory=list)
    is_confined: bool = True
    # Of an Ask: one for each answer, with its diagnostics.
    digests: list[bytes] = field(default_factory=list)
    # Of a Build: a few of the requests that the plugin got, the program's arrays, and what it did.
    sample: list[Question] = field(default_factory=list)
    arrays: set[str] = field(default_factory=set)
    behaviour: Outcome | None = None
