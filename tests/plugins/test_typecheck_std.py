"""Types, trees and the weight of each finding. The expected types and values are gcc's."""

import re
import struct

import pytest

import c89
from c89.contracts import ast
from c89.contracts.text import typecheck as text
from c89.contracts.type_rules import spell
from c89.contracts.typecheck import TypecheckRequest
from c89.contracts.types import INT, ArrayType
from tests.support import DEFAULT, TARGET, exchanges, new_host

DECLARATIONS = """
struct s { int m, a[2]; unsigned u3 : 3, u32 : 32; union { char first; long second; } inner; };
struct s s, make(void), *sp; const struct s cs; struct nested { struct { const int m; } a[1]; } n;
struct opaque *op; enum e { A } e; char c, *text; unsigned u, *up; long l; float f; void *v;
int i, *p, a[3], (*pa)[3], (*open)[], old(), one(int), (*fp)(int); const int *cp; void act(void);
"""
EXTENDED = """
struct { unsigned long u20 : 20, u32 : 32, u40 : 40; long s50 : 50; } w; long long ll;
struct { int pad; const union { char tag; struct { int low, high; }; }; } anonymous;
"""


def last_exchange(source, *flags):
    return exchanges(source, "typecheck", "--check", *flags)[-1]


def typed(expression, *flags):
    source = f"{DECLARATIONS}{EXTENDED} void test(void) {{ {expression}; }}"
    return last_exchange(source, *flags)


def shown(exchange):
    """The text form, less its context and the ids of symbols."""
    return re.sub(r"#\d+", "", text.render(*exchange)).partition(": ")[2].rstrip("\n")


@pytest.mark.parametrize(
    ("literal", "type", "value"),
    [
        ("2147483647", "int", 2**31 - 1),
        ("2147483648", "long", 2**31),
        ("0x80000000", "unsigned int", 2**31),
        ("4294967296u", "unsigned long", 2**32),
        ("0x100000000", "long", 2**32),
        ("0x8000000000000000l", "unsigned long", 2**63),
        ("1ll", "long long", 1),
        ("0x8000000000000000ll", "unsigned long long", 2**63),
        (r"'\377'", "int", -1),
        (r"'\377a'", "int", 0xFF61),
        ("'abcde'", "int", 0x62636465),
        (r"L'\377'", "int", 255),
        (r"L'\xffffffff'", "int", -1),
        ("L'ab'", "int", 0x62),
        ('sizeof L"ab"', "unsigned long", 12),
        ("sizeof (0, a)", "unsigned long", 8),
        ("sizeof make().a", "unsigned long", 8),
        ("__builtin_offsetof(struct s, a[2 - 1])", "unsigned long", 8),
        ("__builtin_offsetof(struct s, inner.second)", "unsigned long", 24),
    ],
)
def test_integer_constants(literal, type, value):
    assert shown(typed(literal)) == f"{value}:<{type}>"


HALFWAY = "1.00000000000000011102230246251565404236316680908203125"


@pytest.mark.parametrize(
    "digits",
    [
        *["0.1", "1e23", ".5E+1", "5.", "4.9e-324", "2.4e-324", "1.7976931348623158e308", "1e309"],
        *["1e10000", "0e999999999", "2.2250738585072011e-308", HALFWAY],
        pytest.param(HALFWAY + "0" * 20000 + "1", id="far-tie-break"),
        pytest.param("0." + "0" * 9000 + "1e9001", id="far-point"),
        pytest.param("1e" + "9" * 9000, id="huge-exponent"),
        pytest.param("1e-" + "9" * 9000, id="tiny-exponent"),
    ],
)
def test_doubles_are_rounded_correctly(digits):
    _, answer = last_exchange(f"double d = {digits};")
    assert answer.initializer.values[0].value.bits.to_bytes(8) == struct.pack(">d", float(digits))


