"""Plugins written in the ways that come naturally, slips included."""

import pytest

IMPORTS = """
import c89
from c89.contracts.cfg import CfgRequest
from c89.contracts.diagnostics import Diagnostic
"""


def wrapper(project, role, *lines, top=""):
    """Write a plugin that runs `lines` with the default's `answer`. Returns the flag for it."""
    body = "".join(f"    {line}\n" for line in ("answer = host.ask_default(request)", *lines))
    hook = f"@hookimpl\ndef c89_{role}(request, host):\n{body}    return answer\n"
    project.plugin(f"my_{role}.py", f"{IMPORTS}{top}\n{hook}")
    return f"--plugins={role}=./my_{role}.py"


SLIPS = {
    "tuple": ("lex", "answer.tokens = tuple(answer.tokens)", "tuple"),
    "float": ("lex", "answer.tokens[0].position = 0.0", "float"),
    "unicode": ("emit", "answer.assembly += '# \\u2192\\n'", "one character per byte"),
    "unicode-script": ("link", "answer.script += '/* \\u2192 */'", "one character per byte"),
    "literal": ("lex", "answer.tokens[0].kind = 'word'", "Token.kind holds 'word'"),
    "cycle": ("parse", "answer.tree.children.append(answer.tree)", "Branch holds itself"),
    "own-service": ("cfg", "host.ask(request)", "it would be asking itself"),
    "report-text": ("lex", "host.report('odd')", "Diagnostic"),
    "report-kind": ("lex", "host.report(Diagnostic('note', 'a', 'b'))", "kind holds 'note'"),
    "option": ("lex", "host.option('size')", "does not list 'size'"),
    "our-error": ("lex", "raise c89.CompileError()", "failed: CompileError"),
    "bad-request": (
        "isel",
        "host.ask(CfgRequest(request.target, request.dialect, 'f', [[5]]))",
        "it made a request on which cfg plugin 'cfg_std' failed",
    ),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_its_authors_and_can_fall_back(slip, project):
    role, line, expected = SLIPS[slip]
    flag = wrapper(project, role, line)
    message = project.c89(flag, "a.c", status=3).stderr
    assert message.startswith(f"c89: error: {role} plugin 'my_{role}' ")
    assert expected in message
    assert "handed to" in project.c89("run", flag, "--fallback", "a.c", status=42).stderr


@pytest.mark.parametrize("top", ["options = ['size']", "options = {'size': 1}", "features = None"])
def test_a_plugin_that_cannot_be_loaded_is_tried_once(top, project):
    flag = wrapper(project, "cfg", top=f"print('loading')\n{top}")
    assert "plugin 'my_cfg' cannot be loaded" in project.c89(flag, "a.c", status=3).stderr
    process = project.c89(flag, "--fallback", "--plugin-opt=my_cfg.size=2", "a.c")
    assert process.stderr.count("loading") == 1


def test_a_half_registered_plugin_answers_nothing(project):
    source = """
        @hookimpl
        def c89_cfg(request, host):
            raise ValueError("was asked")

        @hookimpl
        def c89_emit(wrong, names):
            pass
    """
    project.plugin("half.py", source)
    process = project.c89("run", "--plugins=emit=./half.py", "--fallback", "a.c", status=42)
    assert "cannot be loaded" in process.stderr


def test_except_exception_hides_neither_a_decline_nor_a_failed_service(project):
    careful = ("except Exception:", "    return None")
    shy = wrapper(project, "lex", "try:", "    host.decline('no')", *careful)
    assert project.c89(shy, "a.c").stderr == ""
    question = "    host.ask(CfgRequest(request.target, request.dialect, 'f', [[]]))"
    asker = wrapper(project, "lex", "try:", question, *careful)
    process = project.c89(asker, wrapper(project, "cfg", "1 / 0"), "a.c", status=3)
    assert process.stderr.startswith("c89: error: cfg plugin 'my_cfg' failed")


def test_a_built_in_that_fails_after_an_outsiders_answer_is_not_called_a_bug(project):
    sabotage = "from c89.plugins import link_ld\nlink_ld.LinkPlan = None"
    process = project.c89(wrapper(project, "gate", top=sabotage), "a.c", status=3)
    assert process.stderr.endswith("an answer from 'my_gate' may be the cause\n")


def test_a_class_as_an_entry_point(project):
    source = """
        class Lexer:
            options = {"weight": "3"}

            @hookimpl
            def c89_lex(self, request, host):
                host.count("weight", int(host.option("weight")))
                return host.ask_default(request)
    """
    project.plugin("site/classy.py", source)
    project.write("site/classy-1.dist-info/entry_points.txt", "[c89.lex]\nclassy = classy:Lexer\n")
    assert "weight=3" in project.c89("--plugins=classy", "--stats", "a.c").stderr


def test_what_a_plugin_prints_stays_out_of_the_output(project):
    flag = wrapper(project, "lex", "print('here')")
    process = project.c89(flag, "-S", "-o", "-", "a.c")
    assert (process.stdout, process.stderr) == (project.c89("-S", "-o-", "a.c").stdout, "here\n")
    assert project.c89("run", flag, "a.c", status=42).stdout == ""


def test_a_message_may_be_in_unicode(project):
    flag = wrapper(project, "lex", "host.report(Diagnostic('warning', 'hint', '\\u2192', 4))")
    said = project.c89(flag, "a.c", encoding="utf-8").stderr
    assert said.startswith("a.c:1:5: warning: \u2192 [-Whint]\n")


def test_a_pedantic_error_from_the_back_end_fails_the_build(project):
    flag = wrapper(project, "emit", "host.report(Diagnostic('constraint', 'late', 'too late'))")
    project.c89(flag, "-pedantic-errors", "a.c", status=1)
    assert "a.out" not in project.files()


def test_a_source_map_that_comes_with_an_error_is_not_used(project):
    report = "host.report(Diagnostic('error', 'lost', 'lost', 0))"
    flag = wrapper(project, "preprocess", report, "answer.source_map.inclusions.clear()")
    assert project.c89(flag, "a.c", status=1).stderr == "c89: error: lost [lost]\n"
