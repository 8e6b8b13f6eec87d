"""Control flow, a block to a line."""

from __future__ import annotations

from c89.contracts.cfg import NO_BLOCK, NO_LOOP, CfgRequest, ControlFlow


def render(request: CfgRequest, answer: ControlFlow) -> str:
    lines = [f"function {request.name}"]
    for block in answer.order:
        targets = " ".join(f"b{target}" for target in answer.successors[block])
        line = f"  b{block} -> {targets or 'exit'}"
        if answer.dominator[block] != NO_BLOCK:
            line += f", dominator b{answer.dominator[block]}"
        if answer.loop_of[block] != NO_LOOP:
            loop = answer.loops[answer.loop_of[block]]
            line += ", heads a loop" if loop.header == block else f", in the loop of b{loop.header}"
            line += f" of depth {loop.depth}"
        lines.append(line)
    return "\n".join(lines) + "\n"
