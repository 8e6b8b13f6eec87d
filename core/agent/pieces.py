"""What an agent plugin works with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, Protocol, TypeAlias, TypeVar

from c89.contracts.base import AnswerT, ByteText, Request
from c89.contracts.diagnostics import NO_POSITION, Diagnostic
from c89.contracts.trials import Outcome, Trial

Json: TypeAlias = Any
ValueT = TypeVar("ValueT")


@dataclass(frozen=True)
class Piece(Generic[ValueT]):
    """One question for the model.

    - task: one of the tasks of the role's definition.
    - subject: what it is about, for people, as in "line 3" or "function 'main'". If the whole
      answer is refused, the pieces that the breach names are asked for again, or else all.
    - input: all that the model is shown of the program. A string goes as it is, and anything else
      as JSON. It is the key of the cache, so it holds no position, id or path that an edit
      elsewhere would change.
    - read: makes a value of an output that fits the task's schema, or raises `Breach`, whose words
      go back to the model. It may ask services and report. An output for which it reports an error
      cannot be checked, and is never cached.
    """

    task: str
    subject: str
    input: Json
    read: Callable[[Json], ValueT]


class AgentHost(Protocol):
    """The host as an agent plugin sees it. It has no `ask_default`: the answer is the model's."""

    def solve(self, pieces: Sequence[Piece[ValueT]]) -> list[ValueT]:
        """The value of each piece. They go out side by side, and equal ones only once."""

    def solve_optional(self, pieces: Sequence[Piece[ValueT]]) -> list[ValueT | None]:
        """The same, with None where the model fails or the budget is nearly spent."""

    def check(self, request: Request[object], answer: object) -> None:
        """Run the role's checker, as a rule on the request that one piece would make alone."""

    def diagnostic(self, code: str, message: str, position: int = NO_POSITION) -> Diagnostic:
        """What the model has to say under one of the definition's codes, made safe to show."""

    def ask(self, request: Request[AnswerT]) -> AnswerT: ...

    def read_source(self, path: ByteText) -> ByteText | None: ...

    def report(self, diagnostic: Diagnostic) -> None: ...

    def decline(self, reason: str) -> NoReturn: ...

    def run_trials(self, trials: list[Trial]) -> list[Outcome]:
        """For the `verify` role alone."""


def as_text(source: ByteText) -> str:
    """Source as a model should see it: UTF-8 is decoded, and any other byte is U+F780 and up."""
    if source.isascii():
        return source
    text = source.encode("latin-1").decode(errors="surrogateescape")
    return text.translate(_FROM_ESCAPES) if _STAND_INS.isdisjoint(text) else _bytewise(source)


def as_bytes(text: str) -> ByteText:
    """The reverse of `as_text`."""
    return text.translate(_TO_ESCAPES).encode(errors="surrogateescape").decode("latin-1")


def _bytewise(source: ByteText) -> str:
    return "".join(each if each.isascii() else chr(0xF700 + ord(each)) for each in source)


# JSON and SQLite cannot carry Python's escapes, which are lone surrogates.
_FROM_ESCAPES = {0xDC00 + byte: 0xF700 + byte for byte in range(0x80, 0x100)}
_TO_ESCAPES = {stand_in: escape for escape, stand_in in _FROM_ESCAPES.items()}
_STAND_INS = frozenset(map(chr, _TO_ESCAPES))
