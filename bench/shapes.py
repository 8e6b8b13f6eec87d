"""Programs that are very large in one way. Each comes with the number that it must print."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

_MASK = 0xFFFFFFFF
_SEED = 7


@dataclass(frozen=True)
class Program:
    text: str
    output: str


@dataclass(frozen=True)
class Shape:
    make: Callable[[int], Program]
    size: int
    unit: str


def _program(definitions: str, result: int) -> Program:
    """`definitions` has a function `f`, whose argument no optimiser can know."""
    return Program(
        f"int printf(const char *, ...);\nvolatile unsigned seed = {_SEED};\n{definitions}\n"
        'int main(void) { printf("%u\\n", f(seed)); return 0; }\n',
        f"{result & _MASK}\n",
    )


def expression(size: int) -> Program:
    terms = " +\n".join(f"(x ^ {n})" for n in range(size))
    total = sum(_SEED ^ n for n in range(size))
    return _program(f"unsigned f(unsigned x) {{ return {terms}; }}", total)


def else_if(size: int) -> Program:
    branches = "\nelse ".join(f"if (x == {n}) y = x * {n} + seed;" for n in range(size))
    body = f"unsigned y = 0;\nx = {size} - x;\n{branches}\nreturn y;"
    return _program(f"unsigned f(unsigned x) {{ {body} }}", (size - _SEED) ** 2 + _SEED)


def switch(size: int) -> Program:
    cases = "\n".join(f"case {n * 3}: y = x * {n} + seed; break;" for n in range(size))
    body = f"unsigned y = 0;\nswitch (x * 3) {{\n{cases}\n}}\nreturn y;"
    return _program(f"unsigned f(unsigned x) {{ {body} }}", _SEED * _SEED + _SEED)


def long_function(size: int) -> Program:
    """Forty variables stay live through assignments, branches, loops and calls."""
    values = [_SEED + n for n in range(40)]
    lines = [f"unsigned v{n} = x + {n};" for n in range(len(values))] + ["unsigned i;"]
    for n in range(size):
        a, b, c = n * 7 % 40, (n * 11 + 1) % 40, (n * 13 + 5) % 40
        if n % 16 == 0:
            lines.append(f"for (i = 0; i < seed; i++) v{a} += i;")
            values[a] += sum(range(_SEED))
        elif n % 8 == 1:
            lines.append(f"v{a} += identity(v{b});")
            values[a] += values[b]
        elif n % 4 == 2:
            lines.append(f"if (v{b} & 4) v{a} ^= v{c} + {n};")
            values[a] ^= values[c] + n if values[b] & 4 else 0
        else:
            lines.append(f"v{a} += (v{b} >> 3) * 5 + v{c};")
            values[a] += (values[b] >> 3) * 5 + values[c]
        values[a] &= _MASK
    lines.append(f"return {' + '.join(f'v{n}' for n in range(len(values)))};")
    body = "\n".join(lines)
    return _program(
        "unsigned same(unsigned x) { return x; }\nunsigned (*identity)(unsigned) = same;\n"
        f"unsigned f(unsigned x) {{\n{body}\n}}",
        sum(values),
    )


def initialiser(size: int) -> Program:
    items = [n * 2654435761 % 100003 for n in range(size)]
    rows = ",\n".join(", ".join(map(str, items[n : n + 10])) for n in range(0, size, 10))
    body = f"int i; for (i = 0; i < {size}; i++) x += table[i]; return x;"
    return _program(
        f"int table[] = {{\n{rows}\n}};\nunsigned f(unsigned x) {{ {body} }}", _SEED + sum(items)
    )


def zero_array(size: int) -> Program:
    body = f"zeros[{size} - x] = 3; return zeros[{size - _SEED}] + zeros[x];"
    return _program(f"char zeros[{size}] = {{0}};\nunsigned f(unsigned x) {{ {body} }}", 3)


def many_functions(size: int) -> Program:
    chain = "".join(
        f"static unsigned f{n + 1}(unsigned x) {{ return f{n}(x + seed) ^ {n}; }}\n"
        for n in range(size)
    )
    result = _SEED * (size + 1)
    for n in range(size):
        result ^= n
    return _program(
        f"static unsigned f0(unsigned x) {{ return x; }}\n{chain}"
        f"unsigned f(unsigned x) {{ return f{size}(x); }}",
        result,
    )


def many_locals(size: int) -> Program:
    blocks = "\n".join(
        f"{{ unsigned v = x + {n}; if (v & seed) x += v >> 2; }}" for n in range(size)
    )
    result = _SEED
    for n in range(size):
        local = (result + n) & _MASK
        result = (result + (local >> 2 if local & _SEED else 0)) & _MASK
    return _program(f"unsigned f(unsigned x) {{\n{blocks}\nreturn x; }}", result)


SHAPES = {
    "expression": Shape(expression, 50_000, "terms"),
    "else-if": Shape(else_if, 10_000, "branches"),
    "switch": Shape(switch, 10_000, "cases"),
    "function": Shape(long_function, 20_000, "lines"),
    "initialiser": Shape(initialiser, 1_000_000, "elements"),
    "zero-array": Shape(zero_array, 1 << 30, "bytes"),
    "functions": Shape(many_functions, 10_000, "functions"),
    "locals": Shape(many_locals, 10_000, "blocks"),
}
