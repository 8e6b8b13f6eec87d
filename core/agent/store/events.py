"""What a trace is made of. The JSON of these classes is a stored format: fields are only added."""

from __future__ import annotations

from typing import Any, Literal

import msgspec


class _Event(msgspec.Struct, tag_field="event", kw_only=True):
    role: str


class Loaded(_Event, tag="definition"):
    """The definition and the model that a role has. `digest` is the file's SHA-256."""

    path: str
    digest: str
    is_shipped: bool
    model: str
    url: str


class Prompted(_Event, tag="prompt"):
    """What goes before each piece of a task. It is recorded once."""

    task: str
    system: str
    examples: list[str]
    schema: dict[str, Any]


class Steps(_Event, tag="steps"):
    """The requests that a plugin which is no agent took since the last event."""

    plugin: str
    count: int
    subject: str
    failure: str = ""


class Asked(_Event, tag="request"):
    """An agent is given a request. Later events name it by its `request` number."""

    request: int
    function: str
    subject: str


class Tried(_Event, tag="try"):
    """One answer to a piece, from the model or the cache. `turns` follow the task's prompt.

    An answer is "unchecked" if it says that the program has an error.
    """

    request: int
    task: str
    subject: str
    key: str
    number: int
    turns: list[str]
    answer: str
    verdict: Literal["accepted", "unchecked", "refused"]
    rule: str = ""
    detail: str = ""
    is_cached: bool = False
    schema_mode: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    seconds: float = 0.0


class Troubled(_Event, tag="fault"):
    """A call that brought no answer, or a piece that will get none."""

    request: int
    subject: str
    code: str
    detail: str


class Shadowed(_Event, tag="shadow"):
    """How the answer compares with the default's. With `is_complete` off, a part is undecided."""

    request: int
    plugin: str
    differences: list[str]
    is_complete: bool


class Ended(_Event, tag="verdict"):
    """What came of a request. "errors" means that the agent found the program at fault."""

    request: int
    verdict: Literal["accepted", "errors", "refused", "declined", "failed"]
    code: str = ""
    detail: str = ""


class Forged(_Event, tag="forge"):
    """A step of `c89 forge`: what was said, a call to the model, a tool's result or a verdict."""

    headline: str
    text: str


Event = Loaded | Prompted | Steps | Asked | Tried | Troubled | Shadowed | Ended | Forged
