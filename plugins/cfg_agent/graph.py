"""One piece for a graph. It has no name in it, so functions of one shape share an answer."""

from __future__ import annotations

from functools import partial

from c89.contracts.breach import Breach
from c89.contracts.cfg import NO_LOOP, CfgRequest, ControlFlow, Loop
from c89.core.agent import AgentHost, Json, Piece


def analyse(request: CfgRequest, host: AgentHost) -> ControlFlow:
    successors = [list(dict.fromkeys(targets)) for targets in request.targets]
    shown = "\n".join(f"{block} -> {targets}" for block, targets in enumerate(successors))
    read = partial(_read, request, host, successors)
    return host.solve([Piece("analyse", f"function '{request.name}'", shown, read)])[0]


def _read(
    request: CfgRequest, host: AgentHost, successors: list[list[int]], output: Json
) -> ControlFlow:
    predecessors: list[list[int]] = [[] for _ in successors]
    for block, targets in enumerate(successors):
        for target in targets:
            predecessors[target].append(block)
    loops, loop_of = _nested(output["loops"], len(successors))
    flow = ControlFlow(
        successors, predecessors, output["order"], output["dominators"], loops, loop_of
    )
    try:
        host.check(request, flow)
    except Breach as breach:
        if breach.rule != "loop-blocks":
            raise
        key = ", ".join(f"{index} has header {loop.header}" for index, loop in enumerate(loops))
        raise Breach(breach.rule, f"{breach.detail} (loop {key}; -1 is no loop)") from None
    _check_edges_that_go_back(flow)
    return flow


def _nested(given: list[Json], count: int) -> tuple[list[Loop], list[int]]:
    """The contract's tables for these sets of blocks: a loop's parent is the next that holds it."""
    loops: list[Loop] = []
    loop_of = [NO_LOOP] * count
    for loop in sorted(given, key=lambda each: -len(set(each["blocks"]))):
        header, blocks = loop["header"], set(loop["blocks"])
        name = f"the loop with header {header}"
        if header not in blocks or not blocks <= set(range(count)):
            raise Breach("loop-blocks", f"{name} must list it, and only blocks 0 to {count - 1}")
        parent = loop_of[header]
        for block in sorted(blocks):
            if loop_of[block] != parent:
                raise Breach("loop-nesting", f"{name} and its block {block} are in different loops")
            loop_of[block] = len(loops)
        loops.append(Loop(header, parent, 1 if parent == NO_LOOP else loops[parent].depth + 1))
    return loops, loop_of


def _check_edges_that_go_back(flow: ControlFlow) -> None:
    """Such an edge closes a path that only goes forward. The checker asks only for some cycle."""
    rank = {block: position for position, block in enumerate(flow.order)}
    for block, sources in enumerate(flow.predecessors):
        later = {source for source in sources if rank[source] > rank[block]}
        pending, reached = [block], {block}
        while pending and not later <= reached:
            step = pending.pop()
            ahead = {each for each in flow.successors[step] if rank[each] > rank[step]} - reached
            reached |= ahead
            pending += ahead
        if not later <= reached:
            raise Breach("order", f"block {min(later - reached)} must come before block {block}")
