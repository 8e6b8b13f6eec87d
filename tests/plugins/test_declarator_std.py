"""`declarator_std`: specifiers, findings, and layouts as gcc makes them."""

import itertools
import random

import pytest

from c89.contracts import types
from c89.contracts.breach import Breach
from c89.contracts.checkers.declarator import check
from c89.contracts.declarator import (
    ArrayStep,
    DeclaratorAnswer,
    DeclaratorRequest,
    DeclaredMember,
    DeclaredType,
    FunctionStep,
    MemberList,
    PointerStep,
)
from c89.contracts.text.declarator import render
from c89.contracts.types import CHAR, INT, LONG, ArrayType, Field, Layout, RecordType
from tests.support import DEFAULT, TARGET, exchanges, new_host, require, run_ok

KEYWORDS = "void char short int long float double signed unsigned".split()
NAMED_TYPES = [value for value in vars(types).values() if isinstance(value, types.Type)]
INNER = RecordType(0, True, "")
RECORDS = {0: Layout([Field("inner", INT, 0)], 4, 4)}


def request_for(subject):
    return DeclaratorRequest(TARGET, DEFAULT, subject, RECORDS)


def declared(keywords, *steps, qualifiers=(), named=None):
    return DeclaredType(0, "x", keywords.split(), named, list(qualifiers), list(steps), False)


def struct(*members):
    return MemberList(0, False, [DeclaredMember(0, *member) for member in members])


def checker_accepts(request, type):
    size = getattr(type, "size", None)
    try:
        check(request, DeclaratorAnswer(type, None, size, size or 1))
    except Breach:
        return False
    return True


def test_plugin_and_checker_agree_on_every_set_of_keywords():
    host = new_host()
    valid_count = 0
    for length in range(5):
        for words in itertools.combinations_with_replacement(KEYWORDS, length):
            request = request_for(declared(" ".join(words)))
            type = host.call(request).type
            accepted = [each for each in NAMED_TYPES if checker_accepts(request, each)]
            assert accepted == ([] if type is None else [type]), words
            valid_count += type is not None
    # The 25 sets of 6.5.2, the empty one among them, and six for `long long`.
    assert valid_count == 31


@pytest.mark.parametrize(
    ("subject", "kind", "message"),
    [
        (declared("long long"), "extension", "does not support 'long long'"),
        (declared("long long long"), "error", "is too long"),
        (declared("long long double"), "error", "both 'long long' and 'double'"),
        (declared("short short"), "error", "duplicate 'short'"),
        (declared("unsigned float"), "error", "both 'unsigned' and 'float'"),
        (declared("int char"), "error", "two or more data types"),
        (declared("long", named=INT), "error", "two or more data types"),
        (declared("int", qualifiers=["const", "const"]), "extension", "duplicate 'const'"),
        (declared("int", ArrayStep(0)), "extension", "zero-size array 'x'"),
        (declared("int", ArrayStep(1 << 61)), "error", "size of array 'x' is too large"),
        (declared("int", ArrayStep(None), ArrayStep(1)), "error", "incomplete element type"),
        (declared("int", ArrayStep(1), FunctionStep([], False, True)), "error", "an array"),
        (struct(("a", CHAR, 1)), "extension", "type of bit-field 'a'"),
        (struct(("a", LONG, 65)), "error", "width of 'a' exceeds its type"),
        (struct(("", INT, 3)), "extension", "struct has no named members"),
        (struct(("", INNER, None)), "extension", "unnamed structs/unions"),
        (struct(("", INNER, None), ("inner", INT, None)), "error", "duplicate member 'inner'"),
        (struct(("a", ArrayType(INT, None), None)), "error", "flexible array member 'a'"),
        (struct(*[(name, ArrayType(CHAR, 1 << 62), None) for name in "ab"]), "error", "too large"),
    ],
)
def test_findings(subject, kind, message):
    host = new_host()
    answer = host.call(request_for(subject))
    assert host.diagnostics[-1].kind == kind
    assert message in host.diagnostics[-1].message
    assert (answer.type is None and answer.layout is None) == (kind == "error")


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        (
            declared("char", PointerStep(["const"]), ArrayStep(3)),
            "char *const x[3]: size 24, alignment 8\n",
        ),
        (declared("int", ArrayStep(None)), "int x[]: no size\n"),
        (declared("void", ArrayStep(1)), "error\n"),
        (
            struct(("a", CHAR, None), ("b", INT, 3)),
            "struct: size 4, alignment 4\n  +0 char a\n  +0.8:3 int b\n",
        ),
    ],
)
def test_text_form(subject, text):
    request = request_for(subject)
    assert render(request, new_host().call(request)) == text


WIDTHS = {"char": 8, "short": 16, "int": 32, "unsigned": 32, "long": 64}
PROBE = """
#include <stddef.h>
#include <stdio.h>
#include <string.h>
static void first_bit(unsigned char *bytes) {
    int bit = 0;
    while (!(bytes[bit / 8] >> bit % 8 & 1)) bit++;
    printf(" %d", bit);
}
#define RECORD(T) printf("\\n%zu %zu", sizeof(T), _Alignof(T));
#define MEMBER(T, m) printf(" %zu", 8 * offsetof(T, m));
#define BITS(T, m) { T v; memset(&v, 0, sizeof v); v.m = -1; first_bit((void *)&v); }
"""


def random_record(chance, name, earlier):
    """A definition, and the probes that print its layout."""
    members, probes = [], [f"RECORD({name})"]
    for index in range(chance.randint(1, 7)):
        type, bits = chance.choice(list(WIDTHS.items()))
        kind = chance.random()
        if kind < 0.45:
            members.append(f"{type} m{index} : {chance.randint(1, bits)};")
            probes.append(f"BITS({name}, m{index})")
        elif kind < 0.6:
            members.append(f"{type} : {chance.choice([0, chance.randint(1, bits)])};")
        else:
            type = chance.choice([type, type, "long double", *earlier[:2]])
            members.append(f"{type} m{index}{chance.choice(['', '', '[3]', '[0]'])};")
            probes.append(f"MEMBER({name}, m{index})")
    return f"{name} {{ {' '.join(members)} }};\n", " ".join(probes) + "\n"


def test_random_layouts_are_those_of_gcc(tmp_path):
    require("gcc")
    chance = random.Random(89)
    names = [f"{chance.choice(['struct', 'struct', 'union'])} s{index}" for index in range(150)]
    records = [random_record(chance, name, names[:index]) for index, name in enumerate(names)]
    definitions, probes = ("".join(texts) for texts in zip(*records))
    (tmp_path / "probe.c").write_text(f"{PROBE}{definitions}int main(void) {{ {probes} }}")
    run_ok("gcc", "-w", "probe.c", "-o", "probe", cwd=tmp_path)
    printed = run_ok(tmp_path / "probe").strip().splitlines()

    ((_, answer),) = exchanges(definitions, "symbols", "--check")
    ours = []
    for layout in answer.unit.records.values():
        named = [field for field in layout.fields if field.name]
        starts = [field.offset * 8 + (field.bits.offset if field.bits else 0) for field in named]
        ours.append([layout.size, layout.alignment, *starts])
    assert ours == [[int(word) for word in line.split()] for line in printed]
