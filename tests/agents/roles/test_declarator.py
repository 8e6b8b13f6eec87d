import pytest

from c89.contracts.declarator import ArrayStep, FunctionStep, PointerStep
from c89.core.agent import signature
from c89.core.agent.definitions import load_definition
from tests.agents.roles.services import (
    answering_once,
    objection,
    require_examples_taught,
    require_same_code,
    taught,
)
from tests.support import CORPUS

ROLE = "declarator"
RECORD = "struct s {\n    char c;\n    int n;\n    int b : 3;\n} s;\n"


@pytest.mark.parametrize("name", ["declarations", "records"])
def test_taught_types_give_the_defaults_code(studio, name):
    require_same_code(studio, ROLE, CORPUS / f"{name}.c")


def test_packed_layouts_are_the_defaults(studio):
    studio.write(
        "a.c",
        """typedef int wide __attribute__((aligned(16)));
        struct __attribute__((packed)) p { char c; int b : 20, : 0; long n; } p = {1, 2, 3};
        #pragma pack(2)
        struct q { char c; wide w; short whole : 16; union { int i, : 0; }; } q = {1, 2, 3};
        void g(struct p, struct q);
        void f(void) { g(p, q); }""",
    )
    require_same_code(studio, ROLE, "a.c")


def test_the_examples_are_what_the_teacher_says(studio):
    require_examples_taught(
        studio,
        ROLE,
        """long unsigned int a; const char *b[3]; int c(void); struct s { int x, y, z; };
        void d(struct s e[2]); void (*const f)(int, ...); void g[2]; short h;
        struct { char c; double d; short n[3]; } i; union { int i; char t[5]; } j;
        struct { char c; int a : 4, b : 30; } k; struct { int x, y; } l; struct { void v; } m;
        #pragma pack(2)
        struct { char c; int n; } n;""",
    )


def test_the_prompt_has_the_contracts_signatures():
    prompt = " ".join(load_definition(ROLE).content.tasks["type"].prompt)
    assert all(signature(step) in prompt for step in (PointerStep, ArrayStep, FunctionStep))


def test_declarators_of_one_shape_are_one_piece(studio):
    pieces = taught(studio, ROLE, "long *first;\nlong *second;")
    derived = [shown for shown, _ in pieces if "steps" in shown]
    assert derived == [{"specifiers": "long", "steps": ["PointerStep()"]}]


@pytest.mark.parametrize(
    ("changes", "rule", "words"),
    [
        ({"type": "pointer(array(3, long))"}, "derivation", "'long (*)[3]'"),
        ({"type": "array(3, pointer(int))"}, "base-type", "'int'"),
        ({"size": 12}, "measures", "size 12"),
        ({"type": "long *[3]"}, "notation", "expected the end"),
    ],
)
def test_a_wrong_type_goes_back(studio, changes, rule, words):
    answering_once(studio, ROLE, "long *a[3];", "ArrayStep", changes)
    assert f"'{rule}'" in objection(studio)
    assert words in objection(studio)


@pytest.mark.parametrize(
    ("changes", "rule", "words"),
    [
        ({"places": ["c at 0", "n at 1", "b at 8 bit 0"]}, "field-place", "field 'n'"),
        ({"places": ["c at 0", "n at 4", "b at 8 bit 5"]}, "padding", "field 'b'"),
        ({"places": ["c at 0", "n at 4", "b at 8"]}, "fields", "b at OFFSET bit BIT"),
        ({"places": ["c at 0", "n\n.text at 4", "b at 8 bit 0"]}, "fields", "n at OFFSET"),
        ({"places": []}, "fields", "3 members need a place"),
        ({"size": 10**30}, "record-size", "wrong size"),
        ({"alignment": 0}, "record-size", "alignment is 0"),
    ],
)
def test_a_wrong_layout_goes_back(studio, changes, rule, words):
    answering_once(studio, ROLE, RECORD, "members", changes)
    assert f"'{rule}'" in objection(studio)
    assert words in objection(studio)


def test_an_error_is_shown_at_its_member_and_the_shadow_disputes_it(studio):
    errors = [{"code": "bit-field-width", "member": "b", "message": "too wide"}]
    process = answering_once(
        studio, ROLE, RECORD, "members", {"errors": errors}, "--shadow", status=1
    )
    assert "a.c:4:9: error: too wide [bit-field-width]" in process.stderr
    assert "the agent finds an error, and the default none" in process.stderr


def test_an_error_in_a_type_names_the_declarator(studio):
    taught(studio, ROLE, "int table[-1];", status=1)
    process = studio.quick("--plugins=declarator_agent", *studio.model(), "-S", "a.c", status=1)
    assert "1:5: error: the length is negative (in the declarator of 'table')" in process.stderr
