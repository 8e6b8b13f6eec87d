"""What `irgen_std` emits, where running the program cannot show it."""

import itertools
import re

import pytest

from c89.contracts.ir import ANY_ALIAS, tags_conflict, unpack_location
from c89.contracts.text.ir import render_function, render_module
from c89.contracts.text.ir_parser import parse_module
from tests.support import exchanges


def lower(source, level=0):
    [(_, answer)] = exchanges(source, "irgen", f"-O{level}", "--check", "-w")
    return answer.module


def code(source, level=0):
    """The lines of the last function's blocks."""
    lines = [
        line.strip() for line in render_function(lower(source, level).functions[-1]).split("\n")
    ]
    return lines[lines.index("b0:") : -2]


def instructions(module, op):
    blocks = module.functions[-1].blocks
    return [step for block in blocks for step in block.instructions if step.op == op]


@pytest.mark.parametrize(
    "statement",
    [
        'if (0) missing("text");',
        "do {} while (0);",
        "while (0) missing();",
        "if (sizeof(long) == 4 || 1.0 > 2) missing();",
        "0 && missing();",
        "switch (2) { case 1: missing(); case 2: ; }",
        "goto end; missing(); end: ;",
        "(void)global;",
    ],
)
def test_constant_control_flow_leaves_nothing(statement):
    module = lower(f"extern int global; void f(void) {{ {statement} }}", 1)
    assert render_module(module) == "ir 1\n\nfunction @f() {\nb0:\n  return\n}\n"


def test_constants_and_addresses_fold():
    source = "struct { int a; long b[4]; } s[3]; void f(void) { s[1].b[2] = (char)300 + -2.5; }"
    assert code(source) == ["b0:", "store i64 @s+64, 41", "return"]


def test_division_by_zero_is_left_for_run_time():
    assert code("int f(void) { return 1 / 0; }")[1] == "%0:i32 = sdiv 1, 0"


def test_conditions_are_jumps_without_forwarding_blocks():
    source = "int a, b; void f(void) { for (;;) { if (!(a && b)) break; else continue; } a = 0; }"
    assert code(source, 1) == [
        "b0:",
        "jump b1",
        "b1:",
        "%0:i32 = load i32 @a",
        "branch %0, b2, b3",
        "b2:",
        "%1:i32 = load i32 @b",
        "branch %1, b1, b3",
        "b3:",
        "store i32 @a, 0",
        "return",
    ]


def test_a_cycle_of_empty_jumps_stays_a_loop():
    assert code("void f(void) { a: goto b; b: goto a; }", 1) == ["b0:", "jump b1", "b1:", "jump b1"]


@pytest.mark.parametrize(("level", "tests"), [(0, 1), (1, 2)])
def test_loops_are_rotated_when_optimising(level, tests):
    module = lower("void f(void) { while (more()) continue; }", level)
    assert len(instructions(module, "call")) == tests


@pytest.mark.parametrize(
    ("expression", "promises"),
    [
        ("i + i", True),
        ("-l", True),
        ("i++", True),
        ("c + c", True),
        ("u + u", False),
        ("c++", False),
        ("i += l", False),
        ("s.bits++", False),
        ("i << i", False),
    ],
)
def test_no_wrap_is_what_the_source_promises(expression, promises):
    declarations = "char c; int i; unsigned u; long l; struct { int bits : 3; } s;"
    lines = code(f"{declarations} long f(void) {{ return {expression}; }}")
    assert any("no_wrap" in line for line in lines) == promises


def alias_tags(targets, level=2):
    declarations = """
        int i; unsigned u; long l; float real; char c; int *p; void (*q)(void);
        struct { int whole; int bits : 3; int row[2]; char letter; } s;
        union { int whole; int row[2]; struct { int inner; } s; } *both;
    """
    stores = "".join(f"{target} = 0;" for target in targets)
    module = lower(f"{declarations} void f(void) {{ {stores} }}", level)
    return [store.access.alias_tag for store in instructions(module, "store")]


def test_alias_tags_follow_the_classes_of_types():
    assert len(set(alias_tags(["i", "u", "*p"]))) == 1
    assert len(set(alias_tags(["p", "q"]))) == 1
    assert len({ANY_ALIAS, *alias_tags(["i", "l", "real", "p"])}) == 5


def test_members_are_apart_from_each_other_only():
    whole, second, letter, plain = alias_tags(["s.whole", "s.row[i]", "s.letter", "*p"])
    for one, other in itertools.combinations([whole, second, letter], 2):
        assert not tags_conflict(one, other)
    assert all(tags_conflict(member, plain) for member in (whole, second, letter))


LIBRARY = """
    void *memcpy(void *, const void *, unsigned long); double fabs(double); void exit(int);
    unsigned long strlen(const char *); void after(void);
"""


