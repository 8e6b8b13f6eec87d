"""Role definitions: the JSON files that say what a model is told, and what it may answer."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NoReturn

import msgspec

from c89.contracts.diagnostics import Kind
from c89.core.agent import schemas
from c89.core.errors import UsageError
from c89.core.host.agent_options import agent_name
from c89.core.host.files import read_file
from c89.core.host.selection import DEFAULTS

FORMAT_VERSION = 1
AGENT_ROLES = tuple(DEFAULTS)

_PLUGINS = Path(__file__).parents[2] / "plugins"
_Positive = Annotated[int, msgspec.Meta(ge=1)]


class _Part(msgspec.Struct, forbid_unknown_fields=True):
    """In a file that people edit, an unknown key is a slip."""


class Example(_Part):
    input: Any
    output: Any


class Clause(_Part):
    """A clause of C90 or of the ABI, and what it asks for."""

    clause: str
    says: str


class ErrorCode(_Part):
    """Something that the model may find wrong with the program."""

    kind: Kind
    means: str


class OutputTokens(_Part):
    """The most that an answer may take: `base`, and `per_input_token` for each of the piece's."""

    base: _Positive
    per_input_token: Annotated[float, msgspec.Meta(ge=0)]


class Task(_Part, kw_only=True):
    """One job. `prompt` is given as lines, which JSON shows better than one string."""

    prompt: list[str]
    clauses: list[Clause] = []
    examples: list[Example] = []
    input_schema: dict[str, Any]
    output_schema: dict[str, Any]
    output_tokens: OutputTokens


class Retries(_Part):
    """`tries` answers are asked for in all. A busy server is tried `resends` more times."""

    tries: Annotated[int, msgspec.Meta(ge=1, le=10)] = 3
    resends: Annotated[int, msgspec.Meta(ge=0, le=10)] = 4
    first_wait: Annotated[float, msgspec.Meta(ge=0)] = 0.5
    longest_wait: Annotated[float, msgspec.Meta(ge=0)] = 20


class Content(_Part, kw_only=True):
    format: int
    role: str
    budget_share: Annotated[float, msgspec.Meta(gt=0)]
    retries: Retries = msgspec.field(default_factory=Retries)
    error_codes: dict[str, ErrorCode] = {}
    tasks: dict[str, Task]


@dataclass(frozen=True)
class Definition:
    """`digest` is the SHA-256 of the file at `path`."""

    content: Content
    path: str
    digest: str
    is_shipped: bool

    def output_schema(self, task: str) -> dict[str, Any]:
        content = self.content
        return dict(schemas.with_codes(content.tasks[task].output_schema, [*content.error_codes]))


def shipped_path(role: str) -> Path:
    return _PLUGINS / agent_name(role) / "definition.json"


def load_definition(role: str, given: str = "", others: Collection[str] = ()) -> Definition:
    """`given` is a folder of files named ROLE.json, or a file, perhaps for one of the `others`."""
    shipped = _read(str(shipped_path(role)), is_shipped=True)
    path = _path_for(role, given) if given else None
    definition = shipped if path is None else _read(path, is_shipped=False)
    defined = definition.content.role
    if defined != role:
        if path == given and defined in others:
            return shipped
        _refuse(definition.path, f"it defines {defined}, and not {role}")
    if not definition.is_shipped:
        require_sound(definition, shipped)
    return definition


def require_sound(definition: Definition, shipped: Definition) -> None:
    """Raises UsageError unless it has the plugin's tasks, and examples that fit their schemas."""
    tasks, needed = definition.content.tasks, shipped.content.tasks
    if tasks.keys() != needed.keys():
        _refuse(definition.path, f"its tasks must be: {', '.join(needed)}")
    for name, task in tasks.items():
        output_schema = definition.output_schema(name)
        for side, schema in (("input", task.input_schema), ("output", output_schema)):
            if flaw := schemas.flaw_in(schema):
                _refuse(definition.path, f"tasks.{name}.{side}_schema is no JSON Schema: {flaw}")
            for number, example in enumerate(task.examples):
                if misfit := schemas.misfit(getattr(example, side), schema):
                    where = f"tasks.{name}.examples[{number}].{side}"
                    _refuse(definition.path, f"{where} does not fit its schema: {misfit}")


def _path_for(role: str, given: str) -> str | None:
    if not os.path.isdir(given):
        return given
    paths = {each: os.path.join(given, f"{each}.json") for each in AGENT_ROLES}
    if not any(map(os.path.exists, paths.values())):
        _refuse(given, "the folder has no definition; each is named after its role, as in lex.json")
    return paths[role] if os.path.exists(paths[role]) else None


def _read(path: str, is_shipped: bool) -> Definition:
    saved = read_file(path)
    try:
        document = json.loads(saved)
        version = document.get("format") if isinstance(document, dict) else None
        if version is not None and version != FORMAT_VERSION:
            _refuse(path, f"format {version} is not known: this c89 reads {FORMAT_VERSION}")
        content = msgspec.json.decode(msgspec.json.encode(document), type=Content)
    except msgspec.ValidationError as error:
        _refuse(path, f"it is no role definition: {error}")
    except (ValueError, RecursionError) as error:
        _refuse(path, f"it is not JSON: {error}")
    if content.role not in AGENT_ROLES:
        _refuse(path, f"unknown role '{content.role}'; the roles are: {', '.join(AGENT_ROLES)}")
    return Definition(content, os.path.abspath(path), hashlib.sha256(saved).hexdigest(), is_shipped)


def _refuse(path: str, why: str) -> NoReturn:
    raise UsageError(f"{path}: {why}") from None
