"""Picks the form of the messages, from the -fdiagnostics- flags and the terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

from c89.core.diagnostics.text_form import TextForm
from c89.core.host.messages import Message

_SHORT_FORMS = {
    "-fdiagnostics-color": ["color=always"],
    "-fno-diagnostics-color": ["color=never"],
    "-fdiagnostics-show-caret": ["caret=yes"],
    "-fno-diagnostics-show-caret": ["caret=no"],
    "-fdiagnostics-plain-output": ["color=never", "caret=no"],
}


def display(messages: Sequence[Message], flags: Sequence[str]) -> list[str]:
    choices = {"format": "text", "color": "auto", "caret": "yes"}
    for flag in flags:
        for choice in _SHORT_FORMS.get(flag, [flag.removeprefix("-fdiagnostics-")]):
            name, _, value = choice.partition("=")
            choices[name] = value
    if choices["format"] == "json":
        from c89.core.diagnostics.json_form import as_json

        return [as_json(messages)]
    is_coloured = choices["color"] == "always" or (choices["color"] == "auto" and _takes_colour())
    return TextForm(is_coloured, shows_source=choices["caret"] == "yes").lines(messages)


def _takes_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM", "dumb") == "dumb":
        return False
    return sys.stderr is not None and sys.stderr.isatty()
