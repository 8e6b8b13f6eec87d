"""A C file of functions with random signatures, to be built by two compilers and linked together.

Each build defines the functions as `SELF(name)`, and calls the other build's as `OTHER(name)`.
Every scalar that crosses has a value of its own, and a mismatch prints its line.
"""

from dataclasses import dataclass

_PROMOTED = ["int", "unsigned", "long", "char *", "double", "long double"]
_SCALARS = [*_PROMOTED, "char", "unsigned char", "short", "float", "float", "float", "double"]
_PRELUDE = r"""
#include <stdarg.h>
int printf(const char *, ...);
#define CHECK(holds) if (!(holds)) printf("line %d\n", __LINE__)
"""


@dataclass(frozen=True)
class Type:
    """`scalars` pairs the path to each scalar that is in use with its type's name."""

    name: str
    scalars: tuple


class Program:
    def __init__(self, chance, function_count):
        self._chance = chance
        self._lines = [_PRELUDE]
        self._record_count = 0
        for index in range(function_count):
            self._add_function(f"f{index}")
        calls = " ".join(f"call_f{index}();" for index in range(function_count))
        self._lines.append(f'void SELF(all)(void) {{ {calls} printf("done\\n"); }}\n')
        self.text = "\n".join(self._lines)

    def _scalar(self, choices):
        name = self._chance.choice(choices)
        return Type(name, (("", name),))

    def _passed(self, scalars):
        return self._record(2) if self._chance.random() < 0.6 else self._scalar(scalars)

    def _record(self, depth):
        chance = self._chance
        keyword = chance.choice(["struct", "struct", "union"])
        members = [self._member(f"m{index}", depth) for index in range(chance.randint(1, 3))]
        declarations = [declaration for declaration, _ in members]
        if chance.random() < 0.1:
            padding = f"int : {chance.choice([3, 17, 32, 0])};"
            declarations.insert(chance.randint(0, len(members)), padding)
        self._record_count += 1
        name = f"{keyword} r{self._record_count}"
        self._lines.append(f"{name} {{ {' '.join(declarations)} }};")
        in_use = members if keyword == "struct" else [chance.choice(members)]
        return Type(name, tuple(scalar for _, scalars in in_use for scalar in scalars))

    def _member(self, name, depth):
        chance = self._chance
        if chance.random() < 0.1:
            return f"unsigned {name} : {chance.randint(7, 32)};", [(f".{name}", "char")]
        is_nested = depth > 1 and chance.random() < 0.2
        type = self._record(depth - 1) if is_nested else self._scalar(_SCALARS)
        length = chance.choice([0] * 10 + [1, 2, 3, 3])
        elements = [f".{name}[{index}]" for index in range(length)] or [f".{name}"]
        scalars = [(each + path, scalar) for each in elements for path, scalar in type.scalars]
        return f"{type.name} {name}{f'[{length}]' if length else ''};", scalars

    def _values(self, name, type):
        """Statements that fill an object, and statements that check it."""
        pairs = [(name + path, self._value(scalar)) for path, scalar in type.scalars]
        return (
            [f"{place} = {value};" for place, value in pairs],
            [f"CHECK({place} == {value});" for place, value in pairs],
        )

    def _value(self, scalar):
        if scalar == "char":
            return self._chance.randrange(1, 128)
        number = self._chance.getrandbits(63)
        is_floating = scalar.endswith(("float", "double"))
        return f"({scalar}){number}e-9L" if is_floating else f"({scalar}){number}L"

    def _add_function(self, name):
        chance = self._chance
        fixed = [self._passed(_SCALARS) for _ in range(chance.choice([0, 1, 3, 6, 9]))]
        varying = [self._passed(_PROMOTED) for _ in range(chance.choice([0, 0, 2, 7]))]
        fixed.append(self._passed(_PROMOTED))
        result = self._passed(_SCALARS)
        objects = {f"a{index}": type for index, type in enumerate(fixed + varying)}
        values = [self._values(*pair) for pair in objects.items()]
        fill_result, check_result = self._values("result", result)
        declarations = [f"{type.name} {each}" for each, type in objects.items()]
        parameters = ", ".join(declarations[: len(fixed)] + ["..."] * bool(varying))
        fetches = [
            f"a{index} = va_arg(rest, {type.name});"
            for index, type in enumerate(varying, len(fixed))
        ]
        if fetches:
            fetches = ["va_list rest;", f"va_start(rest, a{len(fixed) - 1});", *fetches]
            fetches.append("va_end(rest);")
        self._lines += [
            f"{result.name} SELF({name})({parameters}) {{ {result.name} result;",
            *(f"{each};" for each in declarations[len(fixed) :]),
            *fetches,
            *(check for _, checks in values for check in checks),
            *fill_result,
            "return result; }",
            f"{result.name} OTHER({name})({parameters});",
            f"static void call_{name}(void) {{ {result.name} result;",
            *(f"{each};" for each in declarations),
            *(fill for fills, _ in values for fill in fills),
            f"result = OTHER({name})({', '.join(objects)});",
            *check_result,
            "}",
        ]
