"""Topics for the first roles: macros and conditionals, and odd spellings of tokens."""

from __future__ import annotations

from random import Random

from c89.core.conformance.generated.programs.draft import Draft
from c89.core.conformance.generated.programs.expressions import (
    UNSIGNED_LONG,
    expression,
    literal,
    variable,
)

# Each has definitions and a use. `@` stands for a fresh name, and `$` for a number.
_MACRO_IDIOMS = (
    ("#define @(a, b) a ## b", "@(1, $) + @(0x, $) + (2 @(<, <) 3)"),
    ("#define @(a) #a", r"""sizeof @( $  + "\n" /* c */ '\\' ) + @(a$)[1]"""),
    ("#define @_RAW(a) #a\n#define @(a) @_RAW(a)\n#define @_N $", "@(@_N)[0] + @_RAW(@_N)[0]"),
    ("static int @ = $;\n#define @ (@ + 1)", "@ * @"),
    ("static int @, @_B = $;\n#define @ (@_B + 1)\n#define @_B (@ * 2)", "@ - @_B"),
    ("static int @(int a) { return a + $; }\n#define @(a) (a) * 2", "(@)(3) + @ (@(4))"),
    ("#define @(f, a) f(a)\n#define @_F(a) (a + $)\n#define @_G @_F", "@(@_G, @_G\n(1))"),
    ("#define @ $\n#undef @\n#define @ (1 + 2)\n#define @  (1  +  2)", "@"),
    ("#define @\n#define @_F() -", "@ $ @_F()-@ 1"),
    ("#define @(a, b) ((a) - (b))", "@((1 ? $ : 2), sizeof(int (*)(int, int)))"),
    ("# /* a null directive */\n  #  define @(a) \\\n    (a + __LINE__)", "@($) + __STDC__"),
)
_CHARACTERS = r"a Z 0 \0 \n \t \a \? \\ \' \" \7 \101 \177 \x41 \x0007f \377".split()
_FLOATS = "1. .5 2.25 1e2 1E+2 25e-2 1.e1 .5E1 09.5 0.1".split()
_RUN_TOGETHER = (
    "a+++b",
    "a---b",
    "a- -b",
    "a+ +b",
    "a/ *&b",
    "a&&&b!=0",
    "a<<1>b",
    "a-->b",
    "0xe +a",
)


def macros(draft: Draft) -> list[str]:
    chance = draft.chance
    body = []
    for definitions, use in chance.sample(_MACRO_IDIOMS, 3):
        name, number = draft.name("M"), str(chance.randint(1, 99))
        draft.add(definitions.replace("@", name).replace("$", number))
        body.append(f"mix({use});".replace("@", name).replace("$", number))
    leaves = [variable(f"(unsigned long)({name})", UNSIGNED_LONG) for name in "ab"]
    names: list[str] = []
    for _ in range(2):
        name = draft.name("F")
        for directive in "#if", "#elif", "#else":
            test = "" if directive == "#else" else " " + _controlling(chance, names, 2)
            draft.add(directive + test, f"#define {name}(a, b) ({expression(chance, leaves).text})")
        draft.add("#endif")
        leaves.append(variable(f"(unsigned long){name}(b, a)", UNSIGNED_LONG))
        names.append(name)
        body.append(f"mix({name}({chance.randrange(99)}, {names[0]}({literal(chance).text}, 3)));")
    skipped = chance.choice(["#if 0", "#ifdef UNDEFINED", f"#ifndef {names[0]}"])
    body += [skipped, "#if 1 / 0", "#error skipped", "#endif", "not C at all", "#endif"]
    return body


def _controlling(chance: Random, macros: list[str], depth: int) -> str:
    """An expression for `#if`, too small to overflow."""
    if depth == 0:
        name = chance.choice(["UNDEFINED", *macros])
        number = chance.randrange(9)
        forms = [f"defined {name}", f"defined({name})", "UNDEFINED", "'a'", f"{number}u"]
        return chance.choice([*forms, str(number), f"-{number}", f"~{number}", f"!{number}"])
    left, right = (_controlling(chance, macros, chance.randrange(depth)) for _ in range(2))
    op = chance.choice("+ - * & | ^ < >= == != && || ?".split())
    return f"({left} ? {right} : 0)" if op == "?" else f"({left} {op} {right})"


def spellings(draft: Draft) -> list[str]:
    chance = draft.chance

    def string() -> str:
        # A long octal or hexadecimal escape would take in the next character.
        return " ".join(f'"{each}"' for each in chance.choices(_CHARACTERS, k=3))

    floating = chance.choice(_FLOATS) + chance.choice(["", "f", "F", "l", "L"])
    number = literal(chance).text
    uses = [
        f"'{chance.choice(_CHARACTERS)}' + L'{chance.choice(_CHARACTERS[:-1])}'",
        f"sizeof {string()} + {string()}[{chance.randrange(4)}]",
        'sizeof L"wide" L"r" + L"ab"[1] + sizeof "/* no comment */"',
        f"{floating} * 64 + sizeof {floating}",
        f"sizeof {number} ^ {number}",
        "a/**/+/* // * / ' */b",
        *chance.sample(_RUN_TOGETHER, 3),
    ]
    body = [f"int a = {chance.randint(5, 99)}, b = {chance.randrange(99)};"]
    for use in chance.sample(uses, 6):
        line = f"mix({use});"
        if chance.random() < 0.3:
            cut = chance.randrange(1, len(line))
            line = f"{line[:cut]}\\\n{line[cut:]}"
        body.append(line)
    # Other dialects have no trigraphs, and must give the same checksum.
    trigraphs = '??< if ((??-a ??\' a ??! 1) != -1 ??!??! "??/n??="??(1??) != 35) mix(1); ??>'
    return [*body, "#ifdef __STRICT_ANSI__", trigraphs, "#endif"] if chance.random() < 0.3 else body