@pytest.mark.parametrize(
    ("literal", "bits"),
    [
        ("0.1L", 0x3FFB_CCCCCCCCCCCCCCCD),
        ("3.65e-4951L", 1),
        # By way of a double, this would round to 1.
        ("1.00000005960464477539062500000001f", 0x3F800001),
    ],
)
def test_other_formats_are_rounded_once(literal, bits):
    assert typed(literal)[1].expression.bits == bits


@pytest.mark.parametrize(
    ("expression", "type"),
    [
        ("c + c", "int"),
        ("i + u", "unsigned int"),
        ("u + l", "long"),
        ("ll + 1ul", "unsigned long long"),
        ("l + f", "float"),
        ("c << l", "int"),
        ("-e", "unsigned int"),
        ("+s.u3", "int"),
        ("+s.u32", "unsigned int"),
        ("+(unsigned) s.u3", "unsigned int"),
        ("+(s.u3 = 1)", "int"),
        ("+s.u3++", "int"),
        ("+(0, s.u3)", "int"),
        ("i ? s.u3 : s.u3", "int"),
        ("+w.u20", "int"),
        ("+w.u32", "unsigned int"),
        ("w.u40 + l", "long"),
        ("w.u40 + w.s50", "long"),
        ("&cs.m", "const int *"),
        ("cs.a", "const int *"),
        ("&anonymous.high", "const int *"),
        ("&a", "int (*)[3]"),
        ("**one", "int (*)(int)"),
        ("p - cp", "long"),
        ("i ? cp : v", "const void *"),
        ("i ? open : pa", "int (*)[3]"),
        ("i ? p : (void *) (2 - 2)", "int *"),
        ("i ? p : (void *) (0, 0)", "void *"),
        ("i ? p : (void *) (void *) 0", "void *"),
        ("i ? p : text", "void *"),
        ("i ? act() : 1", "void"),
    ],
)
def test_types(expression, type):
    assert spell(typed(expression)[1].expression.type) == type


@pytest.mark.parametrize(
    ("expression", "tree"),
    [
        (
            "1[p]",
            "(load <int> (dereference <int> (pointer-add *4 <int *> (load <int *> p) 1:<long>)))",
        ),
        ("pa--", "(post += *-12 <int (*)[3]> pa 1:<long>)"),
        ("c *= 2.5f", "(*= in <float> <char> c 2.5:<float>)"),
        ("c >>= 1l", "(>>= in <int> <char> c 1:<long>)"),
        ("s.u3 /= 2", "(/= in <int> <unsigned int> (member +12.0:3 <unsigned int> s) 2:<int>)"),
        ("anonymous.high", "(load <int> (member +8 <const int> anonymous))"),
        ("one(1l)", "(call <int> (address-of <int (*)(int)> one) 1:<int>)"),
        ("old(1.f)", "(call <int> (address-of <int (*)()> old) (convert <double> 1.0:<float>))"),
        (
            "~w.u40",
            "(& <unsigned long> (~ <unsigned long> (load <unsigned long>"
            " (member +8.0:40 <unsigned long> w))) 1099511627775:<unsigned long>)",
        ),
        (
            "l += p",
            "(assign <long> l (convert <long>"
            " (pointer-add *4 <int *> (load <int *> p) (load <long> l))))",
        ),
    ],
)
def test_trees(expression, tree):
    assert shown(typed(expression)) == tree


