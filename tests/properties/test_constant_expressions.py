"""A constant expression has one value, whichever part of the compiler works it out.

Each is a static initialiser (consteval), is computed from plain locals (folded by the passes), and
is computed from volatile ones (by the machine). All three must be the model's value and size.
"""

import random
from fractions import Fraction

import pytest

from tests.properties.expressions import random_expression
from tests.properties.sampling import seeds
from tests.support import C89, run_ok

# long double holds every value of every arithmetic type exactly.
PRELUDE = r"""
int printf(const char *, ...);
void show(int size, long double value) { printf("%d %La\n", size, value); }
"""


def function_for(name, expression):
    constant = expression.template.format(*(text for _, text in expression.leaves))
    lines = [f"static {expression.type.name} initial = {constant};"]
    lines.append(f"show(sizeof({constant}), initial);")
    computed = expression.template.format(*(f"x{index}" for index in range(len(expression.leaves))))
    for qualifier in ("", "volatile"):
        declarations = " ".join(
            f"{qualifier} {type} x{index} = {text};"
            for index, (type, text) in enumerate(expression.leaves)
        )
        lines.append(f"{{ {declarations} show(sizeof({computed}), {computed}); }}")
    return "\n".join([f"void {name}(void) {{", *lines, "}\n"])


def exact_value(hexadecimal):
    digits, _, exponent = hexadecimal.partition("p")
    whole, _, fraction = digits.partition(".")
    return int(whole + fraction, 16) * Fraction(2) ** (int(exponent) - 4 * len(fraction))


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("seed", seeds(1))
def test_static_and_run_time_values_agree(seed, level, tmp_path):
    chance = random.Random(f"{seed}{level}")
    expressions = [random_expression(chance, chance.randint(1, 3)) for _ in range(150)]
    functions = [function_for(f"f{index}", each) for index, each in enumerate(expressions)]
    calls = "".join(f"f{index}();\n" for index in range(len(functions)))
    source = tmp_path / "expressions.c"
    source.write_text(f"{PRELUDE}{''.join(functions)}int main(void) {{\n{calls}return 0; }}\n")
    lines = run_ok(C89, "run", "-w", level, source).splitlines()
    assert len(lines) == 3 * len(expressions)
    for index, expression in enumerate(expressions):
        initial, folded, computed = lines[3 * index : 3 * index + 3]
        assert initial == folded == computed, functions[index]
        size, value = initial.split()
        assert int(size) * 8 == expression.type.width, functions[index]
        assert exact_value(value) == expression.value, functions[index]
