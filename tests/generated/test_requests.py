"""Generated requests are valid, varied and repeatable, and every built-in answers them rightly."""

import pytest

from c89.contracts import wire
from c89.contracts.checkers import ir, machine
from c89.contracts.roles import ROLES
from c89.core.conformance.generated import generated_requests
from c89.core.host.selection import Selection
from c89.core.host.session import Session
from tests.properties.sampling import seeds
from tests.support import new_host, require_module

COUNTS = {"gate": 150, "lex": 100, "cfg": 100, "regalloc": 20, "isel": 8, "emit": 6}


def sample(role, count):
    return [request for seed in seeds(1) for request in generated_requests(role, seed, count)]


@pytest.mark.parametrize("role", COUNTS)
def test_the_default_satisfies_its_checker(role):
    requests = sample(role, COUNTS[role])
    assert len(requests) >= COUNTS[role]
    for request in requests:
        session = Session(Selection([]), target=request.target, dialect=request.dialect, check=True)
        assert isinstance(session.call(request), ROLES[role].answer)
        assert session.diagnostics == []


def test_every_pass_satisfies_its_checker():
    host = new_host(level=2)
    for plugin in dict.fromkeys(host.selection.passes):
        role = host.pass_role(plugin)
        for request in sample(role.name, 2):
            assert isinstance(host.call_optional(plugin, request), role.answer)


@pytest.mark.slow
def test_llvm_satisfies_its_checker():
    require_module("llvmlite")
    host = new_host("llvm")
    for request in sample("backend", 10):
        assert host.call_optional(host.selection.candidates("backend")[0], request).assembly


def test_requests_are_valid():
    for request in sample("regalloc", 30) + sample("machine_pass", 3):
        machine.check_function(request.function, request.registers)
    for request in sample("module_pass", 5):
        ir.check_module(request.module)


@pytest.mark.parametrize("role", ROLES)
def test_a_seed_decides_the_requests(role):
    first, again, other = (
        [wire.encode(request) for request in generated_requests(role, seed, 2)]
        for seed in (1, 1, 2)
    )
    assert first == again
    assert first != other or first == []


def test_allocators_meet_every_kind_of_operand_and_value():
    functions = [request.function for request in sample("regalloc", 30)]
    code = [
        each for function in functions for block in function.blocks for each in block.instructions
    ]
    operands = [operand for each in code for operand in each.operands]
    assert {each.constraint for each in operands} == {"any", "register", "fixed", "reuse"}
    assert len({(each.is_definition, each.is_late) for each in operands}) == 4
    values = [value for function in functions for value in function.values]
    assert {(0, 4), (0, 8), (1, 16)} < {(each.register_class, each.width) for each in values}


def test_graphs_have_self_loops_and_cycles_with_two_entries():
    flows = [new_host().call(request) for request in sample("cfg", 30)]
    backward = [
        (flow, source, target)
        for flow in flows
        for source, row in enumerate(flow.successors)
        for target in row
        if flow.order.index(target) <= flow.order.index(source)
    ]
    assert any(source == target for _, source, target in backward)
    assert any(target not in [loop.header for loop in flow.loops] for flow, _, target in backward)
