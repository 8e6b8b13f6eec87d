import pytest

from c89.contracts import type_rules as rules
from c89.contracts.types import (
    CHAR,
    CONST,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    LONG_DOUBLE,
    LONG_LONG,
    SIGNED_CHAR,
    UNSIGNED_CHAR,
    UNSIGNED_INT,
    VOID,
    VOLATILE,
    ArrayType,
    Field,
    FunctionType,
    IntegerType,
    Layout,
    PointerType,
    RecordType,
)

COMPLETE, INCOMPLETE = RecordType(0, False, "pair"), RecordType(1, True, "")
RECORDS = {0: Layout([Field("a", LONG, 0), Field("b", CHAR, 8)], 16, 8)}
CONST_INT = rules.with_qualifiers(INT, CONST)
OLD_STYLE = FunctionType(INT, [], False, False)


def prototype(*parameters, is_variadic=False):
    return FunctionType(INT, list(parameters), is_variadic, True)


def enumeration(number):
    return IntegerType("unsigned int", 4, False, 0, number)


@pytest.mark.parametrize(
    ("type", "size", "alignment"),
    [
        (LONG_DOUBLE, 16, 16),
        (PointerType(INCOMPLETE), 8, 8),
        (ArrayType(ArrayType(COMPLETE, 2), 3), 96, 8),
        (ArrayType(INT, None), None, 4),
        (INCOMPLETE, None, 1),
        (VOID, None, 1),
        (OLD_STYLE, None, 1),
    ],
)
def test_size_and_alignment(type, size, alignment):
    assert (rules.size_of(type, RECORDS), rules.alignment_of(type, RECORDS)) == (size, alignment)


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        (INT, IntegerType("int", 4, True), True),
        (INT, CONST_INT, False),
        (CHAR, SIGNED_CHAR, False),
        (LONG, LONG_LONG, False),
        (enumeration(0), UNSIGNED_INT, True),
        (enumeration(0), enumeration(1), False),
        (PointerType(INT), PointerType(CONST_INT), False),
        (PointerType(INT), PointerType(VOID), False),
        (ArrayType(INT, 2), ArrayType(INT, None), True),
        (ArrayType(INT, 2), ArrayType(INT, 3), False),
        (COMPLETE, RecordType(2, False, "pair"), False),
        (OLD_STYLE, prototype(INT, DOUBLE), True),
        (OLD_STYLE, prototype(CHAR), False),
        (OLD_STYLE, prototype(FLOAT), False),
        (OLD_STYLE, prototype(INT, is_variadic=True), False),
        (prototype(INT), prototype(INT, INT), False),
        (prototype(INT), prototype(INT, is_variadic=True), False),
    ],
)
def test_compatibility(left, right, expected):
    assert rules.compatible(left, right) == rules.compatible(right, left) == expected


def test_a_composite_says_all_that_either_type_says():
    left = prototype(PointerType(OLD_STYLE), PointerType(ArrayType(DOUBLE, 3)))
    right = prototype(PointerType(prototype(LONG)), PointerType(ArrayType(DOUBLE, None)))
    for one, other in [(left, right), (right, left)]:
        assert rules.spell(rules.composite(one, other)) == "int (int (*)(long), double (*)[3])"


def test_an_array_is_qualified_through_its_elements():
    array = rules.with_qualifiers(ArrayType(ArrayType(INT, 2), 3), VOLATILE)
    assert (array.qualifiers, rules.qualifiers_of(array)) == (0, VOLATILE)
    assert rules.spell(array) == "volatile int [3][2]"
    assert rules.spell(rules.unqualified(array)) == "int [3][2]"


def test_default_argument_promotions():
    given = [UNSIGNED_CHAR, FLOAT, CONST_INT, LONG_DOUBLE]
    promoted = [rules.spell(rules.argument_type(type)) for type in given]
    assert promoted == ["int", "double", "int", "long double"]


@pytest.mark.parametrize(
    ("value", "type", "wrapped"),
    [(128, CHAR, -128), (-1, UNSIGNED_CHAR, 255), (2**63, LONG, -(2**63)), (2**32 + 5, INT, 5)],
)
def test_wrapping(value, type, wrapped):
    assert rules.wrap_integer(value, type) == wrapped


@pytest.mark.parametrize(
    ("type", "spelling"),
    [
        (ArrayType(PointerType(CONST_INT, CONST), 2), "const int *const name[2]"),
        (PointerType(prototype()), "int (*name)(void)"),
        (prototype(INCOMPLETE, is_variadic=True), "int name(union <anonymous>, ...)"),
    ],
)
def test_spelling(type, spelling):
    assert rules.spell(type, "name") == spelling
