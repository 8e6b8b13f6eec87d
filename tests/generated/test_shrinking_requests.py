"""A request on which a faulty plugin fails shrinks to the little that matters."""

import pytest

from c89.contracts import wire
from c89.contracts.breach import Breach
from c89.contracts.checkers import ir, isel, machine, regalloc
from c89.contracts.regalloc import Slot
from c89.contracts.snapshot import snapshot
from c89.core.conformance.generated import generated_requests
from c89.core.conformance.shrinking import shrink_request
from c89.core.conformance.shrinking.machine_edits import instructions_of
from tests.support import exchanges, new_host

SOURCE = """
int g(int), table[4];
double scale(double x) { return x * 2; }
int f(int a, int b) {
    int i, sum = 0;
    for (i = 0; i < a; i++) { if (i & 1) sum += g(i) / b; else sum -= table[i & 3] << 2; }
    return sum + a;
}
"""


def shrunk(requests, fails, attempts=2000):
    start = next(request for request in requests if fails(request))
    before = wire.encode(start)
    result = shrink_request(start, fails, attempts)
    assert wire.encode(start) == before
    assert fails(wire.decode(wire.encode(result)))
    return result


def recorded(role, *flags):
    return [request for request, _ in exchanges(SOURCE, role, *flags)]


def ignores_clobbers(host, request):
    for instruction in instructions_of(request.function):
        instruction.clobbers = 0
    return host.call(request)


def forgets_reloads(host, request):
    answer = host.call(request)
    for edit in answer.edits:
        edit.moves = [move for move in edit.moves if move.source is None or move.source >= 0]
    return answer


def makes_narrow_slots(host, request):
    answer = host.call(request)
    answer.slots = [Slot(min(slot.size, 8), slot.home) for slot in answer.slots]
    return answer


def forgets_edges(host, request):
    answer = host.call(request)
    answer.edge_edits = []
    return answer


def breaks(rule, allocator):
    host = new_host(check=False)

    def fails(request):
        machine.check_function(request.function, request.registers)
        assert request.flow.successors == [block.successors for block in request.function.blocks]
        assert len(request.frequencies) == len(request.function.blocks)
        try:
            regalloc.check(request, allocator(host, snapshot(request)))
        except Breach as breach:
            return breach.rule == rule
        return False

    return fails


@pytest.mark.parametrize(
    ("allocator", "rule", "most"),
    [
        (ignores_clobbers, "use", 3),
        (forgets_reloads, "use", 5),
        (makes_narrow_slots, "slot-size", 4),
        (forgets_edges, "use", 10),
    ],
)
def test_a_faulty_allocator_gets_a_tiny_function(allocator, rule, most):
    function = shrunk(generated_requests("regalloc", 0, 30), breaks(rule, allocator)).function
    assert len(instructions_of(function)) <= most
    assert len(function.values) <= 3


def test_a_real_function_shrinks_too():
    function = shrunk(recorded("regalloc", "-O1"), breaks("use", ignores_clobbers)).function
    assert (len(function.blocks), len(function.values)) == (1, 1)
    assert len(instructions_of(function)) <= 4


def test_a_graph_shrinks_to_the_least_nest_of_loops():
    host = new_host()

    def has_inner_loop(request):
        return any(loop.depth > 1 for loop in host.call(request).loops)

    assert len(shrunk(generated_requests("cfg", 0, 30), has_inner_loop).targets) == 3


@pytest.mark.parametrize(("role", "text"), [("lex", "<<="), ("gate", "??")])
def test_text_shrinks_to_characters(role, text):
    assert (
        shrunk(generated_requests(role, 0, 60), lambda request: text in request.text).text == text
    )


@pytest.mark.parametrize("role", ["function_pass", "isel", "module_pass", "backend"])
def test_ir_shrinks_to_one_instruction(role):
    def functions_of(request):
        return request.module.functions if hasattr(request, "module") else [request.function]

    def multiplies(request):
        for function in functions_of(request):
            ir.check_function(function)
        blocks = [block for function in functions_of(request) for block in function.blocks]
        return any(each.op == "mul" for block in blocks for each in block.instructions)

    [function] = functions_of(shrunk(generated_requests(role, 0, 5), multiplies))
    [block] = function.blocks
    assert [each.op for each in block.instructions] == ["mul"]
    assert len(function.value_types) <= 6


@pytest.mark.parametrize("role", ["machine_pass", "allocated_pass", "emit"])
def test_those_who_know_opcodes_get_whole_instructions(role):
    def function_of(request):
        if role == "emit":
            return request.functions[0].function
        return request.allocated.function if role == "allocated_pass" else request.function

    def calls(request):
        if role == "emit" and not (request.functions and new_host().call(request).assembly):
            return False
        function = function_of(request)
        for number, block in enumerate(function.blocks):
            for index in range(len(block.instructions)):
                isel._check_control(block, index, number == 0)
        return any(each.opcode.startswith("call") for each in instructions_of(function))

    start = generated_requests(role, 0, 6)
    assert len(instructions_of(function_of(shrunk(start, calls)))) <= 10


@pytest.mark.parametrize("role", ["preprocess", "parse", "normalize", "symbols"])
def test_front_end_requests_lose_what_does_not_matter(role):
    document = wire.encode(shrunk(recorded(role), lambda request: b"scale" in wire.encode(request)))
    assert b"table" not in document
    assert b"__x86_64__" not in document


def test_a_typed_request_comes_back_as_it_is():
    request = recorded("irgen")[0]
    assert shrink_request(request, lambda _: True, 100) is request


@pytest.mark.parametrize("attempts", [0, 1, 7])
def test_attempts_are_counted(attempts):
    tried = []
    request = generated_requests("regalloc", 0, 1)[0]
    assert shrink_request(request, lambda each: bool(tried.append(each)), attempts) is request
    assert len(tried) == attempts
