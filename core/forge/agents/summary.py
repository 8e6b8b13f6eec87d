"""Has the model put older turns in a few words."""

from __future__ import annotations

from collections.abc import Sequence

from pydantic_ai.messages import ModelRequest, SystemPromptPart, UserPromptPart
from pydantic_ai.models import ModelRequestParameters

from c89.core.agent.prompts import likely_tokens
from c89.core.forge.agents.history import Spoken, start_of_last, text_of
from c89.core.forge.agents.meter import Meter, Sending
from c89.core.forge.log import Replied, Returned

_MOST_TOKENS = 2000
_HIDDEN_TOKENS = 400
# Of the context.
_PART_KEPT = 1 / 8
_PART_SUMMARISED = 1 / 2
_SHORTEST_EXCERPT = 80


def replies_to_keep(spoken: Sequence[Spoken], context: int) -> int:
    """The latest ones, as far as they are small. At least one goes, or nothing would be won."""
    kept = 0
    while kept + 1 < sum(isinstance(record, Replied) for record in spoken):
        tail = spoken[start_of_last(kept + 1, spoken) :]
        if sum(likely_tokens(text_of(record)) for record in tail) > context * _PART_KEPT:
            break
        kept += 1
    return kept


async def summarise(spoken: Sequence[Spoken], system: str, meter: Meter) -> str:
    """Raises Fault."""
    record = _transcript(spoken, int(meter.context * _PART_SUMMARISED))
    sending = Sending(
        [ModelRequest([SystemPromptPart(system), UserPromptPart(record)])],
        ModelRequestParameters(),
        likely_tokens(system + record),
        len((system + record).encode()) + _HIDDEN_TOKENS,
    )
    limit = min(_MOST_TOKENS, int(meter.context * _PART_KEPT))
    reply = (await meter.call(sending, min(limit, meter.output))).reply
    if reply.ending in ("whole", "cut-off") and reply.text.strip():
        return reply.text.strip()
    return _transcript(spoken[1:], limit)


def _transcript(spoken: Sequence[Spoken], most_tokens: int) -> str:
    """The longest records are cut first, and then the oldest left out."""
    entries = [(_speaker(record), text_of(record)) for record in spoken]
    size = max((len(text) for _, text in entries), default=0)
    while True:
        whole = "\n\n".join(f"[{who}] {_excerpt(text, size)}" for who, text in entries)
        if likely_tokens(whole) <= most_tokens or (size <= _SHORTEST_EXCERPT and not entries[2:]):
            return whole
        if size > _SHORTEST_EXCERPT:
            size = size * 2 // 3
        else:
            del entries[2 : 3 + len(entries) // 4]


def _speaker(record: Spoken) -> str:
    if isinstance(record, Replied):
        return "the agent"
    return "a tool" if isinstance(record, Returned) else "to the agent"


def _excerpt(text: str, size: int) -> str:
    return text if len(text) <= size else f"{text[: size // 2]} [...] {text[-size // 2 :]}"
