"""The conditions of `--require`, such as `spills<regalloc_linear` or `code_bytes<=1.1*default`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from c89.core.errors import UsageError
from c89.core.host.selection import Selection

DEFAULT = "default"

_COUNTS = ("spills", "reloads", "moves", "remakes", "slot_operands")
MEASURES = ("code_bytes", "frame_bytes", *_COUNTS, *(f"weighted_{name}" for name in _COUNTS))

_NUMBER = r"[0-9]{1,12}(?:\.[0-9]{1,12})?"
_FORM = re.compile(rf"(\w+)(<=?)(?:({_NUMBER})|(?:({_NUMBER})\*)?([A-Za-z][\w-]*))")


@dataclass(frozen=True)
class Requirement:
    """The bound is `factor` times the plugin `rival`'s figure, or without one just `factor`."""

    text: str
    measure: str
    may_equal: bool
    factor: float
    rival: str

    def judge(
        self, own: Mapping[str, float], rivals: Mapping[str, Mapping[str, float]]
    ) -> tuple[bool, str]:
        """Whether it holds, and the figures in words."""
        bound = self.factor * (rivals[self.rival][self.measure] if self.rival else 1)
        figure = own[self.measure]
        holds = figure <= bound if self.may_equal else figure < bound
        verdict = "holds" if holds else "does not hold"
        return holds, f"{self.text} {verdict}: {figure:,.10g} against {bound:,.10g}"


def parse_requirement(text: str, role: str) -> Requirement:
    found = _FORM.fullmatch(text.replace(" ", ""))
    if found is None:
        raise UsageError(
            "--require takes MEASURE<BOUND or MEASURE<=BOUND, where BOUND is a number, a plugin, "
            f"or both as in 1.1*default; not '{text}'"
        )
    measure, comparison, number, factor, rival = found.groups("")
    if measure not in MEASURES:
        raise UsageError(f"unknown measure '{measure}'; the measures are: {', '.join(MEASURES)}")
    if role == "verify":
        raise UsageError("--require measures generated code, in which verify has no part")
    if rival not in ("", DEFAULT) and Selection([f"{role}={rival}"]).agents:
        raise UsageError(f"--require compares with a plugin that is no agent, and not '{rival}'")
    return Requirement(found[0], measure, comparison == "<=", float(number or factor or 1), rival)
