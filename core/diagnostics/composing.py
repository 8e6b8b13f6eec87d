"""A unit's findings → its messages: in source order, each once, with notes, up to the limit."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from c89.contracts.diagnostics import NO_POSITION, Diagnostic, Place
from c89.core.diagnostics.locating import Locator
from c89.core.host.byte_text import to_native
from c89.core.host.messages import Message
from c89.core.host.warning_policy import Verdict, WarningPolicy

# Of a longer chain of macros, this many are shown from each end.
_MACROS_AT_EACH_END = 3
# In a unit that has errors, more warnings of one code than this would bury them.
_MOST_WARNINGS_ALIKE = 20

_Placed = tuple[Diagnostic, Verdict, Place | None]


def compose(
    findings: Sequence[tuple[Diagnostic, Verdict]], locator: Locator, policy: WarningPolicy
) -> list[Message]:
    limit, limiting_flag = policy.error_limit
    is_refused = any(severity == "error" for _, (severity, _) in findings)
    most_alike = _MOST_WARNINGS_ALIKE if limit and is_refused else math.inf
    messages: list[Message] = []
    warnings: Counter[str] = Counter()
    error_count = 0
    for diagnostic, verdict, place in _distinct_in_order(findings, locator):
        if limit and error_count == limit:
            text = f"compilation terminated due to {limiting_flag}"
            return [*messages, Message("note", "max-errors", text)]
        severity, label = verdict
        if severity == "error":
            error_count += 1
        else:
            warnings[label] += 1
        if warnings[label] <= most_alike or severity == "error":
            messages.append(_message(diagnostic, verdict, place, locator))
        elif warnings[label] == most_alike + 1:
            text = f"the other {label} warnings are left out; -fmax-errors=0 shows them"
            messages.append(Message("note", "max-errors", text))
    return messages


def _message(
    diagnostic: Diagnostic, verdict: Verdict, place: Place | None, locator: Locator
) -> Message:
    notes = _macro_notes(diagnostic, place, locator)
    notes += [
        _note(diagnostic, to_native(note.message), locator.place(note) or place, locator)
        for note in diagnostic.notes
    ]
    severity, label = verdict
    text = to_native(diagnostic.message)
    message = Message(severity, diagnostic.code, text, label=label, notes=tuple(notes))
    return _placed(message, place, locator, diagnostic.position)


def _distinct_in_order(
    findings: Sequence[tuple[Diagnostic, Verdict]], locator: Locator
) -> list[_Placed]:
    """Findings on one line stay as they were reported, which puts a cause before its effects."""
    placed = [(diagnostic, verdict, locator.place(diagnostic)) for diagnostic, verdict in findings]
    placed.sort(key=lambda entry: [math.inf] if entry[2] is None else locator.order(entry[2]))
    distinct: dict[object, _Placed] = {}
    for diagnostic, verdict, place in placed:
        where = None if place is None else (place.file, place.line, place.column)
        identity = (where, diagnostic.code, diagnostic.message)
        # Two roles may find one fault, and only the later know that it is fatal.
        if identity not in distinct or diagnostic.kind == "error":
            distinct[identity] = (diagnostic, verdict, place)
    return list(distinct.values())


def _macro_notes(diagnostic: Diagnostic, place: Place | None, locator: Locator) -> list[Message]:
    """The macros behind a place, the innermost first, but not the workings of the system's."""
    chain = [] if place is None else locator.expansions(place)
    omitted = len(chain) - 2 * _MACROS_AT_EACH_END
    if omitted > 1:
        del chain[_MACROS_AT_EACH_END:-_MACROS_AT_EACH_END]
    notes: list[Message] = []
    for expansion in chain:
        if omitted > 1 and len(notes) == _MACROS_AT_EACH_END:
            notes.append(_note(diagnostic, f"through {omitted} more macros", place, locator))
        text = f"in expansion of macro '{to_native(expansion.macro)}'"
        definition = locator.definition(expansion)
        if definition is None:
            origin = "<built-in>" if expansion.macro.startswith("__") else "<command-line>"
            definition = Place(origin, 0, 0)
        if not (definition.is_system and diagnostic.blames_use):
            notes.append(_note(diagnostic, text, definition, locator))
        if definition.is_system:
            break
    return notes[::-1]


def _note(diagnostic: Diagnostic, text: str, place: Place | None, locator: Locator) -> Message:
    return _placed(Message("note", diagnostic.code, text), place, locator)


def _placed(
    message: Message, place: Place | None, locator: Locator, position: int = NO_POSITION
) -> Message:
    if place is None:
        return message
    setting = locator.setting(place, position)
    source = setting.source
    column = place.column if source is None else source.display_column(setting.index)
    return replace(
        message, file=to_native(place.file), line=place.line, column=column, setting=setting
    )