@pytest.mark.parametrize(
    ("declaration", "parts"),
    [
        ("int x = {1};", "{<int> +0 = 1:<int>}"),
        ("int x[][2] = {1, 2, 3};", "{<int [2][2]> +0 = 1:<int>, +4 = 2:<int>, +8 = 3:<int>}"),
        ("int x[2][2] = {{1}, 2};", "{<int [2][2]> +0 = 1:<int>, +8 = 2:<int>}"),
        ("int x[1] = {1, {2}};", "{<int [1]> +0 = 1:<int>}"),
        ("char x[] = {[999999999] = 1};", "{<char [1000000000]> +999999999 = 1:<char>}"),
        ("int x[] = {[1] = 1, [0] = 2, 3};", "{<int [2]> +0 = 2:<int>, +4 = 3:<int>}"),
        (
            "struct t { char n; int a[]; } x = {.a[1] = 2};",
            "{<struct t> and 8 bytes +8 = 2:<int>}",
        ),
        ('char x[] = {"a"};', r'{<char [2]> +0 = "a\000"}'),
        ('char x[][2] = {"ab", {"c"}};', r'{<char [2][2]> +0 = "ab", +2 = "c\000"}'),
        ('int x[1] = L"a";', r'{<int [1]> +0 = "a\000\000\000"}'),
        ('char *x[] = {"a"};', r'{<char *[1]> +0 = (address-of <char *> "a\000")}'),
        (
            'struct t { char a[4]; } x[] = {"a", 1};',
            r'{<struct t [2]> +0 = "a\000", +4 = 1:<char>}',
        ),
        (
            "union t { int : 3; char c; long l; } x[] = {1, 2};",
            "{<union t [2]> +0 = 1:<char>, +8 = 2:<char>}",
        ),
        (
            "struct t { int a : 2, : 3, b : 4; } x = {1, 2};",
            "{<struct t> +0.0:2 = 1:<int>, +0.5:4 = 2:<int>}",
        ),
        (
            "struct t { int a; } y; void f(void) { struct t x[] = {y, 2}; }",
            "{<struct t [2]> +0 = (load <struct t> y), +4 = 2:<int>}",
        ),
        (
            "char x[1000000][1000000] = {{0}, 1};",
            "{<char [1000000][1000000]> +0 = 0:<char>, +1000000 = 1:<char>}",
        ),
    ],
)
def test_initializers(declaration, parts):
    assert shown(last_exchange(declaration)) == parts


def test_a_long_list_completes_its_array():
    items = [ast.IntegerLiteral(0, number, True, False, 0) for number in range(20000)]
    subject = ast.InitializerList(0, items)
    request = TypecheckRequest(
        TARGET, DEFAULT, subject, "initializer", ArrayType(INT, None), {}, {}
    )
    initializer = new_host().call(request).initializer
    assert initializer.type.length == 20000
    assert [(part.offset, part.value.value) for part in initializer.values] == [
        (4 * number, number) for number in range(20000)
    ]


def findings(body, folder, **options):
    path = folder / "input.c"
    path.write_text(f"{DECLARATIONS} void test(void) {{ {body}; }}\n")
    try:
        messages = c89.build(
            [path], None, c89.Options(emit="symbols", check=True, **options)
        ).messages
    except c89.CompileError as error:
        messages = error.messages
    return [(message.severity, message.code) for message in messages]


# The severity of each kind in the default dialect, and in the strict one.
SEVERITIES = {
    "error": ("error", "error"),
    "constraint": ("warning", "error"),
    "extension": (None, "error"),
    "warning": ("warning", "warning"),
    "valid": (None, None),
}


