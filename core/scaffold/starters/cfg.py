"""Control-flow analysis: the order of a function's blocks, their dominators, and the loops.

Dominators are found by iteration, after Cooper, Harvey and Kennedy, "A Simple, Fast Dominance
Algorithm". Blocks are numbers, and 0 is the entry.
"""

from functools import reduce

from c89.contracts.cfg import NO_BLOCK, NO_LOOP, CfgRequest, ControlFlow, Loop
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.core.kit.dominance import DominatorTree

contract_versions = {"cfg": 1}


@hookimpl
def c89_cfg(request: CfgRequest, host: Host) -> ControlFlow:
    successors = [list(dict.fromkeys(targets)) for targets in request.targets]
    predecessors: list[list[int]] = [[] for _ in successors]
    for block, targets in enumerate(successors):
        for target in targets:
            predecessors[target].append(block)
    order = reverse_postorder(successors)
    dominator = immediate_dominators(order, predecessors)
    flow = ControlFlow(successors, predecessors, order, dominator, [], [NO_LOOP] * len(order))
    add_loops(flow)
    host.count("loops", len(flow.loops))
    return flow


def reverse_postorder(successors: list[list[int]]) -> list[int]:
    """The search takes a block's last successor first, so that its first one comes first here."""
    postorder = []
    seen = {0}
    path = [(0, reversed(successors[0]))]
    while path:
        block, untried = path[-1]
        target = next((each for each in untried if each not in seen), None)
        if target is None:
            postorder.append(block)
            path.pop()
        else:
            seen.add(target)
            path.append((target, reversed(successors[target])))
    return postorder[::-1]


def immediate_dominators(order: list[int], predecessors: list[list[int]]) -> list[int]:
    rank = {block: index for index, block in enumerate(order)}
    dominator = [NO_BLOCK] * len(order)

    def common_dominator(one: int, other: int) -> int:
        while one != other:
            if rank[one] > rank[other]:
                one = dominator[one]
            else:
                other = dominator[other]
        return one

    has_changed = True
    while has_changed:
        has_changed = False
        for block in order[1:]:
            met = [each for each in predecessors[block] if each == 0 or dominator[each] != NO_BLOCK]
            found = reduce(common_dominator, met)
            has_changed |= found != dominator[block]
            dominator[block] = found
    return dominator


def add_loops(flow: ControlFlow) -> None:
    """An outer header comes first in the order, so inner loops take their blocks over from it."""
    tree = DominatorTree(flow)
    for header in flow.order:
        latches = [block for block in flow.predecessors[header] if tree.dominates(header, block)]
        if latches:
            flow.loops.append(Loop(header, flow.loop_of[header], flow.depth(header) + 1))
            for block in loop_body(header, latches, flow.predecessors):
                flow.loop_of[block] = len(flow.loops) - 1


def loop_body(header: int, latches: list[int], predecessors: list[list[int]]) -> set[int]:
    """The header, and the blocks that reach a latch without going through it."""
    body = {header}
    pending = latches.copy()
    while pending:
        block = pending.pop()
        if block not in body:
            body.add(block)
            pending += predecessors[block]
    return body
