"""The allocators are thrifty where it counts, and the kit's rewriting is right."""

import random

import pytest

from c89.contracts.checkers.machine import check_function
from c89.contracts.checkers.regalloc import check
from c89.contracts.machine import NONE, VirtualValue
from c89.core.kit.interference import Interference, leave_ssa
from c89.core.kit.liveness import Liveness
from c89.core.kit.rewriting.blocks import apply_plan
from c89.core.kit.rewriting.state import Plan
from tests.machine_functions import (
    block,
    caller_saved,
    define,
    function_of,
    instruction,
    random_request,
    register_file,
    request_for,
    use,
)
from tests.support import C89, TESTS, new_host, run

LINEAR, COLOR = "regalloc_linear", "regalloc_color"
both = pytest.mark.parametrize("plugin", [LINEAR, COLOR])


def allocate(plugin, *blocks, values, registers, frequencies=None):
    function = function_of(*blocks, values=values)
    check_function(function, registers)
    return new_host(plugin).call(request_for(function, registers, frequencies))


def moves_in(allocation, *blocks):
    """Those inside these blocks, and on the edges that leave them."""
    groups = [edit.moves for edit in allocation.edits if edit.block in blocks]
    groups += [edge.moves for edge in allocation.edge_edits if edge.source in blocks]
    return [move for group in groups for move in group]


def call(registers):
    return instruction(clobbers=caller_saved(registers))


def step(new, old):
    return instruction(define(new, "reuse", 1), use(old))


def test_the_kit_makes_right_code_of_any_plan():
    for seed in range(200):
        chance = random.Random(seed)
        request = random_request(seed, 3)
        function = request.function
        liveness = Liveness(function, request.flow)
        graph = Interference(function, liveness)
        leave_ssa(function, request.frequencies, graph)
        registers = [
            chance.choice([NONE, *request.registers.classes[value.register_class].order])
            for value in function.values
        ]
        plan = Plan(registers, [{}] * len(function.blocks))
        check(request, apply_plan(request, liveness, graph, plan))


@both
def test_a_counting_loop_has_no_moves(plugin):
    allocation = allocate(
        plugin,
        block(instruction(define(0)), to=[1], passes=[0]),
        block(step(2, 1), instruction(define(3), use(2), is_copy=True), takes=[1], to=[2, 3]),
        block(to=[1], passes=[3]),
        block(),
        values=4,
        registers=register_file(4),
    )
    assert moves_in(allocation, 0, 1, 2, 3) == []
    assert len({location for row in allocation.locations[1] for location in row}) == 1


@both
def test_only_a_value_that_crosses_calls_takes_a_saved_register(plugin):
    registers = register_file(3, saved=1)
    steps = [instruction(define(0)), instruction(define(1)), instruction(use(1))]
    steps += [call(registers), instruction(use(0))] * 2
    allocation = allocate(plugin, block(*steps), values=2, registers=registers)
    assert allocation.locations[0][:2] == [[2], [0]]
    assert allocation.slots == []


@both
def test_constants_and_homes_are_never_stored(plugin):
    registers = register_file(2)
    steps = instruction(define(0)), instruction(define(1)), call(registers)
    allocation = allocate(
        plugin,
        block(*steps, tests=[0, 1]),
        values=[VirtualValue(0, 8, can_remake=True), VirtualValue(0, 8, home=0)],
        registers=registers,
    )
    assert {(move.value, move.source) for move in moves_in(allocation, 0)} == {(0, None), (1, ~0)}
    assert [slot.home for slot in allocation.slots] == [0]


@both
def test_a_spilled_value_is_stored_once_and_read_in_place(plugin):
    registers = register_file(2)
    steps = [call(registers), instruction(use(0, "any"), memory_limit=1)] * 3
    allocation = allocate(
        plugin, block(instruction(define(0)), *steps), values=1, registers=registers
    )
    assert [move.destination for move in moves_in(allocation, 0)] == [~0]


@both
@pytest.mark.parametrize(("calls_setjmp", "slots"), [(False, 1), (True, 2)])
def test_slots_are_shared_unless_setjmp_is_called(plugin, calls_setjmp, slots):
    registers = register_file(2)
    steps = []
    for value in 0, 1:
        steps += [instruction(define(value)), call(registers), instruction(use(value))]
    function = function_of(block(*steps), values=2)
    function.calls_setjmp = calls_setjmp
    assert len(new_host(plugin).call(request_for(function, registers)).slots) == slots


@both
def test_a_value_that_only_passes_through_a_loop_is_spilled_outside_it(plugin):
    allocation = allocate(
        plugin,
        block(instruction(define(0)), instruction(define(1)), to=[1]),
        block(instruction(define(2), use(1)), instruction(use(1), use(2)), to=[2, 3]),
        block(to=[1]),
        block(instruction(), instruction(use(0))),
        values=3,
        registers=register_file(2),
    )
    assert moves_in(allocation, 1, 2) == []


def test_colouring_makes_only_the_cold_path_pay_for_its_call():
    registers = register_file(3)
    allocation = allocate(
        COLOR,
        block(instruction(define(0)), to=[1], passes=[0]),
        block(step(2, 1), takes=[1], to=[2, 3]),
        block(call(registers), to=[4]),
        block(to=[4]),
        block(to=[5, 6], tests=[2]),
        block(to=[1], passes=[2]),
        block(),
        values=3,
        registers=registers,
        frequencies=[1, 100, 1, 99, 100, 99, 1],
    )
    assert moves_in(allocation, 0, 1, 3, 4, 5, 6) == []
    assert len(moves_in(allocation, 2)) == 2


def test_colouring_gives_each_loop_the_registers_that_it_needs():
    def loop(header, first, second):
        body = instruction(use(first), use(second))
        return block(body, to=[header + 1, header + 2]), block(to=[header])

    allocation = allocate(
        COLOR,
        block(*[instruction(define(value)) for value in range(4)], to=[1]),
        *loop(1, 0, 1),
        block(to=[4]),
        *loop(4, 2, 3),
        block(instruction(use(0), use(1))),
        values=4,
        registers=register_file(2),
    )
    assert moves_in(allocation, 1, 2, 4, 5) == []


def test_colouring_gives_a_spilled_variable_one_slot():
    registers = register_file(2)
    allocation = allocate(
        COLOR,
        block(instruction(define(0)), to=[1], passes=[0]),
        block(call(registers), step(2, 1), call(registers), takes=[1], to=[2, 3]),
        block(to=[1], passes=[2]),
        block(),
        values=3,
        registers=registers,
    )
    assert len(allocation.slots) == 1
    assert moves_in(allocation, 2) == []


def test_a_budget_that_is_no_number_is_refused(tmp_path):
    source = tmp_path / "two.c"
    source.write_text("void f(void) {} void g(void) {}")
    process = run(C89, "-O2", "-S", "-o", "-", "--plugin-opt", f"{COLOR}.budget=big", source)
    assert process.returncode == 1
    assert process.stderr.count("'budget' takes a number of steps, not 'big'") == 1


def test_the_allocator_in_the_docs_is_right(tmp_path):
    page = (TESTS.parent / "docs" / "register-allocation.md").read_text()
    greedy = tmp_path / "greedy.py"
    greedy.write_text(page.split("```python")[1].split("```")[0])
    host = new_host(f"regalloc={greedy}", check=False)
    for seed in range(40):
        request = random_request(seed, 5)
        check(request, host.call(request))