@pytest.mark.parametrize(
    ("body", "calls"),
    [
        ('memcpy(p, "text", 4); *p = fabs(*p) + strlen("text");', []),
        ("memcpy(p, p + 5000, 1000);", ["writes"]),
        ("*p = strlen(p);", ["reads"]),
        ("exit(1); after();", ["writes"]),
        ("fail(); after();", ["writes"]),
    ],
)
def test_known_calls_shrink(body, calls):
    source = f"{LIBRARY} static void fail(void) {{ exit(2); }} void f(char *p) {{ {body} }}"
    assert [call.signature.effect for call in instructions(lower(source, 2), "call")] == calls


@pytest.mark.parametrize(
    ("declaration", "flags"),
    [
        ("int abs(int);", ["-fno-builtin"]),
        ("int abs(int);", ["-ffreestanding"]),
        ("long abs(long);", []),
        ("int abs(int x) { return x; }", []),
    ],
)
def test_a_name_need_not_be_the_librarys(declaration, flags):
    source = f"{declaration} long f(int x) {{ return abs(x); }}"
    [(_, answer)] = exchanges(source, "irgen", "-O2", "-w", *flags)
    assert len(instructions(answer.module, "call")) == 1


@pytest.mark.parametrize("name", ["tolower", "toupper"])
@pytest.mark.parametrize(("header", "effect"), [("#include <ctype.h>", "pure"), ("", "writes")])
def test_case_comes_from_the_table_only_with_the_header(name, header, effect):
    source = f"{header}\nint ({name})(int); int f(int x) {{ return ({name})(x); }}"
    assert [call.signature.effect for call in instructions(lower(source, 2), "call")] == [effect]


def test_what_may_be_punned_has_no_alias_tag():
    punned = ["c", "s.bits", "both->whole", "both->row[i]", "both->s.inner", "*(int *)&real"]
    assert set(alias_tags(punned)) == {ANY_ALIAS}
    assert alias_tags(["i"], level=1) == [ANY_ALIAS]


def test_volatile_objects_are_read_even_if_unused():
    source = "volatile int v; struct { volatile int m; } a, b; void f(void) { v; a = b; }"
    assert code(source)[1:3] == [
        "%0:i32 = load i32 @v volatile",
        "copy_memory $0, @b size 4 align 4 volatile",
    ]


def test_lifetimes_mark_only_blocks_that_no_jump_enters():
    source = """void f(int n) {
        int outer[2];
        { int marked[2], unset, set = 1; switch (n) { case 1: n = 2; } }
        switch (n) { int bypassed[2]; case 1: { int in_case[2]; } }
        goto inside;
        { int entered[2]; inside: ; }
    }"""
    module = lower(source, level=1)
    function = module.functions[0]
    for op in ("lifetime_start", "lifetime_end"):
        slots = [function.constants[step.arguments[0]].number for step in instructions(module, op)]
        names = [function.stack_objects[slot].name for slot in slots]
        assert names == ["marked", "in_case"]
    assert instructions(lower(source), "lifetime_start") == []


@pytest.mark.parametrize(("other", "copies"), [("change()", 1), ("1", 0)])
def test_a_struct_argument_is_copied_only_if_it_could_change(other, copies):
    module = lower(f"struct {{ int a; }} s; void f(void) {{ take({other}, s); }}")
    assert len(instructions(module, "copy_memory")) == copies


def test_calls_count_their_fixed_arguments():
    source = "int old(), some(int, ...), all(int); void f(void) { old(1, 2); some(1, 2); all(1); }"
    calls = instructions(lower(source), "call")
    assert [call.signature.fixed_count for call in calls] == [2, 1, None]


def test_falling_off_the_end_returns_undefined():
    assert code("double f(void) {}") == ["b0:", "return undefined"]


def test_an_initialiser_clears_only_what_it_leaves_out():
    assert "zero_memory" not in "".join(code("void f(int n) { int a[2] = { n, 2 }; }"))
    assert code("void f(void) { long a[100] = { 1 }; }")[1:3] == [
        "%0:ptr = offset $0, 8",
        "zero_memory %0 size 792 align 8",
    ]


def test_many_constants_are_copied_from_read_only_data():
    module = lower("void f(void) { char a[12] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }; }")
    [template] = module.data
    assert (template.is_read_only, template.pieces[0].data) == (True, bytes(range(1, 13)))
    assert instructions(module, "store") == []


def test_static_data():
    source = """
        char huge[1 << 30] = { 0 };
        const int fixed = 1;
        const volatile int port = 1;
        char *one = "text", *other = "text";
        void f(void) { static int count; { static int count; } }
    """
    data = {data.name: data for data in lower(source).data}
    assert (data["huge"].pieces, data["huge"].alignment) == ([], 16)
    assert (data["fixed"].is_read_only, data["port"].is_read_only) == (True, False)
    assert data["one"].pieces[0].symbol == data["other"].pieces[0].symbol
    assert [name for name in data if name.startswith("count")] == ["count.0", "count.1"]


