"""The allocation checker refuses each kind of wrong answer, and accepts clever right ones."""

import random

import pytest

from c89.contracts.breach import Breach
from c89.contracts.checkers.regalloc import check
from c89.contracts.machine import VirtualValue
from c89.contracts.regalloc import Allocation, EdgeEdit, Edit, Move, Slot
from c89.contracts.text.regalloc import render
from tests.machine_functions import (
    block,
    define,
    function_of,
    instruction,
    random_request,
    register_file,
    request_for,
    use,
)
from tests.support import Faults, new_host

faults = Faults("regalloc")
REGISTERS = register_file(3)
R0, R1, R2, F0, SPECIAL = 0, 1, 2, 3, 6
SLOT0 = ~0


def straight(*steps, values=3, slots=(), moves=None):
    """One block from (instruction, locations) pairs, and `moves` by instruction."""
    function = function_of(block(*[step[0] for step in steps]), values=values)
    rows = [step[1] for step in steps] + [[]]
    edits = [Edit(0, index, group) for index, group in (moves or {}).items()]
    return request_for(function, REGISTERS), Allocation([rows], list(slots), edits, [])


def made(value, location):
    return instruction(define(value, "any"), memory_limit=1), [location]


def read(value, location):
    return instruction(use(value, "any"), memory_limit=1), [location]


def copied(copy, original, *locations):
    return instruction(define(copy), use(original), is_copy=True), list(locations)


def counting_loop(sum_in, back_edge=(), final_read=R0):
    """v1 starts as v0, in r0, and goes round as v2."""
    function = function_of(
        block(instruction(define(0)), to=[1], passes=[0]),
        block(instruction(define(2), use(1)), takes=[1], to=[2, 3]),
        block(to=[1], passes=[2]),
        block(instruction(use(0))),
        values=3,
    )
    locations = [[[R0], []], [[sum_in, R1], []], [[]], [[final_read], []]]
    edges = [EdgeEdit(0, 1, [Move(0, R0, R1)]), EdgeEdit(2, 1, list(back_edge))]
    return request_for(function, REGISTERS), Allocation(locations, [], [], edges)


@faults.breaks("shape")
def missing_block():
    request, answer = straight(made(0, R0))
    answer.locations.clear()
    return request, answer


@faults.breaks("shape")
def missing_operand():
    return straight(made(0, R0), (instruction(define(1), use(0)), [R0]))


@faults.breaks("shape")
def unknown_slot():
    return straight(made(0, SLOT0))


@faults.breaks("shape")
def unknown_value():
    return straight(made(0, R0), moves={1: [Move(9, R0, R1)]})


@faults.breaks("shape")
def edit_after_the_last_instruction():
    return straight(made(0, R0), moves={2: [Move(0, R0, R1)]})


@faults.breaks("shape")
def unknown_edge():
    request, answer = counting_loop(R1)
    answer.edge_edits.append(EdgeEdit(0, 3, []))
    return request, answer


@faults.breaks("class")
def integer_in_a_floating_register():
    return straight(made(0, F0))


@faults.breaks("allocatable")
def parked_in_a_special_register():
    return straight(made(0, R0), moves={1: [Move(0, R0, SPECIAL)]})


@faults.breaks("constraint")
def register_operand_in_a_slot():
    return straight((instruction(define(0), memory_limit=1), [SLOT0]), slots=[Slot(8)])


@faults.breaks("constraint")
def fixed_operand_elsewhere():
    return straight((instruction(define(0, "fixed", R1)), [R0]))


@faults.breaks("constraint")
def input_not_reused():
    return straight(made(0, R0), (instruction(define(1, "reuse", 1), use(0)), [R1, R0]))


@faults.breaks("memory-limit")
def two_memory_operands():
    both = instruction(use(0, "any"), use(0, "any"), memory_limit=1)
    return straight(made(0, SLOT0), (both, [SLOT0, SLOT0]), slots=[Slot(8)])


@faults.breaks("sharing")
def early_definition_over_an_input():
    return straight(made(0, R0), (instruction(define(1, late=False), use(0)), [R0, R0]))


@faults.breaks("sharing")
def definition_over_a_late_use():
    return straight(made(0, R0), (instruction(define(1), use(0, late=True)), [R0, R0]))


@faults.breaks("sharing")
def late_use_clobbered():
    return straight(made(0, R0), (instruction(use(0, late=True), clobbers=1 << R0), [R0]))


