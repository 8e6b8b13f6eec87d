from hypothesis import given, settings
from hypothesis import strategies as st

from c89.contracts.cfg import NO_LOOP, CfgRequest
from tests.support import DEFAULT, TARGET, Faults, new_host

faults = Faults("cfg")

# A diamond, then a loop (4) round another (5), then the exit.
NESTED = [[1, 2], [3], [3], [4], [5], [6], [5, 7], [4, 8], []]


def analysed(targets=NESTED):
    request = CfgRequest(TARGET, DEFAULT, "f", targets)
    return request, new_host().call(request)


def test_nested_loops():
    _, flow = analysed()
    assert flow.dominator == [-1, 0, 0, 0, 3, 4, 5, 6, 7]
    assert [(loop.header, loop.parent, loop.depth) for loop in flow.loops] == [
        (4, -1, 1),
        (5, 0, 2),
    ]
    assert [flow.depth(block) for block in range(9)] == [0, 0, 0, 0, 1, 2, 2, 1, 0]


def test_a_cycle_with_two_entries_is_no_loop():
    _, flow = analysed([[1, 2], [2], [1, 3], []])
    assert flow.loops == []
    assert flow.dominator == [-1, 0, 0, 2]


@st.composite
def reachable_graphs(draw):
    count = draw(st.integers(2, 14))
    targets = [draw(st.lists(st.integers(1, count - 1), max_size=2)) for _ in range(count)]
    for block in range(1, count):
        targets[draw(st.integers(0, block - 1))].append(block)
    return targets


def reached_without(targets, removed):
    reached, pending = set(), [0]
    while pending:
        block = pending.pop()
        if block != removed and block not in reached:
            reached.add(block)
            pending += targets[block]
    return reached


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(reachable_graphs())
def test_dominators_match_their_definition(targets):
    _, flow = analysed(targets)
    for block in range(1, len(targets)):
        chain, above = set(), block
        while above != 0:
            above = flow.dominator[above]
            chain.add(above)
        others = set(range(len(targets))) - {block}
        assert chain == {other for other in others if block not in reached_without(targets, other)}


@faults.breaks("edges")
def lost_predecessor():
    request, flow = analysed()
    flow.predecessors[3].pop()
    return request, flow


@faults.breaks("order")
def join_before_an_arm():
    request, flow = analysed()
    flow.order[:4] = [0, 1, 3, 2]
    return request, flow


@faults.breaks("dominators")
def arm_dominates_join():
    request, flow = analysed()
    flow.dominator[3] = 1
    return request, flow


@faults.breaks("loop-headers")
def inner_loop_missed():
    request, flow = analysed()
    flow.loops.pop()
    return request, flow


@faults.breaks("loop-nesting")
def inner_loop_too_shallow():
    request, flow = analysed()
    flow.loops[1].depth = 1
    return request, flow


@faults.breaks("loop-blocks")
def latch_left_out():
    request, flow = analysed()
    flow.loop_of[7] = NO_LOOP
    return request, flow


test_fault_is_refused = faults.test()
