"""A plugin's `contract_versions`."""

import pytest

from c89.contracts import grammar, x86
from c89.contracts.roles import ROLES
from c89.core.host.versions import mismatch

LEX = "@hookimpl\ndef c89_lex(request, host): return host.ask_default(request)\n"
USING_IT = ("a.c", "-fsyntax-only", "--plugins=lex=./mine.py")
OLD_GRAMMAR = grammar.VERSION - 1


def state(project, versions, hook=LEX):
    project.plugin("mine.py", f"contract_versions = {versions!r}\n{hook}")


def test_the_current_versions_are_accepted(project, command):
    current = {role.name: role.version for role in ROLES.values()}
    state(project, {**current, "grammar": grammar.VERSION, "x86": x86.VERSION})
    assert command(*USING_IT).err == ""


@pytest.mark.parametrize(
    ("versions", "reason"),
    [
        ({"lex": 9}, "version 9 of the lex contract, but this c89 has version 1: upgrade c89"),
        ({"lex": 1, "cfg": 9}, "version 9 of the cfg contract"),
        ({"x86": 99}, "version 99 of the x86 vocabulary"),
        ({"grammar": OLD_GRAMMAR}, f"has version {grammar.VERSION}: upgrade the plugin"),
        ({"lexer": 1}, "names 'lexer', which this c89 does not know"),
        ({"pass": 1}, "function_pass, module_pass"),
        ({"lex": "1"}, "gives '1' for lex, but a version is a whole number"),
        ({"lex": True}, "gives True for lex"),
        ({"lex": 0}, "gives 0 for lex"),
        (1, "must be a dictionary"),
        (None, "must be a dictionary"),
    ],
)
def test_any_other_is_refused_with_the_reason(project, command, versions, reason):
    state(project, versions)
    complaint = command(*USING_IT, status=3).err
    assert "plugin 'mine' cannot be loaded: it" in complaint and reason in complaint


def test_the_version_is_blamed_and_not_the_hook_that_goes_with_it(project):
    project.install(
        "later",
        ["pass"],
        """
        contract_versions = {"function_pass": 2}

        @hookimpl
        def c89_function_pass(request, host, budget): pass
        """,
    )
    refused = project.c89("a.c", "--passes=later", status=3)
    assert "version 2 of the function_pass contract" in refused.stderr


def test_with_fallback_the_default_stands_in(project, command):
    state(project, {"lex": 9})
    note = command("a.c", "--plugins=lex=./mine.py", "--fallback").err
    assert "upgrade c89; handed to 'lex_lark'" in note
    assert project.status_of() == 42


def test_a_role_that_is_not_stated_counts_as_version_1(monkeypatch):
    assert mismatch({}, ["lex", "pass"]) is None
    monkeypatch.setattr(ROLES["lex"], "version", 2)
    assert "version 1 of the lex contract" in mismatch({}, ["lex"])
    assert mismatch({}, ["parse"]) is None
