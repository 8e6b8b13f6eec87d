"""Topics with structs and unions: layouts, bit-fields and initialisers; and calls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from c89.core.conformance.generated.programs.draft import Draft, mixed
from c89.core.conformance.generated.programs.expressions import (
    INT,
    INTEGER_TYPES,
    UNSIGNED,
    IntegerType,
    assignment,
    expression,
    masked,
    variable,
)

_FLOATING = ("float", "float", "double", "double", "long double")
_MOST_SCALARS = 10


class _Type(NamedTuple):
    """`parts` are the members or elements that hold a value: of a union, only the first.

    `integer` has the range of an integer or a bit-field.
    """

    name: str
    integer: IntegerType | None = None
    parts: tuple[tuple[str, _Type], ...] = ()

    def scalars(self, path: str) -> Iterator[tuple[str, _Type]]:
        if not self.parts:
            yield path, self
        for step, part in self.parts:
            yield from part.scalars(path + step)


def _scalar(draft: Draft) -> _Type:
    if draft.chance.random() < 0.35:
        return _Type(draft.chance.choice(_FLOATING))
    type = draft.chance.choice(INTEGER_TYPES)
    return _Type(type.name, type)


def _record(draft: Draft, most_members: int, inner: list[_Type]) -> _Type:
    chance = draft.chance
    members, parts = [], []
    for number in range(chance.randint(1, most_members)):
        name, kind = f"m{number}", chance.random()
        type = chance.choice(inner) if inner and kind > 0.75 else _scalar(draft)
        if kind < 0.3:
            width, is_signed = chance.choice([1, 2, 3, 7, 8, 13, 24, 31, 32]), chance.random() < 0.5
            type = _Type("signed" if is_signed else "unsigned", IntegerType("", width, is_signed))
            members.append(f"{type.name} {name} : {width};")
            members += [f"unsigned : {chance.choice([0, 5])};"] * (chance.random() < 0.25)
        elif kind < 0.45 or kind > 0.95:
            length = chance.randint(1, 3)
            members.append(f"{type.name} {name}[{length}];")
            type = _Type("", None, tuple((f"[{index}]", type) for index in range(length)))
        else:
            members.append(f"{type.name} {name};")
        parts.append((f".{name}", type))
    is_union = chance.random() < 0.2
    name = f"{'union' if is_union else 'struct'} {draft.name('tag')}"
    draft.add(f"{name} {{ {' '.join(members)} }};")
    return _Type(name, None, tuple(parts[:1] if is_union else parts))


def _initialiser(draft: Draft, type: _Type) -> str:
    """It may stop short, and leave out the braces of a part that it gives whole."""
    chance = draft.chance
    if type.integer is not None:
        low, high = max(type.integer.low, -INT.high), min(type.integer.high, UNSIGNED.high)
        return str(chance.choice([low, high, chance.randint(low, high)]))
    if not type.parts:
        return str(chance.randint(-400, 400) / 4)
    items = []
    for _, part in type.parts[: chance.randint(1, 2 * len(type.parts))]:
        pieces = [each for _, each in part.scalars("")] if chance.random() < 0.3 else [part]
        items += [_initialiser(draft, piece) for piece in pieces]
    return "{" + ", ".join(items) + chance.choice(["}", "}", ",}"])


def _shown(draft: Draft, type: _Type, path: str) -> str:
    """Statements that mix in the scalars of an object, or some of them if there are many."""
    scalars = list(type.scalars(path))
    scalars = draft.chance.sample(scalars, min(len(scalars), _MOST_SCALARS))
    return " ".join(
        f"mix({name});" if each.integer else f"mix((long)({name} * 4));" for name, each in scalars
    )


def records(draft: Draft) -> list[str]:
    chance = draft.chance
    type = _record(draft, 6, [_record(draft, 3, [])])
    first, second, third = (_initialiser(draft, type) for _ in range(3))
    body = [
        f"static {type.name} kept[] = {{{first}, {second}}};",
        f"{type.name} local = {third}, *pointer = kept + 1;",
        f'char text[{chance.choice(["", "3", "6"])}] = "abc";',
    ]
    leaves = draft.variables(1, body)
    for path, each in [*type.scalars("local"), *type.scalars("(*pointer)")]:
        if each.integer is not None:
            integer = each.integer
            is_whole = integer.bits == INT.bits
            integer = (INT if integer.is_signed else UNSIGNED) if is_whole else integer
            leaves.append(variable(path.replace("(*pointer).", "pointer->"), integer))
    body += [assignment(chance, chance.choice(leaves), leaves) for _ in range(4)]
    body += [f"kept[{draft.unknown()} & 1] = local;", _shown(draft, type, "local")]
    body += [_shown(draft, type, "kept[1]"), "mix(sizeof kept + text[sizeof text - 1]);"]
    for path, each in list(type.scalars("local"))[-2:]:
        if each.integer is None or each.integer.name:
            body.append(f"mix((char *)&{path} - (char *)&local);")
    return body


def calls(draft: Draft) -> list[str]:
    """More arguments than there are registers, with values that must outlive the call."""
    chance = draft.chance
    aggregates = [_record(draft, 3, []) for _ in range(2)]
    body = [
        f"{type.name} r{number} = {_initialiser(draft, type)};"
        for number, type in enumerate(aggregates)
    ]
    leaves = draft.variables(3, body)

    def argument(type: _Type) -> str:
        if type.parts:
            return f"r{aggregates.index(type)}"
        value = expression(chance, leaves, 1)
        # The cast serves where there is no prototype.
        text = value.text if type.integer else f"({masked(value, 255).text}) / 4.0"
        return f"({type.name})({text})"

    for _ in range(chance.randint(1, 2)):
        count = chance.choice([2, 5, 9, 14])
        types = [
            chance.choice(aggregates) if chance.random() < 0.25 else _scalar(draft)
            for _ in range(count)
        ]
        name, result = _callee(draft, types)
        callee = chance.choice([name, name, f"(*({draft.unknown()} ? {name} : &{name}))"])
        call = f"{callee}({', '.join(argument(type) for type in types)})"
        body.append(f"{{ {result.name} got = {call}; {_shown(draft, result, 'got')} }}")
    return [*body, _shown(draft, aggregates[0], "r0"), *mixed(leaves)]


def _callee(draft: Draft, types: list[_Type]) -> tuple[str, _Type]:
    """Defines a function that gives back one of its parameters."""
    chance = draft.chance
    name, returned = draft.name("callee"), chance.randrange(len(types))
    parameters = [f"{type.name} p{number}" for number, type in enumerate(types)]
    names = ", ".join(f"p{number}" for number in range(len(types)))
    is_old_style = chance.random() < 0.25
    head = f"({names}) {'; '.join(parameters)};" if is_old_style else f"({', '.join(parameters)})"
    body = [_shown(draft, type, f"p{number}") for number, type in enumerate(types)]
    if chance.random() < 0.3:
        body.insert(0, "static int depth;")
        body.append(f"if (depth++ < 2) return {name}({names});")
    # The caller's copy must not change.
    changed = chance.randrange(len(types))
    body.append(f"{next(types[changed].scalars(f'p{changed}'))[0]} = 0;")
    storage = chance.choice(["static ", ""])
    draft.function(f"{storage}{types[returned].name} {name}{head}", [*body, f"return p{returned};"])
    return name, types[returned]