@faults.breaks("slot-size")
def small_slot():
    return straight(made(0, SLOT0), slots=[Slot(4)])


@faults.breaks("home")
def home_written():
    return straight(made(0, R0), slots=[Slot(8, 0)], moves={1: [Move(0, R0, SLOT0)]})


@faults.breaks("home")
def unknown_home():
    return straight(made(0, R0), slots=[Slot(8, 5)])


@faults.breaks("remake")
def ordinary_value_dropped():
    return straight((instruction(define(0)), []))


@faults.breaks("remake")
def ordinary_value_made_again():
    return straight(made(0, R0), moves={1: [Move(0, None, R1)]})


@faults.breaks("remake")
def made_again_in_a_slot():
    constant = [VirtualValue(0, 8, can_remake=True)]
    moves = {1: [Move(0, None, SLOT0)]}
    return straight(made(0, R0), values=constant, slots=[Slot(8)], moves=moves)


@faults.breaks("parallel-moves")
def one_destination_twice():
    return straight(made(0, R0), made(1, R1), moves={2: [Move(0, R0, R2), Move(1, R1, R2)]})


@faults.breaks("setjmp")
def slot_used_again():
    request, answer = straight(made(0, SLOT0), made(1, SLOT0), slots=[Slot(8)])
    request.function.calls_setjmp = True
    return request, answer


@faults.breaks("use")
def overwritten():
    return straight(made(0, R0), made(1, R0), read(0, R0))


@faults.breaks("use")
def clobbered():
    return straight(made(0, R0), (instruction(clobbers=1 << R0), []), read(0, R0))


@faults.breaks("use")
def home_of_another_value():
    return straight(made(0, R0), read(0, SLOT0), slots=[Slot(8, 0)])


@faults.breaks("use")
def wide_value_moved_under_a_narrow_name():
    values = [VirtualValue(0, 8), VirtualValue(0, 4)]
    steps = made(0, R0), copied(1, 0, R0, R0), read(0, R1)
    return straight(*steps, values=values, moves={2: [Move(1, R0, R1)]})


@faults.breaks("use")
def stale_on_the_second_time_round():
    return counting_loop(R2)


@faults.breaks("use")
def parameter_taken_for_its_first_argument():
    return counting_loop(R1, final_read=R1)


@faults.breaks("move-source")
def reload_without_a_store():
    return straight(made(0, R0), slots=[Slot(8)], moves={1: [Move(0, SLOT0, R1)]})


@faults.breaks("move-source")
def parallel_moves_taken_for_a_sequence():
    return straight(made(0, R0), moves={1: [Move(0, R0, R1), Move(0, R1, R2)]})


test_fault_is_refused = faults.test()

RIGHT_ANSWERS = {
    "loop": lambda: counting_loop(R1),
    "loop with a move": lambda: counting_loop(R2, [Move(2, R2, R1)]),
    "one register, two names": lambda: straight(
        made(0, R0), copied(1, 0, R0, R0), read(0, R1), moves={2: [Move(1, R0, R1)]}
    ),
    "copy read from its original's slot": lambda: straight(
        made(0, R0),
        copied(1, 0, R1, R0),
        read(1, SLOT0),
        slots=[Slot(8)],
        moves={1: [Move(0, R0, SLOT0)]},
    ),
    "swap": lambda: straight(
        made(0, R0), made(1, R1), read(0, R1), moves={2: [Move(0, R0, R1), Move(1, R1, R0)]}
    ),
    "home without a store": lambda: straight(
        made(0, R0), read(0, SLOT0), values=[VirtualValue(0, 8, home=0)], slots=[Slot(8, 0)]
    ),
}


@pytest.mark.parametrize("name", RIGHT_ANSWERS)
def test_right_answer_is_accepted(name):
    check(*RIGHT_ANSWERS[name]())


def message(request, answer):
    with pytest.raises(Breach) as refusal:
        check(request, answer)
    return refusal.value.detail.splitlines()


