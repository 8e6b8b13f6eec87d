"""Topics for the parser and the symbol table: declarators, scopes and constant expressions."""

from __future__ import annotations

from c89.core.conformance.generated.programs.draft import Draft
from c89.core.conformance.generated.programs.expressions import (
    INT,
    INTEGER_TYPES,
    UNSIGNED_LONG,
    Expression,
    cast,
    expression,
    masked,
    variable,
)

_SPECIFIERS = (
    "char",
    "char unsigned",
    "int short signed",
    "const int",
    "long volatile unsigned",
    "int long",
    "float",
    "double long",
)

# Each has lines at file scope and a block. `@` is a typedef name, and `$` a number.
_SCOPE_IDIOMS = (
    ("", "{ int @ = $; mix(@ * 2); } { @ *p = 0; mix(sizeof *p); }"),
    ("", "{ @ @ = $; mix(sizeof(@) + (@) - 1); } mix((@) - 1);"),
    ("", "{ typedef char @[$]; mix(sizeof(@)); } mix(sizeof(@));"),
    ("", "{ enum { @ = $, next }; mix(@ + next); }"),
    ("", "{ unsigned @; @ = $; mix(@); } { const @ (a) = $; mix(a); }"),
    ("", "{ struct @ { @ @; } s; s.@ = $; goto @; @: mix(s.@ + sizeof(struct @)); }"),
    ("static long f@(long @) { return @ * $; }", "mix(f@((@)3));"),
    ("static int g@(int (@));\nstatic int g@(int (*f)(@)) { return !f; }", "mix(g@(0));"),
    ("struct s@ { char a[$]; };", "{ struct s@; struct s@ { @ b; } v; mix(sizeof v); }"),
    ("extern int e@[];\nint e@[$];\nint e@[];", "{ int e@ = 1; { extern int e@[$]; mix(*e@); } }"),
    ("static n@() { static count = $; return count++; }", "n@(); mix(n@());"),
    ("typedef @ t@(@);\nstatic t@ h@;\nstatic @ h@(@ a) { return a / 2; }", "mix((**h@)($));"),
)


def declarators(draft: Draft) -> list[str]:
    """Derives a type step by step, with an object or function that leads back to a number."""
    chance = draft.chance
    specifiers = chance.choice(_SPECIFIERS)
    declarator, access, initial, kind = "@", "@", str(chance.randint(1, 99)), "scalar"
    name = ""

    def declared(name: str) -> str:
        return f"{specifiers} {declarator.replace('@', name)}".strip()

    for _ in range(chance.randint(2, 6)):
        steps = {"scalar": "*[(", "[": "**[", "(": "*"}[kind]
        step = chance.choice(steps)
        if step == "*":
            if kind != "(":
                name = draft.name("object")
                draft.add(f"static {declared(name)} = {initial};")
            pointer = chance.choice(["*@", "*@", "*const @"])
            declarator = declarator.replace("@", pointer if kind == "scalar" else f"({pointer})")
            access, initial = access.replace("@", "(*@)"), f"&{name}"
        elif step == "[":
            length = chance.randint(1, 3)
            declarator = declarator.replace("@", f"@[{length}]")
            access = access.replace("@", f"@[{chance.randrange(length)}]")
            initial = "{" + ", ".join([initial] * length) + "}"
        else:
            name = draft.name("function")
            draft.add(f"static {declared(f'{name}(int a)')} {{ mix(a); return {initial}; }}")
            declarator = declarator.replace("@", chance.choice(["@(int)", "@(int named)", "@()"]))
            access = access.replace("@", f"@({chance.randrange(99)})")
        kind = "scalar" if step == "*" else step
        if chance.random() < 0.2:
            alias = draft.name("Type")
            draft.add(f"typedef {declared(alias)};")
            specifiers, declarator = alias, "@"
    if kind == "(":
        return [f"mix({access.replace('@', name)});"]
    return [
        f"{declared('it')} = {initial};",
        f"mix({access.replace('@', 'it')});",
        f"mix(sizeof({declared('')}));",
    ]


def scopes(draft: Draft) -> list[str]:
    chance = draft.chance
    name = draft.name("T")
    draft.add(f"typedef {chance.choice(INTEGER_TYPES).name} {name};")
    body = []
    for idiom in chance.sample(_SCOPE_IDIOMS, 4):
        number = str(chance.randint(1, 99))
        outside, inside = (part.replace("@", name).replace("$", number) for part in idiom)
        draft.add(*outside.splitlines())
        body.append(inside)
    return body


def constants(draft: Draft) -> list[str]:
    """Every place that needs a constant expression, and constant addresses."""
    chance = draft.chance
    leaves: list[Expression] = [
        variable(f"sizeof({chance.choice(_SPECIFIERS)})", UNSIGNED_LONG),
        variable("'c'", INTEGER_TYPES[0]),
        variable(f"(int){chance.randrange(99)}.75", INTEGER_TYPES[0]),
    ]

    def bounded(mask: int) -> str:
        return f"({masked(expression(chance, leaves), mask).text})"

    first, second, third = (draft.name("E") for _ in range(3))
    value = cast(INT, expression(chance, leaves, 3)).text
    draft.add(f"enum {{ {first} = {bounded(255)}, {second}, {third} = {value} }};")
    leaves += [variable(name, INT) for name in (second, third)]
    array = draft.name("table")
    draft.add(f"static short {array}[{bounded(7)} + 8] = {{1, 2, 3, 4, 5, 6, 7, 8}};")
    return [
        f"static long folded = {expression(chance, leaves, 3).text};",
        f"static double mixed = {bounded(255)} / 8.0 + (float){bounded(65535)};",
        f"static short *inside = &{array}[{bounded(3)} + 2] - 1;",
        f'static const char *tail = "constant" + {bounded(7)};',
        f"struct {{ unsigned field : {bounded(15)} + 1; }} bits = {{0}};",
        "mix(folded); mix(mixed * 8); mix(*inside + *tail); mix(--bits.field);",
        f"mix(sizeof {array} + sizeof({expression(chance, leaves).text}));",
        f"switch ({draft.unknown()} & 1) {{ case {bounded(1)}: mix({second}); }}",
    ]
