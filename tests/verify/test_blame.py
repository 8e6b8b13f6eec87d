"""Planted faults, and whom `c89 verify` blames for them."""

import re
import textwrap

import pytest

from tests.support import TESTS, require, require_module

CASE = """\
int printf(const char *, ...);
struct pair { char tag; int value; };
static int limit = 6 * 7;
volatile int seven = 7;
int first(int n) { return n * 3; }
int victim(int n, int m) { return n - m; }
int last(int n) { return n ^ 1; }
int (*volatile call)(int, int) = victim;
int main(void)
{
    printf("%d %d ", limit, (int)sizeof(struct pair));
    printf("%d %d %d\\n", first(seven), call(seven, 2), last(seven));
    return 0;
}
"""
EXPECTED = "42 8 21 5 6\n"
IN_BACK_END = "the back end (isel or emit), in function 'victim'"

SUBTRACTION_ADDS = """
    for function in {functions}:
        for block in function.blocks:
            for instruction in block.instructions:
                if instruction.op == "sub":
                    instruction.op = "add"
"""
# What each fault does to its role's `answer`.
FAULTS = {
    "lex": """
        for token in answer.tokens:
            token.text = "+" if token.text == "-" else token.text
    """,
    "consteval": """
        if getattr(answer.value, "value", None) == 42:
            answer.value.value = 43
    """,
    "declarator": """
        if answer.layout is not None:
            answer.layout.size = answer.size = 12
    """,
    "typecheck": """
        node = answer.expression
        if getattr(node, "operator", None) == "-":
            node.left, node.right = node.right, node.left
    """,
    "irgen": SUBTRACTION_ADDS.format(functions="answer.module.functions"),
    "function_pass": SUBTRACTION_ADDS.format(functions="[answer.function]"),
    "regalloc": """
        if request.function.name == "victim":
            answer.edits.clear()
            answer.edge_edits.clear()
    """,
    "emit": """
        if "victim:" in answer.assembly:
            answer.assembly = answer.assembly.replace("subl", "addl")
    """,
}
SOUND_ROLES = (
    "preprocess",
    "lex",
    "typecheck",
    "declarator",
    "consteval",
    "irgen",
    "regalloc",
    "emit",
)


@pytest.fixture
def project(project):
    project.write("case.c", CASE)
    project.write("case.out", EXPECTED)
    return project


def faulty_hook(role, source_of_answer, fault=None):
    fault = textwrap.indent(textwrap.dedent(fault or FAULTS[role]), "    ")
    heading = f"@hookimpl\ndef c89_{role}(request, host):\n"
    return f"{heading}    answer = {source_of_answer}\n{fault}\n    return answer\n"


def plant_inside(project, module, role, fault=None):
    """Spoil a built-in as each Python process starts, so that c89 still takes it for its own."""
    header = f"import c89.plugins.{module} as builtin\nsound = builtin.c89_{role}\n"
    hook = faulty_hook(role, "sound(request, host)", fault)
    project.plugin("site/sitecustomize.py", f"{header}{hook}builtin.c89_{role} = c89_{role}\n")


def blame(project, *flags):
    report = project.c89("verify", "case.c", *flags, status=1).stdout
    return re.search(r"^  blame: (.*)$", report, re.MULTILINE)[1]


def sound_plugins(but_for):
    return [
        f"--plugins={role}={TESTS / 'host' / 'through_json.py'}"
        for role in SOUND_ROLES
        if role != but_for
    ]


def test_sound_plugins_pass(project):
    assert "1 passed, 0 failed" in project.c89("verify", "case.c", *sound_plugins(None)).stdout


@pytest.mark.parametrize("role", SOUND_ROLES[1:])
def test_a_faulty_plugin_among_sound_ones(role, project):
    project.plugin("hidden.py", faulty_hook(role, "host.ask_default(request)"))
    function = ", in function 'victim'" if role in ("regalloc", "emit") else ""
    found = blame(project, "-O1", *sound_plugins(role), f"--plugins={role}=./hidden.py")
    assert found == f"{role} plugin 'hidden'{function}"


def test_two_faulty_plugins_are_both_found(project):
    project.plugin("one.py", faulty_hook("typecheck", "host.ask_default(request)"))
    project.plugin("other.py", faulty_hook("irgen", "host.ask_default(request)"))
    found = blame(project, "--plugins=typecheck=./one.py,irgen=./other.py,regalloc_color")
    assert found == "typecheck plugin 'one' and irgen plugin 'other'"