@pytest.mark.parametrize(("level", "names"), [(0, "dead table lonely kept f"), (1, "table kept f")])
def test_unused_internal_definitions_go_when_optimising(level, names):
    source = """
        static int dead;
        static int lonely(void) { return lonely() + dead; }
        static int kept(void) { return 1; }
        static int (*table[])(void) = { kept };
        int f(void) { return table[0](); }
    """
    text = render_module(lower(source, level))
    assert set(re.findall(r"^(?:data|function) @(\w+)", text, re.MULTILINE)) == set(names.split())


def test_unused_functions_of_system_headers_always_go():
    module = lower("#include <byteswap.h>\nint f(int n) { return bswap_16(n); }")
    assert [function.name for function in module.functions] == ["__bswap_16", "f"]


def test_locations_follow_line_directives_and_survive_as_text():
    module = lower('void f(void) {\n#line 70 "other.c"\n  call();\n}')
    module = parse_module(render_module(module, locations=True))
    file, line, _ = unpack_location(instructions(module, "call")[0].location)
    assert (module.files[file], line) == ("other.c", 70)


def test_inline_is_a_hint_that_survives_the_text_form():
    module = lower("inline int f(void) { return 1; } int g(void) { return f(); }")
    functions = parse_module(render_module(module)).functions
    assert [(one.name, one.linkage, one.inlining) for one in functions] == [
        ("f.inline", "internal", "hint"),
        ("g", "external", "auto"),
    ]


PACKED = """
struct inner { long n; };
struct __attribute__((packed)) s { char pad; int m, items[4]; struct inner inner; } *p;
struct { short pad; int m __attribute__((packed)); long whole; } mixed;
typedef long __attribute__((aligned(2))) loose; loose *q; void take(struct inner);
"""


@pytest.mark.parametrize(
    ("statement", "op", "alignment"),
    [
        ("p->m = 1", "store", 1),
        ("p->items[i] = 1", "store", 1),
        ("*(p->items + 1) = 1", "store", 1),
        ("p->inner.n++", "store", 1),
        ("mixed.m = 1", "store", 2),
        ("mixed.whole = 1", "store", 8),
        ("q[i] = 1", "store", 2),
        ("struct s local = {.m = i}", "store", 1),
        ("p->inner = (struct inner){0}", "copy_memory", 1),
        ("take(p->inner)", "copy_memory", 1),
    ],
)
def test_an_access_promises_only_the_alignment_that_it_has(statement, op, alignment):
    module = lower(f"{PACKED} void f(int i) {{ {statement}; }}")
    assert instructions(module, op)[-1].access.alignment == alignment


def test_a_scalar_that_is_unaligned_in_the_whole_puts_an_aggregate_in_memory():
    source = """
    struct __attribute__((packed)) odd { char pad; short m; };
    struct even { char pad; struct odd odd; };
    struct __attribute__((packed)) bits { char pad; int m : 20; };
    void f(struct odd a, struct even b, struct bits c) {}
    """
    parameters = lower(source).functions[0].signature.parameters
    assert [passed.aggregate.in_memory for passed in parameters] == [True, False, False]


def test_only_tentative_external_definitions_are_common():
    source = "int tentative; const int fixed; int given = 0; static int own;"
    [(_, answer)] = exchanges(source, "irgen", "-fcommon", "--check")
    assert [data.name for data in answer.module.data if data.is_common] == ["tentative", "fixed"]


def test_constants_after_a_computed_item_are_still_copied():
    items = ", ".join(str(number) for number in range(-20, 20))
    module = lower(f"void f(int i) {{ int a[] = {{i, {items}, i}}; }}")
    assert len(instructions(module, "copy_memory")) == 1
    assert len(instructions(module, "store")) == 3


def test_nested_loop_conditions_with_statements_are_lowered_once():
    condition = "g()"
    for _ in range(12):
        condition = f"({{ while ({condition}) {{}} i; }})"
    assert len(instructions(lower(f"int g(), i; void f() {{ {condition}; }}", 1), "call")) == 2


def test_lines_follow_the_order_in_which_a_reader_expects_them():
    source = """void f(int a, int b) {
        do
            g(a,
              b);
        while (a &&
               b);
        for (;;)
            break;
    }"""
    steps = [
        step
        for block in lower(source).functions[0].blocks
        for step in [*block.instructions, block.terminator]
    ]
    lines = [unpack_location(step.location)[1] for step in steps if step.location]
    assert [line for line, _ in itertools.groupby(lines)] == [1, 3, 5, 6, 8, 9]
