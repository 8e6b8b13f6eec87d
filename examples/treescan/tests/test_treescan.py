"""Install the package first. c89's checker proves each answer right; these ask if it is good."""

from collections import Counter
from pathlib import Path

import c89
from c89.testing import assert_conforms


def counters(folder: Path, text: str, registers: int | None = None) -> Counter[str]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(plugins=["treescan"], level=1, registers=registers, emit="regalloc")
    (usage,) = [
        usage for usage in c89.build([source], options=options).stats if usage.plugin == "treescan"
    ]
    return Counter(usage.counters)


def test_it_conforms() -> None:
    assert_conforms("treescan", delegation=False)


def test_arguments_stay_where_they_arrive(tmp_path: Path) -> None:
    text = "void fill(long *p, long n, long x) { while (n) p[--n] = x; }"
    assert counters(tmp_path, text).total() == 0


def test_values_live_through_calls_in_saved_registers(tmp_path: Path) -> None:
    text = "int g(int); int f(int n) { int sum = 0; while (n) sum += g(n--); return sum; }"
    found = counters(tmp_path, text)
    assert found["spills"] == found["reloads"] == 0


def test_it_spills_only_when_registers_run_out(tmp_path: Path) -> None:
    text = """long mix(long a, long b, long c, long d, long e, long f)
              { return (a * b + c * d + e * f) * (a + b + c + d + e + f); }"""
    assert counters(tmp_path, text)["spills"] == 0
    assert counters(tmp_path, text, registers=4)["spills"] > 0
