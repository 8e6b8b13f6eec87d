"""A run's log: a line of JSON for each thing that happened, only ever appended to.

The model's history is made from it before each call, so a resumed run is told just what an
unbroken one would have been. The records are a stored format: fields are only added.
"""

from __future__ import annotations

import fcntl
import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from c89.core.agent.exchange import Ending
from c89.core.errors import ToolError
from c89.core.forge.order import Order, Terms

FORMAT_VERSION = 1

Outcome = Literal["accepted", "stopped"]


class _Record(msgspec.Struct, tag_field="record"):
    """One line."""


class Started(_Record, tag="started"):
    version: int
    time: float
    order: Order
    terms: Terms


class Resumed(_Record, tag="resumed"):
    time: float
    terms: Terms


class Said(_Record, tag="said"):
    """To the model, by the user or by c89. The first is the goal."""

    text: str


class Call(msgspec.Struct):
    """`arguments` are JSON, or whatever the model wrote for it."""

    id: str
    tool: str
    arguments: str


class Replied(_Record, tag="replied"):
    """The token figures are the provider's. A reply that is not whole has no calls."""

    text: str
    calls: list[Call]
    ending: Ending
    input_tokens: int
    output_tokens: int


class Returned(_Record, tag="returned"):
    """The result of one of the latest reply's calls."""

    call: str
    text: str
    seconds: float


class Summarised(_Record, tag="summarised"):
    """It stands for all that came between the goal and the last `kept` replies."""

    text: str
    kept: int


class Asked(_Record, tag="asked"):
    """A sub-agent was given a question."""

    number: int
    question: str


class Answered(_Record, tag="answered"):
    """The model was given a sub-agent's answer."""

    number: int
    text: str


class Examined(_Record, tag="examined"):
    """A run of the kit: the model's own, or if it `is_final` one for acceptance."""

    has_passed: bool
    is_final: bool
    text: str


class Checkpoint(_Record, tag="checkpoint"):
    """All before it is on the disk. `files` has a stamp for each file of the plugin."""

    files: dict[str, str]


class Ended(_Record, tag="ended"):
    outcome: Outcome
    reason: str


Record = (
    Started
    | Resumed
    | Said
    | Replied
    | Returned
    | Summarised
    | Asked
    | Answered
    | Examined
    | Checkpoint
    | Ended
)
RecordT = TypeVar("RecordT", bound=_Record)


class Journal:
    """Records in memory, which is all that a sub-agent has. `listener` hears of each new one."""

    def __init__(self, records: Sequence[Record] = ()) -> None:
        self.records = list(records)
        self.listener: Callable[[Record], None] = lambda record: None

    def add(self, record: Record) -> None:
        self.records.append(record)
        self.listener(record)

    def every(self, kind: type[RecordT]) -> list[RecordT]:
        return [record for record in self.records if isinstance(record, kind)]

    def since_last_stop(self, *kinds: type[RecordT]) -> list[RecordT]:
        """To resume a run that has ended is to give it new tries."""
        ends = [index for index, record in enumerate(self.records) if isinstance(record, Ended)]
        return [each for each in self.records[max(ends, default=0) :] if isinstance(each, kinds)]


class Log(Journal):
    """Only one process at a time has it. `clean` takes out of a line what must not be stored."""

    def __init__(self, path: Path, clean: Callable[[str], str]) -> None:
        self._path = path
        self._clean = clean
        try:
            self._file = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            content = path.read_bytes()
        except BlockingIOError:
            os.close(self._file)
            raise ToolError(f"the run {path.parent.name} is under way in another process") from None
        except OSError as error:
            raise ToolError(f"cannot use '{path}': {error.strerror}") from None
        super().__init__(_parse(content, path))
        self._opening = b"\n" if content and not content.endswith(b"\n") else b""

    def add(self, record: Record) -> None:
        # Escapes keep the odd bytes of a path, which UTF-8 could not hold.
        line = self._opening + self._clean(json.dumps(msgspec.to_builtins(record))).encode() + b"\n"
        try:
            while line:
                line = line[os.write(self._file, line) :]
            if isinstance(record, Started | Checkpoint | Ended):
                os.fsync(self._file)
        except OSError as error:
            raise ToolError(f"cannot write '{self._path}': {error.strerror}") from None
        self._opening = b""
        super().add(record)

    def close(self) -> None:
        os.close(self._file)


def read_log(path: Path) -> Journal:
    try:
        return Journal(_parse(path.read_bytes(), path))
    except OSError as error:
        raise ToolError(f"cannot read '{path}': {error.strerror}") from None


def _parse(content: bytes, path: Path) -> list[Record]:
    """A line may be torn only where a process ended: last, or just before a resumption."""
    records: list[Record] = []
    torn = 0
    for number, line in enumerate(content.splitlines(), 1):
        try:
            fields = json.loads(line)
            if number == 1:
                _require_version(fields, path)
            record: Record = msgspec.convert(fields, Record)
        except (ValueError, msgspec.ValidationError):
            torn = torn or number
            continue
        if torn and not isinstance(record, Resumed):
            raise ToolError(f"{path}:{torn}: the log is damaged")
        torn = 0
        records.append(record)
    return records


def _require_version(first: object, path: Path) -> None:
    version = first.get("version") if isinstance(first, dict) else None
    if version != FORMAT_VERSION:
        raise ToolError(f"{path}: format {version} is not known: this c89 reads {FORMAT_VERSION}")
