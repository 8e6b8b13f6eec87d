"""Topics with numbers: conversions between all the arithmetic types, and floating values."""

from __future__ import annotations

from random import Random

from c89.core.conformance.generated.programs.draft import Draft, mixed
from c89.core.conformance.generated.programs.expressions import (
    INTEGER_TYPES,
    assignment,
    cast,
    expression,
    masked,
)

_FLOATING = ("float", "double", "double", "long double")
_FLOATS = ("0.1", "0.5f", "3.", "1e2", "7.25L", "-0.0", "0.3f", "1e-3L", "2")


def conversions(draft: Draft) -> list[str]:
    chance = draft.chance
    body: list[str] = []
    leaves = draft.variables(4, body)
    for _ in range(3):
        body.append(assignment(chance, chance.choice(leaves), leaves))
        body += mixed([expression(chance, leaves, 3)])
        type = chance.choice(INTEGER_TYPES)
        value = cast(type, expression(chance, leaves, 1)).text
        # Rounding may go up, so the way back starts from a little less.
        body.append(f"mix(({type.name})(({chance.choice(_FLOATING)}){value} * 0.75f));")
    return body + mixed(leaves)


def floating(draft: Draft) -> list[str]:
    """Variables stay within 1000 of zero, so every result fits a long."""
    chance = draft.chance
    body: list[str] = []
    [whole] = draft.variables(1, body)
    names = [draft.name("x") for _ in range(chance.choice([2, 4, 10]))]
    body += [
        f"{chance.choice(_FLOATING)} {name} = {draft.unknown()} % 100 / 3.0;" for name in names
    ]
    body += ["char text[80], *next = text;", "int turn;", "for (turn = 0; turn < 4; turn++) {"]
    leaves = [*names, *names, "turn", f"(int)({masked(whole, 255).text})"]
    for name in chance.choices(names, k=3):
        body += [
            f"    {name} {chance.choice(['=', '+=', '-='])} {_floating(chance, leaves, 2)};",
            f"    if (!({name} > -1000 && {name} < 1000)) {name} = {chance.choice(_FLOATS)};",
        ]
    test = chance.choice(["<", "<=", ">", ">=", "==", "!=", "&&", "||"])
    body += [f"    mix({names[0]} {test} {_floating(chance, leaves, 1)});", "}"]
    body += [f"mix((long)({name} * 1e12));" for name in names]
    draft.add("int sprintf(char *, const char *, ...);")
    arguments = f"(double){names[0]}, turn, (long double){names[1]}, (float){names[1]}"
    return [*body, f'sprintf(text, "%.9g %d %Lg %g", {arguments});', "while (*next) mix(*next++);"]


def _floating(chance: Random, leaves: list[str], depth: int) -> str:
    if depth == 0:
        return chance.choice(leaves if chance.random() < 0.7 else _FLOATS)
    left, right = (_floating(chance, leaves, chance.randrange(depth)) for _ in range(2))
    return chance.choice(
        [
            f"({left} + {right})",
            f"({left} - {right})",
            f"({left} * 0.5 * {right})",
            f"({left} / ({right} * 1.f * {right} + 1))",
            f"-({chance.choice(_FLOATING)}){left}",
            f"({left} < {right} ? {left} : {right})",
        ]
    )
