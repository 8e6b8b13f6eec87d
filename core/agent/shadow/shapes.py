"""Compares two versions of a function's code, step by step, without running either.

Code of another shape may or may not mean the same. Code of the same shape with another constant is
taken to differ, unless the constants have only changed places, as those of reordered steps do.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from c89.core.agent.shadow import Comparison, Difference


@dataclass(frozen=True)
class Step:
    """`constants` are its numbers and symbols, and `text` is for people.

    `doubts` are parts that may differ in code of the same meaning, though that cannot be shown.
    """

    shape: object
    constants: tuple[object, ...]
    text: str
    doubts: tuple[object, ...] = ()


def compare_steps(function: str, agents: list[Step], defaults: list[Step]) -> Comparison:
    if [step.shape for step in agents] != [step.shape for step in defaults]:
        return Comparison(is_complete=False)
    pairs = list(zip(agents, defaults))
    unequal = [(ours, theirs) for ours, theirs in pairs if ours.constants != theirs.constants]
    if unequal and _constants(agents) == _constants(defaults):
        return Comparison(is_complete=False)
    differences = [
        Difference(f"in function '{function}', `{ours.text}` where the default has `{theirs.text}`")
        for ours, theirs in unequal
    ]
    return Comparison(differences, all(ours.doubts == theirs.doubts for ours, theirs in pairs))


def _constants(steps: list[Step]) -> Counter[object]:
    return Counter(constant for step in steps for constant in step.constants)
