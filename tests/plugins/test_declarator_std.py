"""`declarator_std`: specifiers, findings, and layouts as gcc makes them."""

import itertools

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
from c89.contracts.type_rules import with_alignment
from c89.contracts.types import BOOL, CHAR, INT, LONG, ArrayType, Field, Layout, RecordType
from tests.support import DEFAULT, TARGET, new_host

KEYWORDS = "void _Bool char short int long float double signed unsigned".split()
NAMED_TYPES = [value for value in vars(types).values() if isinstance(value, types.Type)]
INNER = RecordType(0, True, "")
FLEXIBLE = ArrayType(INT, None)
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
    # The 25 sets of 6.5.2, the empty one among them, six for `long long`, and `_Bool`.
    assert valid_count == 32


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
        (struct(("a", FLEXIBLE, None)), "error", "in a struct with no named members"),
        (struct(("", INT, 3), ("a", FLEXIBLE, None)), "error", "with no named members"),
        (struct(("a", FLEXIBLE, None), ("b", INT, None)), "error", "not at end of struct"),
        (struct(("a", INT, None), ("b", FLEXIBLE, None)), "extension", "flexible array members"),
        (struct(("a", BOOL, 2)), "error", "width of 'a' exceeds its type"),
        (declared("unsigned _Bool"), "error", "both 'unsigned' and '_Bool'"),
        (declared("int", qualifiers=["restrict"]), "error", "invalid use of 'restrict'"),
        (declared("int", ArrayStep(1, ("const",))), "error", "in non-parameter array"),
        (declared("", ArrayStep(1), named=with_alignment(INT, 8)), "error", "alignment of array"),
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
        (
            struct(("a", CHAR, 5, True), ("b", INT, 4, True), ("c", INT, None, True, 2)),
            "struct: size 6, alignment 2\n  +0.0:5 char a\n"
            "  +0.5:4/2 int b, aligned to 1\n  +2 int c, aligned to 2\n",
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