def test_a_faulty_pass_of_ones_own(project):
    hook = faulty_hook("function_pass", "FunctionPassAnswer(request.function, [])")
    project.plugin("mine.py", f"from c89.contracts.passes import FunctionPassAnswer\n{hook}")
    assert (
        blame(project, "-O2", "--passes=default,./mine.py") == "pass 'mine', in function 'victim'"
    )


@pytest.mark.parametrize(
    ("module", "role", "expected"),
    [
        ("pass_gvn", "function_pass", "pass 'gvn', in function 'victim'"),
        ("regalloc_color", "regalloc", "regalloc plugin 'regalloc_color', in function 'victim'"),
        ("x86_asm", "emit", IN_BACK_END),
        ("consteval_std", "consteval", "consteval plugin 'consteval_std'"),
        ("typecheck_std", "typecheck", "the front end"),
        ("irgen_std", "irgen", "the front end"),
    ],
)
def test_a_fault_inside_a_built_in(module, role, expected, project):
    require_module("llvmlite")
    plant_inside(project, module, role)
    assert blame(project, "-O2") == expected


def test_a_sound_plugin_is_not_blamed_for_a_built_ins_fault(project):
    require_module("llvmlite")
    plant_inside(project, "pass_gvn", "function_pass")
    assert blame(project, "-O2", *sound_plugins(None)) == "pass 'gvn', in function 'victim'"


def test_cross_check_finds_what_only_the_other_back_end_gets_wrong(project):
    require_module("llvmlite")
    plant_inside(project, "x86_asm", "emit")
    project.c89("verify", "case.c", "-O2", "--plugins=llvm")
    assert blame(project, "-O2", "--plugins=llvm", "--cross-check") == IN_BACK_END


def test_a_valid_program_that_must_be_refused_is_the_front_ends(project):
    project.write("case.c", "int fine; /* verify: refuse */\n")
    (project.folder / "case.out").unlink()
    assert blame(project) == "the front end"


def test_the_back_ends_fault_is_placed_among_static_functions(project):
    require_module("llvmlite")
    project.write("case.c", re.sub(r"(?m)^int (first|victim|last)", r"static int \1", CASE))
    plant_inside(project, "x86_asm", "emit")
    assert blame(project, "-O0") == IN_BACK_END


@pytest.mark.parametrize(
    ("module", "role", "expected"),
    [
        ("regalloc_linear", "regalloc", "regalloc plugin 'regalloc_linear', in function 'victim'"),
        ("x86_asm", "isel", IN_BACK_END),
    ],
)
def test_a_built_in_that_kills_the_compiler(module, role, expected, project):
    require_module("llvmlite")
    fault = 'if request.function.name == "victim": __import__("os").abort()'
    plant_inside(project, module, role, fault)
    assert blame(project) == expected


def test_an_outsider_that_only_shows_a_back_ends_fault_is_not_blamed_alone(project):
    require_module("llvmlite")
    fault = 'answer.assembly = answer.assembly.replace("$12345", "$5")'
    plant_inside(project, "x86_asm", "emit", fault)
    project.write(
        "case.c",
        "int printf(const char *, ...);\n"
        'int main(void) { int n = 12000; printf("%d", n + 345); return 0; }\n',
    )
    project.write("case.out", "12345")
    project.plugin("mine.py", "from c89.plugins.pass_sccp import c89_function_pass")
    found = blame(project, "--passes=promote,./mine.py")
    assert found == "pass 'mine', or else the back end, in function 'main'"


def test_a_plugin_that_another_misleads_is_not_blamed(project):
    project.plugin("misleading.py", faulty_hook("lex", "host.ask_default(request)"))
    fault = """
        if "add" in [each.op for block in request.function.blocks for each in block.instructions]:
            answer.function.blocks.clear()
    """
    hook = faulty_hook("function_pass", "FunctionPassAnswer(request.function, [])", fault)
    project.plugin("misled.py", f"from c89.contracts.passes import FunctionPassAnswer\n{hook}")
    found = blame(project, "--plugins=lex=./misleading.py", "--passes=./misled.py")
    assert found == "lex plugin 'misleading'"


def test_what_the_reference_gets_wrong_too_is_the_cases_fault(project):
    require("gcc")
    project.write("case.out", "something else")
    assert blame(project) == "the case itself, or what is expected of it"
    assert blame(project, "--reference=no-such-compiler").startswith("the front end")
