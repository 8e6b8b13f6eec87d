"""What `c89 trace` prints."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from dataclasses import asdict

import msgspec

from c89.core.agent.faults import quoted
from c89.core.agent.settings import show_dollars
from c89.core.agent.showing.columns import in_columns
from c89.core.agent.store import events
from c89.core.agent.store.traces import Heading

JSON_VERSION = 1

_ROLE_WIDTH = 15
_LABEL_WIDTH = 8


def list_as_text(headings: list[Heading]) -> str:
    rows = [
        (each.id, _when(each), quoted(" ".join(each.sources), 40), quoted(_outcome(each), 60))
        for each in headings
    ]
    return in_columns(rows, words=4) or "There is no trace: only a compile with an agent has one.\n"


def list_as_json(headings: list[Heading]) -> str:
    return _document(traces=[asdict(each) for each in headings])


def as_json(heading: Heading, chain: list[events.Event]) -> str:
    return _document(**asdict(heading), events=msgspec.to_builtins(chain))


def as_text(heading: Heading, chain: list[events.Event], is_brief: bool) -> str:
    lines = [f"trace {heading.id}, {_when(heading)}: {' '.join(heading.sources)}".rstrip(": ")]
    for event in chain:
        headline = _headline(event)
        if headline:
            first, *rest = headline.split("\n")
            lines += [f"{event.role:<{_ROLE_WIDTH}}{first}", *_set_in("", "\n".join(rest))]
        if not is_brief:
            lines += [line for label, text in _texts(event) for line in _set_in(label, text)]
    lines += _outcome(heading).split("\n")
    # Source text and answers could otherwise drive the terminal.
    return "".join(
        "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line) + "\n"
        for line in lines
    )


def _headline(event: events.Event) -> str:
    if isinstance(event, events.Loaded):
        origin = "shipped" if event.is_shipped else "the user's"
        return (
            f"played by {event.model} at {event.url}\n"
            f"definition: {event.path} ({origin}, SHA-256 {event.digest[:16]})"
        )
    if isinstance(event, events.Steps):
        count = f"{event.count:,} requests" if event.count > 1 else "1 request"
        return _joined(f"{event.plugin}: {count}", event.subject, event.failure)
    if isinstance(event, events.Prompted):
        return f"the prompt of the task '{event.task}', with {len(event.examples) // 2} examples"
    if isinstance(event, events.Forged):
        return event.headline
    return f"#{event.request} {_progress(event)}"


def _progress(
    event: events.Asked | events.Tried | events.Troubled | events.Shadowed | events.Ended,
) -> str:
    if isinstance(event, events.Asked):
        return _joined(f"to {event.role}_agent", event.subject)
    if isinstance(event, events.Tried):
        verdict = f"{event.verdict} by '{event.rule}'" if event.rule else event.verdict
        return f"{event.subject}, try {event.number} ({_price(event)}): {verdict}\n{event.detail}"
    if isinstance(event, events.Troubled):
        return f"{event.subject}: {event.detail} [{event.code}]"
    if isinstance(event, events.Shadowed):
        sameness = "the same" if event.is_complete else "no difference found, but undecided"
        finding = "different" if event.differences else sameness
        return "\n".join([f"beside {event.plugin}: {finding}", *event.differences])
    return f"{event.verdict}{f' [{event.code}]' if event.code else ''}\n{event.detail}"


def _texts(event: events.Event) -> Iterator[tuple[str, str]]:
    if isinstance(event, events.Prompted):
        yield "system", event.system
        yield from zip(("input", "output") * len(event.examples), event.examples)
        yield "schema", json.dumps(event.schema)
    elif isinstance(event, events.Tried):
        yield "sent", event.turns[0]
        if len(event.turns) > 1:
            yield "and", event.turns[-1]
        yield "answer", event.answer
    elif isinstance(event, events.Forged) and event.text:
        yield "text", event.text


def _price(event: events.Tried) -> str:
    if event.is_cached:
        return "from the cache"
    return _joined(
        f"{event.input_tokens:,} + {event.output_tokens:,} tokens",
        "" if event.cost is None else show_dollars(event.cost),
        f"{event.seconds:.1f} s",
        f"{event.schema_mode} schema",
    )


def _set_in(label: str, text: str) -> Iterator[str]:
    for number, line in enumerate(text.split("\n") if text or label else ()):
        opening = f"{label * (number == 0):<{_LABEL_WIDTH}}| " if label else ""
        yield f"{' ' * (_ROLE_WIDTH + 2)}{opening}{line}".rstrip()


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _when(heading: Heading) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(heading.started))


def _outcome(heading: Heading) -> str:
    return heading.outcome or "not finished"


def _document(**fields: object) -> str:
    return json.dumps({"version": JSON_VERSION, **fields}, indent=1) + "\n"