@pytest.mark.parametrize(
    ("body", "kind", "code"),
    [
        ("1e10000", "warning", "overflow"),
        ("1e-50f", "warning", "overflow"),
        ("'ab'", "warning", "multichar"),
        ("(s + 1) * 2 + s", "error", "invalid-operands"),
        ("i = act()", "error", "void-value"),
        ("n = n", "error", "invalid-assignment-target"),
        ("cs.a[0]++", "error", "invalid-postfix-operand"),
        ("make().m = 1", "error", "invalid-assignment-target"),
        ("&s.u3", "error", "address-of-bit-field"),
        ("register struct s r; &r.m", "error", "address-of-register"),
        ("op + 1", "error", "unsized-addition"),
        ("one()", "error", "too-few-arguments"),
        ("one(1, 2)", "error", "too-many-arguments"),
        ("p = f", "error", "incompatible-types"),
        ("a[i++] += p", "error", "invalid-operands"),
        ("__builtin_va_arg(p, int)", "error", "va-list-required"),
        ("__builtin_offsetof(struct s, u3)", "error", "address-of-bit-field"),
        ('long x[] = "a"', "error", "invalid-initializer"),
        ("p = text", "constraint", "incompatible-pointer-types"),
        ("p = 1", "constraint", "int-conversion"),
        ("p = (0, 0)", "constraint", "int-conversion"),
        ("one(p)", "constraint", "int-conversion"),
        ("v = cp", "constraint", "discarded-qualifiers"),
        ("p < v", "constraint", "ordered-distinct-comparison"),
        ("p == 1", "constraint", "pointer-integer-comparison"),
        ("i ? p : 1", "constraint", "conditional-pointer-mismatch"),
        ("int x[1] = {1, 2, 3}", "constraint", "excess-initializer"),
        ('char x[1] = "ab"', "constraint", "string-too-long"),
        ("p = up", "extension", "pointer-sign"),
        ("v++", "extension", "unsized-update"),
        ("open - pa", "extension", "unsized-subtraction"),
        ("v = fp", "extension", "function-and-object-pointer"),
        ("(void *) one", "extension", "function-and-object-pointer"),
        ("p > 0", "extension", "ordered-null-comparison"),
        ("sizeof one", "extension", "sizeof-non-object"),
        ("i ? act() : 1", "extension", "one-void-arm"),
        ("make().a[0]", "extension", "non-lvalue-array"),
        ("(struct s) s", "extension", "non-scalar-cast"),
        ("p = '\\0', p = (int) 0.5, fp = (void *) (1 - 1), fp == (void *) 0", "valid", ""),
        ("cp = p, p = v, pa = open, fp = old, i = f", "valid", ""),
        ('"abc" + 2, &"abc", &*open, i, make().a', "valid", ""),
        ('char x[2] = "ab"', "valid", ""),
    ],
)
def test_one_fault_gives_one_message_of_its_kind(body, kind, code, tmp_path):
    by_default, strictly = ([(severity, code)] if severity else [] for severity in SEVERITIES[kind])
    assert findings(body, tmp_path) == by_default
    assert findings(body, tmp_path, standard="c89", pedantic_errors=True) == strictly


def test_only_c90_lists_unsigned_long_for_a_decimal_constant(tmp_path):
    huge = "9223372036854775808"
    assert shown(typed(huge, "-std=c89")) == f"{huge}:<unsigned long>"
    for standard, severity in [("c89", "warning"), ("default", "error")]:
        found = findings(huge, tmp_path, standard=standard, pedantic_errors=True)
        assert found == [(severity, "unsigned-decimal")]


def test_consteval_is_asked_only_about_doubtful_null_pointers():
    source = "void f(int *p, int i) { p = 0; p = (void *) 0; p = i; p = 1 - 1; }"
    ((request, _),) = exchanges(source, "consteval")
    assert request.expression.operator == "-"


def test_a_signed_target_is_masked_before_an_unsigned_bit_field_divides_it():
    dividend = typed("i /= w.u40")[1].expression.value.operand.left.left
    assert (dividend.operator, dividend.right.value) == ("&", 2**40 - 1)


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        ("old(s.x, 1, *i) + s", "no-such-member pointer-required"),
        ("s.x * (i + s.y)", "no-such-member no-such-member"),
        ("int two(int, int); two(s, s)", "incompatible-types incompatible-types"),
        ("int x[3] = {s, 2, *i}", "incompatible-types pointer-required"),
        # Nothing says where the items after a bad designator go, so none is in excess.
        ("int x[1] = {[1] = 1, 2, 3, [-1] = 4}", "designator-out-of-bounds " * 2),
        ("struct s x[] = {s, [0].m = 1}", "unsupported-partial-override"),
    ],
)
def test_each_fault_of_an_expression_gives_one_error(body, codes, tmp_path):
    assert findings(body, tmp_path) == [("error", code) for code in codes.split()]


def test_restrict_is_a_qualifier_like_the_others(tmp_path):
    body = "int *restrict r = p, **plain = &r; r = p; v = i ? (void *) p : &r"
    assert findings(body, tmp_path) == [("warning", "discarded-qualifiers")]
