from pathlib import Path

import c89

PLUGIN = "starter"

# Six values are live all round the loop.
CROWDED = """
long mix(long a, long b, long c, long d, long turns)
{
    long total = 0;
    while (turns--)
        total += a * b + c * d + turns;
    return total;
}
"""


def spills_in(source: Path, registers: int | None) -> int:
    options = c89.Options(plugins=[PLUGIN], level=1, registers=registers, emit="regalloc")
    result = c89.build([source], options=options)
    return sum(usage.counters["spills"] for usage in result.stats if usage.plugin == PLUGIN)


def test_it_spills_only_when_registers_run_out(tmp_path: Path) -> None:
    source = tmp_path / "mix.c"
    source.write_text(CROWDED)
    assert spills_in(source, registers=None) == 0
    assert spills_in(source, registers=4) > 0


def test_spilled_values_come_back(tmp_path: Path) -> None:
    source = tmp_path / "mix.c"
    source.write_text(CROWDED + "int main(void) { return mix(1, 2, 3, 4, 5) != 80; }\n")
    options = c89.Options(plugins=[PLUGIN], level=1, registers=4)
    assert c89.run([source], options=options).returncode == 0
