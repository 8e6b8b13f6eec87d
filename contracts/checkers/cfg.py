"""The checker of `cfg`. It works out dominators afresh, and proves loops from their definition."""

from __future__ import annotations

from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.cfg import NO_LOOP, CfgRequest, ControlFlow
from c89.contracts.checkers.dominators import Dominance, immediate_dominators

RULES: Final = {
    "edges": "Successors and predecessors are the request's edges, in order and without repeats.",
    "order": "The order has each block once, after a predecessor; only edges in a cycle go back.",
    "dominators": "Each block's immediate dominator is the right one.",
    "loop-headers": "The headers are exactly the blocks that back edges lead to.",
    "loop-nesting": "Each loop comes after its parent, and is one deeper.",
    "loop-blocks": "Each block, and each loop, is in the innermost natural loop that holds it.",
}

LIMITS: Final = (
    "It proves the whole answer, except that in a cycle with several entries it accepts any order."
)


def check(request: CfgRequest, answer: ControlFlow) -> None:
    _check_edges(request.targets, answer)
    if answer.dominator != immediate_dominators(answer.successors):
        raise Breach(
            "dominators", _difference(answer.dominator, immediate_dominators(answer.successors))
        )
    dominance = Dominance(answer.dominator)
    _check_order(answer)
    _check_loop_table(answer, dominance)
    _check_loop_blocks(answer, dominance)


def _difference(given: list[int], right: list[int]) -> str:
    for block, (one, other) in enumerate(zip(given, right)):
        if one != other:
            return f"block {block} has {one}, and should have {other}"
    return f"there are {len(given)} entries for {len(right)} blocks"


def _check_edges(targets: list[list[int]], flow: ControlFlow) -> None:
    if len(flow.successors) != len(targets) or len(flow.predecessors) != len(targets):
        raise Breach("edges", f"the lists of edges are not for {len(targets)} blocks")
    predecessors: list[list[int]] = [[] for _ in targets]
    for block, row in enumerate(targets):
        successors = list(dict.fromkeys(row))
        if flow.successors[block] != successors:
            raise Breach("edges", f"the successors of block {block} are {successors}")
        for successor in successors:
            predecessors[successor].append(block)
    for block, row in enumerate(predecessors):
        if flow.predecessors[block] != row:
            raise Breach("edges", f"the predecessors of block {block} are {row}")


def _check_order(flow: ControlFlow) -> None:
    count = len(flow.successors)
    if sorted(flow.order) != list(range(count)) or flow.order[0] != 0:
        raise Breach("order", "it must list each block once, the entry first")
    rank = [0] * count
    for position, block in enumerate(flow.order):
        rank[block] = position
    # Walking edges backwards in a true reverse postorder finds one cycle at a time (Kosaraju).
    component = [-1] * count
    forward = _reached_in_order(flow)
    for root in forward:
        if component[root] >= 0:
            continue
        component[root] = root
        pending = [root]
        while pending:
            for predecessor in flow.predecessors[pending.pop()]:
                if component[predecessor] < 0:
                    component[predecessor] = root
                    pending.append(predecessor)
    for block in flow.order[1:]:
        if min(rank[source] for source in flow.predecessors[block]) >= rank[block]:
            raise Breach("order", f"block {block} comes before all its predecessors")
        for source in flow.predecessors[block]:
            if rank[source] > rank[block] and component[source] != component[block]:
                raise Breach("order", f"the edge from {source} to {block} goes back, in no cycle")


def _reached_in_order(flow: ControlFlow) -> list[int]:
    """A reverse postorder of the checker's own."""
    postorder: list[int] = []
    seen = [False] * len(flow.successors)
    pending = [0]
    while pending:
        block = pending.pop()
        if block < 0:
            postorder.append(~block)
        elif not seen[block]:
            seen[block] = True
            pending.append(~block)
            pending += flow.successors[block]
    return postorder[::-1]


def _check_loop_table(flow: ControlFlow, dominance: Dominance) -> None:
    headers = [
        block
        for block, sources in enumerate(flow.predecessors)
        if any(dominance.dominates(block, source) for source in sources)
    ]
    if sorted(loop.header for loop in flow.loops) != headers:
        raise Breach("loop-headers", f"the headers are {headers}")
    for index, loop in enumerate(flow.loops):
        if not NO_LOOP <= loop.parent < index:
            raise Breach("loop-nesting", f"loop {index} does not come after its parent")
        if loop.depth != (1 if loop.parent == NO_LOOP else flow.loops[loop.parent].depth + 1):
            raise Breach("loop-nesting", f"loop {index} has the wrong depth")


def _check_loop_blocks(flow: ControlFlow, dominance: Dominance) -> None:
    """Walk each loop's body, outermost first. The cost is the blocks times their depth."""
    innermost = [NO_LOOP] * len(flow.successors)
    for index, loop in enumerate(flow.loops):
        if innermost[loop.header] != loop.parent:
            raise Breach("loop-blocks", f"the parent of loop {index} is {innermost[loop.header]}")
        innermost[loop.header] = index
        pending = [
            source
            for source in flow.predecessors[loop.header]
            if dominance.dominates(loop.header, source)
        ]
        while pending:
            block = pending.pop()
            if innermost[block] != index:
                if innermost[block] != loop.parent:
                    raise Breach("loop-blocks", f"loop {innermost[block]} lies inside loop {index}")
                innermost[block] = index
                pending += flow.predecessors[block]
    if flow.loop_of != innermost:
        raise Breach("loop-blocks", _difference(flow.loop_of, innermost))
