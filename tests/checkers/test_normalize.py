"""Wrong answers for the normalize checker. Most are the right AST of a slightly different text."""

from functools import partial

from c89.contracts import ast
from tests.support import Faults
from tests.syntax import Reading

faults = Faults("normalize")


def normalized(statement):
    return Reading(f"f() {{ {statement} }}").normalize()


def misread(written, understood):
    return normalized(written)[0], normalized(understood)[1]


def plant(rule, name, written, understood):
    faults.plant(rule, name, partial(misread, written, understood))


plant("nesting", "definition_dropped", "} g() {", "")
plant("nesting", "statement_dropped", "a; b;", "a;   ")
plant("nesting", "statement_added", "a;   ", "a; b;")
plant("nesting", "parentheses_ignored", "-(a + b);", "- a + b ;")
plant("nesting", "derivations_reversed", "int (*a)[1];", "int  *a [1];")
plant("nesting", "braces_flattened", "int a = {{1}};", "int a = { 1 };")
plant("nesting", "postfix_as_prefix", "a++;", "++a;")
plant("names", "variable", "a;", "b;")
plant("names", "member", "a.b;", "a.c;")
plant("names", "label", "goto a;", "goto b;")
plant("names", "tag", "struct a *p;", "struct b *p;")
plant("names", "condition_as_step", "for (;a;);", "for (;;a);")
plant("names", "offsetof_path", "__builtin_offsetof(int, a.b);", "__builtin_offsetof(int, a.c);")
plant("operators", "binary", "a + b;", "a - b;")
plant("operators", "arrow", "a->b;", "a. b;")
plant("operators", "qualifier", "int *const a;", "int *      a;")
plant("operators", "ellipsis", "int g(int, ...);", "int g(int     );")
plant("operators", "union", "union  a b;", "struct a b;")
plant("literals", "octal_as_decimal", "010;", "10;")
plant("literals", "base", "0x1;", "1;")
plant("literals", "integer_suffix", "1u;", "1;")
plant("literals", "floating_suffix", "1.0f;", "1.0;")
plant("literals", "escape", r"'\n';", "'n';")
plant("literals", "joined_before_decoding", r'"\x1" "2";', r'"\x12";')
plant("literals", "width", 'L"";', '"";')
plant("names", "designator", "T = (int){ .a = 1 };", "T = (int){ .b = 1 };")
plant("operators", "array_qualifier", "int a[const 1];", "int a[      1];")
plant("attributes", "dropped", "int a __attribute__((b));", "int a;")
plant("attributes", "renamed", "int a __attribute__((b));", "int a __attribute__((c));")
plant("literals", "argument", "int a __attribute__((b(1)));", "int a __attribute__((b(2)));")
plant("packing", "ignored", "\n#pragma pack(1)\nstruct {} a;", "\n#pragma pick(1)\nstruct {} a;")
plant("positions", "operator", "a + b;", "a+  b;")
plant("positions", "statement", "break;", " break;")


@faults.breaks("operators")
def storage_class_among_keywords():
    request, answer = normalized("static int a;")
    specifiers = answer.unit.items[0].body.items[0].specifiers
    specifiers.keywords.insert(0, specifiers.storage.pop())
    return request, answer


@faults.breaks("attributes")
def attribute_of_a_struct_left_among_specifiers():
    request, answer = normalized("struct { int a; } __attribute__((packed)) b;")
    specifiers = answer.unit.items[0].body.items[0].specifiers
    specifiers.attributes, specifiers.named[0].attributes = specifiers.named[0].attributes, ()
    return request, answer


@faults.breaks("nesting")
def origin_outside_offsetof():
    request, answer = normalized("a;")
    answer.unit.items[0].body.items[0].expression = ast.OffsetOrigin(6)
    return request, answer


test_fault_is_refused = faults.test()
