"""What a run is to make. These classes are part of the log's format: fields are only added."""

from __future__ import annotations

import msgspec

from c89.core.conformance.plan import USUAL_COUNT

USUAL_MOST_CALLS = 300


class Repair(msgspec.Struct, frozen=True):
    """The cases that must come to pass, by their full paths, and the flags that they need."""

    cases: list[str]
    flags: list[str]
    account: str


class Batch(msgspec.Struct, frozen=True):
    """The runs of one `--all`. Their plugins lie in `folder`."""

    id: str
    name: str
    folder: str
    roles: list[str]


class Order(msgspec.Struct, frozen=True, kw_only=True):
    """`folder` is the package's full path, and `source` that of the plugin's module within it."""

    role: str
    name: str
    folder: str
    source: str
    brief: str = ""
    requirements: list[str] = []
    count: int = USUAL_COUNT
    repair: Repair | None = None
    batch: Batch | None = None


class Terms(msgspec.Struct, frozen=True, kw_only=True):
    """What a resumed run may change. `options` are the agents', and `rules` is a file's path."""

    options: dict[str, str] = {}
    rules: str = ""
    most_calls: int = USUAL_MOST_CALLS
