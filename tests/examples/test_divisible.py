"""The example pass, examples/divisible.py."""

import random

import pytest

from tests.passes.interpreter import Machine, signed
from tests.passes.running import assert_becomes, optimise, parse
from tests.support import TESTS

PASS = str(TESTS.parent / "examples" / "divisible.py")


def function(body, type="i32"):
    lines = "\n".join(body.split(";"))
    return f"function @f(%x:{type}, %y:{type}) -> i32 {{\nb0:\n{lines}\nreturn %t\n}}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(
            "%r:i32 = urem %x, 3; %t:i32 = eq %r, 0",
            "%p:i32 = mul %x, -1431655765; %t:i32 = ule %p, 1431655765",
            id="odd",
        ),
        pytest.param(
            "%r:i32 = urem %x, 6; %t:i32 = ne 0, %r",
            """%p:i32 = mul %x, -1431655765; %l:i32 = lshr %p, 1; %h:i32 = shl %p, 31
               %q:i32 = or %l, %h; %t:i32 = ugt %q, 715827882""",
            id="even, and the other way round",
        ),
        pytest.param(
            "%r:i32 = srem %x, -3; %t:i32 = eq %r, 0",
            """%p:i32 = mul %x, -1431655765; %q:i32 = add %p, 715827882
               %t:i32 = ule %q, 1431655764""",
            id="signed",
        ),
    ],
)
def test_it_becomes(before, after):
    assert_becomes(f"{PASS},dce", function(before), function(after))


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("%r:i32 = urem %x, %y; %t:i32 = eq %r, 0", id="variable"),
        pytest.param("%r:i32 = urem %x, 0; %t:i32 = eq %r, 0", id="zero"),
        pytest.param("%r:i32 = srem %x, -1; %t:i32 = eq %r, 0", id="minus one"),
        pytest.param("%r:i32 = srem %x, 8; %t:i32 = eq %r, 0", id="power of two"),
        pytest.param("%r:i32 = urem %x, 3; %t:i32 = eq %r, 1", id="another remainder"),
        pytest.param("%r:i32 = srem %x, 3; %t:i32 = sle %r, 0", id="another comparison"),
        pytest.param("%r:i32 = udiv %x, 3; %t:i32 = eq %r, 0", id="quotient"),
        pytest.param("%r:i32 = urem %x, 3; %e:i32 = eq %r, 0; %t:i32 = add %r, %e", id="used"),
    ],
)
def test_it_stays(body):
    assert_becomes(PASS, function(body), function(body))


@pytest.mark.parametrize("op", ["srem", "urem"])
@pytest.mark.parametrize("bits", [32, 64])
def test_it_keeps_the_meaning_at_the_ends_of_the_range(op, bits):
    chance = random.Random(bits)
    half = 2 ** (bits - 1)
    drawn = [
        (chance.getrandbits(bits - shift) & ~4 | 3) << shift for shift in range(0, bits - 3, 5)
    ]
    for divisor in [3, -3, 6, 7, 10, -100, half - 1, 1 - half, half - 2, 3 * half // 4, *drawn]:
        divisor = signed(divisor, bits)
        text = function(f"%r:i{bits} = {op} %x, {divisor}; %t:i32 = eq %r, 0", f"i{bits}")
        module = optimise(text, f"{PASS},dce")
        assert op not in [each.op for each in module.functions[0].blocks[0].instructions]
        before, after = Machine(parse(text)), Machine(module)
        step = abs(divisor) if op == "srem" else divisor % 2**bits
        for end in 0, -half, half, 2 * half:
            for multiple in range(end // step - 2, end // step + 3):
                for offset in -1, 0, 1, step // 2:
                    arguments = [signed(multiple * step + offset, bits), 0]
                    assert after.call("f", arguments) == before.call("f", arguments), divisor


def test_through_the_command(project):
    project.write(
        "a.c",
        """
        int is_leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
        int main(void)
        {
            int year, leaps = 0;
            for (year = -200; year < 600; year++)
                leaps += is_leap(year);
            return leaps;
        }
        """,
    )
    stats = project.c89("-O2", f"--passes=promote,{PASS},default", "--stats", "a.c").stderr
    assert "rewritten=2" in stats
    assert project.status_of() == 2 * 97
