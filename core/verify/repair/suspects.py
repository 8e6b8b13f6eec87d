"""Which of an agent's answers may have caused a failure. The fewer, the fewer tries are lost."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from c89.core.agent.solver import names
from c89.core.agent.store.events import Asked, Ended, Event, Shadowed, Tried


def used_answers(events: Sequence[Event]) -> list[Tried]:
    return [each for each in events if isinstance(each, Tried) and each.verdict == "accepted"]


def has_found_errors(events: Sequence[Event], role: str) -> bool:
    """Such an answer is never cached, so there is nothing to send back."""
    tries = [each for each in events if isinstance(each, Tried) and each.role == role]
    return any(each.verdict == "unchecked" for each in tries)


def has_handed_over(events: Sequence[Event]) -> bool:
    """In a compile that went on, an agent's failure means that `--fallback` took over."""
    return any(isinstance(each, Ended) and each.verdict == "failed" for each in events)


def suspects(events: Sequence[Event], role: str, function: str) -> list[Tried]:
    """One for each key. `function` is the one that was blamed, or ""."""
    own = [each for each in events if each.role == role]
    answers = used_answers(own)
    if function:
        asked = {
            each.request for each in own if isinstance(each, Asked) and each.function == function
        }
        answers = _narrowed(answers, lambda each: each.request in asked)
    shadows = {each.request: each for each in own if isinstance(each, Shadowed)}
    differences = {number: each.differences for number, each in shadows.items()}
    agreed = {
        number for number, each in shadows.items() if each.is_complete and not each.differences
    }
    answers = _narrowed(answers, lambda each: each.request not in agreed)
    answers = _narrowed(answers, lambda each: bool(differences.get(each.request)))
    # One request may be a whole unit, and then a difference names the piece.
    answers = _narrowed(
        answers,
        lambda each: any(names(text, each.subject) for text in differences.get(each.request, ())),
    )
    return list({each.key: each for each in answers}.values())


def _narrowed(answers: list[Tried], is_likelier: Callable[[Tried], bool]) -> list[Tried]:
    return list(filter(is_likelier, answers)) or answers
