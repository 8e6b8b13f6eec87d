"""The messages between c89 and a plugin in another process, as docs/exec.md describes them.

The JSON is public, and these classes are not. A request or an answer travels as a whole document.
Diagnostics, trials and outcomes are bare objects, whose version is that of the protocol.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any, Final, TypeAlias

import msgspec

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.trials import Outcome, Trial
from c89.contracts.wire import structs

NAME: Final = "exec"
PROTOCOL_VERSION: Final = 1

if TYPE_CHECKING:
    _Diagnostic: TypeAlias = Any
    _Trial: TypeAlias = Any
    _Outcome: TypeAlias = Any
else:
    _Diagnostic, _Trial, _Outcome = map(structs.struct_of, (Diagnostic, Trial, Outcome))

_Document = Annotated[
    msgspec.Raw,
    msgspec.Meta(
        description="A request or an answer, which matches its role's schema.",
        extra_json_schema={"type": "object"},
    ),
]


class Message(msgspec.Struct, tag_field="type"):
    """One line."""


class Hello(Message, tag="hello"):
    """c89's first line: the newest protocol that it speaks, and its contracts' versions."""

    protocol: int
    contract_versions: dict[str, int]


class Ready(Message, tag="ready"):
    """The plugin's first line: the protocol that it will speak, and what it is."""

    protocol: int
    roles: list[str]
    contract_versions: dict[str, int] = {}
    features: list[str] | None = None
    options: dict[str, str] = {}


class Request(Message, tag="request"):
    """c89 asks. The plugin ends the request with `answer`, `decline` or `fail`."""

    role: str
    document: _Document


class Answer(Message, tag="answer"):
    """The plugin's answer to `request`, or c89's to `ask` or `ask_default`."""

    document: _Document


class Decline(Message, tag="decline"):
    """The plugin hands the request to the role's stand-in."""

    reason: str


class Fail(Message, tag="fail"):
    """The plugin has gone wrong, as if by an exception, but can take another request."""

    reason: str


class Ask(Message, tag="ask"):
    """The plugin puts a request to a service. c89 replies with `answer`."""

    document: _Document


class AskDefault(Message, tag="ask_default"):
    """The plugin asks the built-in, by default the request at hand. c89 replies with `answer`."""

    document: _Document = msgspec.field(default_factory=msgspec.Raw)


class ReadSource(Message, tag="read_source"):
    """The plugin reads a file. c89 replies with `source`."""

    path: structs.ByteText


class Source(Message, tag="source"):
    """The text of the file, or null if there is none."""

    text: structs.ByteText | None


class Option(Message, tag="option"):
    """The plugin reads one of the options that it listed. c89 replies with `value`."""

    key: str


class Value(Message, tag="value"):
    """The option's value."""

    value: str


class RunTrials(Message, tag="run_trials"):
    """A `verify` plugin has programs built and run. c89 replies with `outcomes`."""

    trials: list[_Trial]


class Outcomes(Message, tag="outcomes"):
    """An outcome for each trial, in order."""

    outcomes: list[_Outcome]


class Report(Message, tag="report"):
    """The plugin tells the user about the program. There is no reply."""

    diagnostic: _Diagnostic


class Count(Message, tag="count"):
    """The plugin adds to a counter that `--stats` shows. There is no reply."""

    counter: str
    amount: int = 1


Call: TypeAlias = Ask | AskDefault | ReadSource | Option | RunTrials | Report | Count
Ending: TypeAlias = Answer | Decline | Fail
FromPlugin: TypeAlias = Ready | Call | Ending
FromHost: TypeAlias = Hello | Request | Answer | Source | Value | Outcomes


def schema() -> dict[str, Any]:
    """A schema that every line matches. `$defs` names the lines of each side."""
    (from_c89, from_plugin), definitions = msgspec.json.schema_components([FromHost, FromPlugin])
    return {
        "$schema": structs.SCHEMA_DIALECT,
        "title": f"c89 {NAME} protocol, version {PROTOCOL_VERSION}",
        "anyOf": [{"$ref": "#/$defs/from_c89"}, {"$ref": "#/$defs/from_plugin"}],
        "$defs": {
            "from_c89": from_c89,
            "from_plugin": from_plugin,
            **dict(sorted(definitions.items())),
        },
    }
