"""A link plan: ld's arguments as a shell would take them, and then any script."""

from __future__ import annotations

import shlex

from c89.contracts.link import LinkPlan, LinkRequest


def render(request: LinkRequest, answer: LinkPlan) -> str:
    script = f"\n{answer.script.rstrip()}\n" if answer.script else ""
    return f"ld {shlex.join(answer.arguments)}\n{script}"
