"""Puts a run's records in its trace, for `c89 trace`."""

from __future__ import annotations

from collections.abc import Callable

from c89.core.agent.settings import Settings
from c89.core.agent.store.events import Forged, Loaded
from c89.core.agent.store.traces import Tracer
from c89.core.forge import log
from c89.core.forge.agents.history import text_of
from c89.core.forge.guidance import Guidance
from c89.core.forge.order import Order


def listener_for(
    tracer: Tracer, order: Order, settings: Settings, guidance: Guidance
) -> Callable[[log.Record], None]:
    rules = guidance.rules

    def listen(record: log.Record) -> None:
        if isinstance(record, log.Started | log.Resumed):
            tracer.note_source(order.folder)
            tracer.end("")
            tracer.record(
                Loaded(
                    role=order.role,
                    path=str(rules.path),
                    digest=rules.digest,
                    is_shipped=rules.is_shipped,
                    model=settings.model,
                    url=settings.shown_url,
                )
            )
        elif isinstance(record, log.Ended):
            tracer.end(f"{record.outcome}: {record.reason}".rstrip(": "))
        elif (event := _event_for(record, order.role)) is not None:
            tracer.record(event)

    return listen


def _event_for(record: log.Record, role: str) -> Forged | None:
    if isinstance(record, log.Replied):
        tools = ", ".join(call.tool for call in record.calls) or "no tool"
        tokens = f"{record.input_tokens:,} + {record.output_tokens:,} tokens"
        headline, text = f"the model ({tokens}, {record.ending}) calls {tools}", text_of(record)
    elif isinstance(record, log.Returned):
        headline, text = f"a tool's result, after {record.seconds:.1f} s", record.text
    elif isinstance(record, log.Said | log.Answered):
        headline, text = "to the model", text_of(record)
    elif isinstance(record, log.Summarised):
        headline, text = "the older turns were summarised", record.text
    elif isinstance(record, log.Examined):
        what = "acceptance" if record.is_final else "the kit"
        headline, text = f"{what}: {'passed' if record.has_passed else 'failed'}", ""
    else:
        return None
    return Forged(role=role, headline=headline, text=text)
