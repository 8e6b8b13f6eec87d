"""All that clients and workers send each other, as JSON.

It is internal, and both ends must be one version of c89. Only `Envelope` and `Identity` must stay
as they are, so that any two versions can tell that they differ. Text with a path in it is ByteText.
"""

from __future__ import annotations

from typing import Any, Literal

import msgspec

from c89.contracts.wire import codec, structs
from c89.core.host.messages import Severity
from c89.core.version import VERSION

PROTOCOL = 1
EDITION = f"{VERSION}/{PROTOCOL}"

Fields = dict[str, Any]
"""A Diagnostic, a Trial or an Outcome, as `fields_of` gives it."""

CallKind = Literal["ask", "ask_default", "read_source", "run_trials"]
Ending = Literal["answer", "decline", "failure", "error", "usage"]
"""A "failure" is the plugin's, an "error" the worker's or the broker's, and "usage" the user's."""

SENT_SETTINGS = (
    "runner reference timeout compile_timeout plugin_timeout memory_mb output_limit"
).split()
"""Those of a verification's Settings that say how a trial is run."""

NOTHING = msgspec.Raw(b"null")


class Identity(msgspec.Struct):
    name: str
    edition: str


class Presence(Identity):
    """A worker. `plugins` has the roles of those that not every c89 has."""

    slots: int
    busy: int
    roles: list[str]
    plugins: dict[str, list[str]]
    runs_programs: bool


class _Tagged(msgspec.Struct, tag_field="type", tag=str.lower):
    """It says which it is."""


class Batch(_Tagged):
    """A task that answers the requests in its inbox. `agents` are the compile's, by role."""

    plugin: str
    level: int
    trace: str
    agents: list[str]


class Parcel(_Tagged):
    """A task that runs a trial in `folder`, among `files`, each compressed with zlib.

    Its result is also kept in the hash `campaign`, under `key`.
    """

    trial: Fields
    settings: dict[str, Any]
    folder: str
    files: dict[str, bytes]
    campaign: str = ""
    key: str = ""


class Envelope(msgspec.Struct):
    edition: str
    client: str
    task: str


class Ticket(Envelope):
    """The argument of the Celery task. It can be claimed once."""

    work: Batch | Parcel


class Request(_Tagged):
    """With no `document`, it asks what the plugin is. If it `is_nested`, it goes first."""

    id: int
    role: str
    plugin: str
    options: dict[str, str]
    document: msgspec.Raw = NOTHING
    files: dict[str, str] = {}
    is_nested: bool = False


class Reply(_Tagged):
    """To a Call. `diagnostics` are those that were reported meanwhile."""

    id: int
    value: msgspec.Raw
    diagnostics: list[Fields] = []


class _Notice(_Tagged):
    task: str


class Started(_Notice):
    worker: str


class Lost(_Notice):
    """The task's process ended without a word."""

    how: str


class Refused(_Notice):
    """The worker will not do the task, or cannot."""

    reason: str
    is_usage: bool = False


class Left(_Notice):
    """A Batch has given up its slot, and will answer nothing more."""


class TraceCopy(msgspec.Struct):
    id: str
    started: float
    sources: list[str]
    outcome: str
    events: list[str]


class Tried(_Notice):
    outcome: Fields
    trace: TraceCopy | None = None


class Call(_Notice):
    """The plugin's `number`th use of its host in the request `id`."""

    id: int
    number: int
    kind: CallKind
    value: msgspec.Raw


class Description(msgspec.Struct):
    roles: list[str]
    features: list[str]
    options: dict[str, str]


class Answered(_Notice):
    """How the request `id` ended. `value` is its answer or a Description; otherwise see `reason`.

    `reads` are the request's files that the plugin read. The rest after them is an agent's.
    """

    id: int
    ending: Ending = "answer"
    value: msgspec.Raw = NOTHING
    reason: str = ""
    code: str = ""
    rule: str = ""
    diagnostics: list[Fields] = []
    counters: dict[str, int] = {}
    reads: list[str] = []
    events: list[str] = []
    notes: list[tuple[Severity, str, str]] = []
    is_unproven: bool = False


Notice = Started | Lost | Refused | Left | Tried | Call | Answered


def encode(message: object) -> bytes:
    return msgspec.json.encode(message)


def raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(encode(value))


def fields_of(contract: object) -> Fields:
    fields: Fields = msgspec.to_builtins(codec.to_fields(contract))
    return fields


def contract_in(fields: Fields, contract: type) -> Any:
    """Raises msgspec.ValidationError."""
    return codec.from_struct(msgspec.convert(fields, structs.struct_of(contract)))
