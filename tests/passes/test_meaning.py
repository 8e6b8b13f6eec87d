"""Passes keep the meaning of code, in the table's order and in any other."""

import random

import pytest

from c89.core.conformance.generated.ir_text import RECORD_SIZE, random_module
from c89.core.host.pass_table import PASSES_AT_LEVEL
from tests.passes.interpreter import Machine, StrictMachine, Undefined, evaluate, signed
from tests.passes.running import optimise, parse

ARGUMENTS = [(0, 0), (1, -1), (-7, 200), (255, 2**32), (-(2**31), 2**63 - 1), (90001, -(2**40))]


def observe(machine, arguments):
    shared = machine.symbols["shared"]
    result = machine.call("f", [*arguments, shared])
    return result, machine.trace, machine.read(shared, RECORD_SIZE)


def compare_runs(seed):
    """Returns how many runs were compared."""
    generator = random.Random(seed)
    text = random_module(generator)
    table = PASSES_AT_LEVEL[2]
    passes = ",".join(table if seed % 2 else generator.choices(table, k=12))
    before, after = parse(text), optimise(text, passes)
    compared = 0
    for arguments in ARGUMENTS:
        try:
            expected = observe(StrictMachine(before, steps=150), arguments)
        except Undefined:
            continue
        assert observe(Machine(after), arguments) == expected, (seed, passes, arguments)
        compared += 1
    return compared


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_random_code_behaves_as_before(first_seed):
    assert sum(compare_runs(seed) for seed in range(first_seed, first_seed + 50)) > 50


def near_powers_of_two(width):
    return {(1 << places) + step for places in range(width + 1) for step in (-1, 0, 1)}


@pytest.mark.parametrize("width", [32, 64])
@pytest.mark.parametrize("op", ["sdiv", "udiv", "srem", "urem"])
@pytest.mark.parametrize("mask", [-1, 0xFFFF, 0x7FFF_FFFF])
def test_division_by_constants_is_exact_at_the_edges(op, width, mask):
    magnitudes = {*range(1, 26), 60, 100, 641, 1000, 3600, 10**9 + 7, *near_powers_of_two(width)}
    divisors = sorted({signed(sign * size, width) for size in magnitudes for sign in (1, -1)} - {0})
    if mask != -1:
        divisors = divisors[::5]
    text = "".join(
        f"function @f{index}(%x:i{width}) -> i{width} {{\nentry:\n%n:i{width} = and %x, {mask}\n"
        f"%r:i{width} = {op} %n, {divisor}\nreturn %r\n}}\n"
        for index, divisor in enumerate(divisors)
    )
    module = optimise(text, "simplify")
    assert not [
        instruction
        for function in module.functions
        for instruction in function.blocks[0].instructions
        if instruction.op[1:] in ("div", "rem")
    ]
    for index, divisor in enumerate(divisors):
        size = abs(divisor) if op[0] == "s" else divisor % (1 << width)
        # A multiplier errs most at the last multiple of the divisor that fits.
        ends = [1 << width - 1, 1 << width, mask + 1]
        edges = {0, size, *ends, *[end - end % size for end in ends]}
        for number in {
            sign * (edge + step) for edge in edges for step in (-1, 0, 1) for sign in (1, -1)
        }:
            dividend = signed(number, width)
            if (dividend, divisor) != (-(1 << width - 1), -1):
                expected = signed(evaluate(op, [dividend & mask, divisor], width), width)
                assert Machine(module).call(f"f{index}", [dividend]) == expected, (
                    dividend,
                    divisor,
                )
