"""How a checker refuses an answer."""

from __future__ import annotations


class Breach(Exception):
    """An answer breaks `rule`, a key of its checker's `RULES`."""

    def __init__(self, rule: str, detail: str) -> None:
        super().__init__(f"{rule}: {detail}")
        self.rule = rule
        self.detail = detail
