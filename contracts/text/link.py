"""A link plan: ld's arguments as a shell would take them, and then the script."""

from __future__ import annotations

import shlex

from c89.contracts.link import LinkPlan, LinkRequest


def render(request: LinkRequest, answer: LinkPlan) -> str:
    return f"ld {shlex.join(answer.arguments)}\n\n{answer.script.rstrip()}\n"