def test_message_says_where_and_what_is_there_instead():
    idle = [(instruction(), [])] * 4
    steps = made(0, R0), made(1, R0), *idle, read(0, R0)
    assert message(*straight(*steps, slots=[Slot(8)], moves={1: [Move(0, R0, SLOT0)]})) == [
        "b0, instruction 6 (op): v0 is read from r0, which holds v1, put there by "
        "b0, instruction 1 (op); v0 is in slot0",
        "       b0:",
        "      0  v0@r0 int64 = op",
        "           move v0 r0 -> slot0",
        "                ^^^^^^^^^^^^^^ (1) v0 is put in slot0",
        "      1  v1@r0 int64 = op",
        "         ^^^^^ (2) v1 is put in r0",
        "      2  op",
        "         ...",
        "      5  op",
        " >    6  op v0@r0",
        "            ^^^^^ (3) v0 is read from r0",
        "      7  leave",
    ]


def test_message_follows_a_loop_round():
    request, answer = stale_on_the_second_time_round()
    answer.edge_edits.pop()
    assert message(request, answer) == [
        "b1, instruction 0 (op): v1 is read from r1, which holds v0, put there by "
        "a move at edge b0 -> b1",
        "  on the path b0 -> b1 -> b2 -> b1:",
        "       b0:",
        "         ...",
        "      1  leave -> b1(v0)",
        "           to b1: move v0 r0 -> r1",
        "                       ^^^^^^^^^^^ (1) v0 is put in r1",
        "       b1(v1 int64):",
        " >    0  v2@r2 int64 = op v1@r1",
        "         ^^^^^ (2) v2 is put in r2",
        "                          ^^^^^ (4) v1 is read from r1",
        "      1  leave -> b2, b3",
        "       b2:",
        "      0  leave -> b1(v2)",
        "                     ^^ (3) v2 becomes v1",
    ]


def test_message_blames_the_arm_that_loses_the_value():
    function = function_of(
        block(instruction(define(0)), to=[1, 2]),
        block(instruction(define(1)), to=[3]),
        block(instruction(define(2)), to=[3]),
        block(instruction(use(0))),
        values=3,
    )
    for arm, rows in (1, [[[R0], []], [[R1], []]]), (2, [[[R1], []], [[R0], []]]):
        answer = Allocation([[[R0], []], *rows, [[R0], []]], [], [], [])
        headline, path = message(request_for(function, REGISTERS), answer)[:2]
        assert headline.endswith(f"holds v{arm}, put there by b{arm}, instruction 0 (op)")
        assert path == f"  on the path b0 -> b{arm} -> b3:"


def test_message_shows_a_dropped_definition():
    steps = (instruction(define(0)), []), read(0, R0)
    lines = message(*straight(*steps, values=[VirtualValue(0, 8, can_remake=True)]))
    assert lines[0].endswith("v0 is read from r0, which nothing has written")
    assert lines[3].endswith("^^^^^^^^^ (1) v0 is not made")


def test_message_shows_an_answer_of_the_wrong_shape():
    request, answer = straight(made(0, 99), (instruction(define(1), use(0)), [R0]))
    answer.locations[0].pop()
    assert message(request, answer) == ["b0: 2 lists for 3 instructions"]
    answer.locations[0].append([])
    assert message(request, answer) == [
        "b0, instruction 0 (op): v0 is in register99, which does not exist",
        "       b0:",
        " >    0  v0@register99 int64 = op",
        "         ^^^^^^^^^^^^^",
        "      1  v1@r0 int64 = op v0",
        "         ...",
    ]


def test_every_missed_read_gets_a_path():
    """Random damage to right answers. The search for a path must agree with the proof."""
    host = new_host("regalloc_linear", check=False)
    explained = 0
    for seed in range(150):
        request = random_request(seed, 4)
        answer = host.call(request)
        edits = [*answer.edits, *answer.edge_edits]
        for edit in random.Random(seed).sample(edits, min(len(edits), 3)):
            lost = edit.moves.pop()
            try:
                check(request, answer)
            except Breach as breach:
                assert "may not hold it" not in breach.detail, seed
                assert breach.detail.count("\n >") == 1, seed
                explained += 1
            edit.moves.append(lost)
    assert explained > 200


def test_text_form():
    assert render(*counting_loop(R2, [Move(2, R2, R1)])).splitlines()[2:] == [
        "b0:",
        "  v0@r0 int64 = op",
        "  leave -> b1(v0)",
        "    to b1: move v0 r0 -> r1",
        "b1(v1 int64):",
        "  v2@r2 int64 = op v1@r1",
        "  leave -> b2, b3",
        "b2:",
        "  leave -> b1(v2)",
        "    to b1: move v2 r2 -> r1",
        "b3:",
        "  op v0@r0",
        "  leave",
    ]
