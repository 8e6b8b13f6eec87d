"""Messages in the shape of gcc 12's -fdiagnostics-format=json, with `code` added."""

from __future__ import annotations

import json
from collections.abc import Sequence

from c89.core.diagnostics.characters import is_stray_byte, spelled
from c89.core.host.messages import Message

_Object = dict[str, object]


def as_json(messages: Sequence[Message]) -> str:
    return json.dumps(
        [
            {**_entry(message), "children": list(map(_entry, message.notes)), "column-origin": 1}
            for message in messages
        ]
    )


def _entry(message: Message) -> _Object:
    entry: _Object = {
        "kind": message.severity,
        "code": message.code,
        "message": _unicode(message.text),
        "locations": [_location(message)] if message.file else [],
        "escape-source": False,
    }
    if message.label.startswith("-W"):
        entry["option"] = message.label
    return entry


def _location(message: Message) -> _Object:
    setting = message.setting
    if setting is None or setting.source is None:
        return {"caret": _point(message, message.column, message.column)}
    source, first = setting.source, setting.index
    last = source.token_end(first) - 1
    ends = {"caret": first} if last == first else {"caret": first, "finish": last}
    return {
        name: _point(message, source.display_column(index), source.byte_column(index))
        for name, index in ends.items()
    }


def _point(message: Message, column: int, byte_column: int) -> _Object:
    return {
        "file": _unicode(message.file),
        "line": message.line,
        "column": column,
        "display-column": column,
        "byte-column": byte_column,
    }


def _unicode(text: str) -> str:
    """JSON cannot hold a byte that is not UTF-8."""
    return "".join(spelled(each) if is_stray_byte(each) else each for each in text)
