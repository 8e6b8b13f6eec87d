"""Third-party passes of all four kinds, and backends."""

import pytest

ADD_TO_SUB = """
    from c89.contracts.passes import FunctionPassAnswer

    @hookimpl
    def c89_function_pass(request, host):
        for block in request.function.blocks:
            for instruction in block.instructions:
                if instruction.op == "add":
                    instruction.op = "sub"
        return FunctionPassAnswer(request.function, keeps=["cfg"])
"""

PASS = """
    from c89.contracts.passes import *

    @hookimpl
    def c89_{kind}_pass(request, host):
        {damage}
        return {answer}
"""
KINDS = {
    "function": (
        "FunctionPassAnswer(request.function, [])",
        "request.function.blocks[0].instructions.reverse()",
    ),
    "module": ("ModulePassAnswer(request.module)", "request.module.functions.pop()"),
    "machine": (
        "MachinePassAnswer(request.function, [])",
        "request.function.blocks[0].instructions.clear()",
    ),
    "allocated": (
        "AllocatedPassAnswer(request.allocated)",
        "request.allocated.allocation.locations[0].pop()",
    ),
}

BACKEND = r"""
    from c89.contracts.emit import EmitAnswer

    @hookimpl
    def c89_backend(request, host):
        lines = [".text"]
        for function in request.module.functions[{first}:]:
            lines += [f".globl {{function.name}}", f"{{function.name}}:", "movl $7, %eax", "ret"]
        lines.append('.section .note.GNU-stack,"",@progbits')
        return EmitAnswer("\n".join(lines) + "\n")
"""


def test_an_installed_pass_joins_the_levels_own(project):
    project.install("flip", ["pass"], ADD_TO_SUB)
    calls = project.calls("-O1", "--passes=flip,default", "a.c")
    assert calls["pass", "flip"] == 2
    assert ("pass", "promote") in calls
    assert project.status_of() == 0


def test_passes_replace_the_levels_own(project):
    assert [
        name for role, name in project.calls("-O2", "--passes=dce", "a.c") if role == "pass"
    ] == ["dce"]
    assert [name for role, name in project.calls("-O2", "--passes=", "a.c") if role == "pass"] == []
    assert project.status_of() == 42


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_pass_runs(kind, project):
    project.plugin("same.py", PASS.format(kind=kind, damage="", answer=KINDS[kind][0]))
    assert project.calls("--passes=./same.py", "a.c")["pass", "same"] > 0
    assert project.status_of() == 42


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaging_pass_is_refused_or_left_out(kind, project):
    answer, damage = KINDS[kind]
    project.plugin("harm.py", PASS.format(kind=kind, damage=damage, answer=answer))
    assert (
        "pass plugin 'harm' broke the rule"
        in project.c89("--passes=./harm.py", "a.c", status=3).stderr
    )
    assert "going on without it" in project.c89("--passes=./harm.py", "--fallback", "a.c").stderr
    assert project.status_of() == 42


def test_a_backend_replaces_three_roles(project):
    project.install("sevens", ["backend"], BACKEND.format(first=0))
    roles = {role for role, _ in project.calls("--plugins=sevens", "a.c")}
    assert "backend" in roles
    assert not roles & {"isel", "regalloc", "emit"}
    assert project.status_of() == 7
    assert "both" in project.c89("--plugins=sevens,regalloc_color", "a.c", status=2).stderr


def test_a_backend_is_checked_and_can_fall_back(project):
    project.install("forgetful", ["backend"], BACKEND.format(first=1))
    assert "broke the rule" in project.c89("--plugins=forgetful", "a.c", status=3).stderr
    project.c89("--plugins=forgetful", "--fallback", "a.c")
    assert project.status_of() == 42
