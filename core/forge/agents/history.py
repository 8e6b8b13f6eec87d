"""From a journal's records to what the model is sent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    ModelResponsePart,
    SystemPromptPart,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from c89.core.forge.log import Answered, Record, Replied, Returned, Said, Summarised

Spoken = Said | Replied | Returned | Answered

_NO_RESULT = "The run was interrupted. This call may or may not have taken effect."
_NO_TEXT = "(no reply)"


def in_context(records: Sequence[Record]) -> list[Spoken]:
    """The goal, the latest summary, and all that it does not stand for."""
    spoken: list[Spoken] = []
    for record in records:
        if isinstance(record, Summarised):
            summary = Said(f"Your earlier work, in summary:\n\n{record.text}")
            spoken = [spoken[0], summary, *spoken[start_of_last(record.kept, spoken) :]]
        elif isinstance(record, Spoken):
            spoken.append(record)
    return spoken


def start_of_last(count: int, spoken: Sequence[Spoken]) -> int:
    """Where the last `count` replies begin. With none, what was said after the last is left."""
    starts = [index for index, record in enumerate(spoken) if isinstance(record, Replied)]
    steps = [index for index, record in enumerate(spoken) if isinstance(record, Replied | Returned)]
    return starts[-count] if count else max(steps, default=0) + 1


def text_of(record: Spoken) -> str:
    if isinstance(record, Replied):
        calls = [f"{call.tool} {call.arguments}" for call in record.calls]
        return "\n".join(filter(None, [record.text, *calls]))
    if isinstance(record, Answered):
        return f"The answer to question {record.number}:\n{record.text}"
    return record.text


def messages_of(
    system: str, spoken: Sequence[Spoken], originals: Mapping[int, ModelResponse]
) -> list[ModelMessage]:
    """`originals` has replies as the provider gave them, by the `id` of their records."""
    messages: list[ModelMessage] = []
    opening: list[ModelRequestPart] = [SystemPromptPart(system)]
    reply: Replied | None = None
    results: dict[str, str] = {}
    prompts: list[str] = []
    for record in [*spoken, None]:
        if isinstance(record, Returned):
            results[record.call] = record.text
        elif isinstance(record, Said | Answered):
            prompts.append(text_of(record))
        else:
            # Results go in the order of the calls, whichever ended first.
            returns = [
                ToolReturnPart(call.tool, results.get(call.id, _NO_RESULT), call.id)
                for call in (reply.calls if reply else [])
            ]
            messages.append(ModelRequest([*opening, *returns, *map(UserPromptPart, prompts)]))
            opening, reply, results, prompts = [], record, {}, []
            if record is not None:
                messages.append(originals.get(id(record)) or response_of(record))
    return messages


def response_of(reply: Replied) -> ModelResponse:
    text = reply.text.strip() or ("" if reply.calls else _NO_TEXT)
    parts: list[ModelResponsePart] = [TextPart(text)] if text else []
    parts += [ToolCallPart(call.tool, call.arguments, call.id) for call in reply.calls]
    return ModelResponse(parts)
