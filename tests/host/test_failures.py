"""Plugins that crash, lie, decline or lack a feature."""

import pytest

CRASHES = """
    from c89.contracts.diagnostics import Diagnostic

    @hookimpl
    def c89_isel(request, host):
        if request.function.name == "twice":
            host.report(Diagnostic("error", "half-done", "must be withdrawn"))
            request.function.blocks.clear()
            raise ValueError("no idea")
        return host.ask_default(request)
"""
LIES = """
    @hookimpl
    def c89_cfg(request, host):
        flow = host.ask_default(request)
        flow.dominator[0] = 0
        return flow
"""


def test_a_crash_names_role_plugin_and_function(project):
    project.plugin("crashes.py", CRASHES)
    message = project.c89("--plugins=isel=./crashes.py", "a.c", status=3).stderr
    assert (
        message
        == "c89: error: isel plugin 'crashes' failed on function 'twice': ValueError: no idea\n"
    )
    assert "a.out" not in project.files()


def test_traceback_on_request(project):
    project.plugin("crashes.py", CRASHES)
    message = project.c89("--plugins=isel=./crashes.py", "--traceback", "a.c", status=3).stderr
    assert 'raise ValueError("no idea")' in message


def test_fallback_hands_the_untouched_request_to_the_default(project):
    project.plugin("crashes.py", CRASHES)
    message = project.c89("--plugins=isel=./crashes.py", "--fallback", "a.c").stderr
    assert message == (
        "c89: note: isel plugin 'crashes' failed on function 'twice': ValueError: no idea; "
        "handed to 'x86_asm'\n"
    )
    assert project.status_of() == 42


def test_an_outside_plugin_is_checked_without_being_asked(project):
    project.plugin("lies.py", LIES)
    message = project.c89("--plugins=cfg=./lies.py", "a.c", status=3).stderr
    assert "cfg plugin 'lies' broke the rule 'dominators' on function 'twice'" in message
    project.c89("--plugins=cfg=./lies.py", "--fallback", "a.c")
    assert project.status_of() == 42


def test_a_plugin_cannot_fool_its_checker_by_changing_the_request(project):
    source = """
        @hookimpl
        def c89_lex(request, host):
            request.text = request.text.replace("21", "20")
            return host.ask_default(request)
    """
    project.plugin("edits.py", source)
    assert (
        "lex plugin 'edits' broke the rule"
        in project.c89("--plugins=lex=./edits.py", "a.c", status=3).stderr
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return None", "expected LexAnswer, got NoneType"),
        ("return 'tokens'", "expected LexAnswer, got str"),
        ("return LexAnswer([1, 2])", "LexAnswer.tokens holds a value of type int"),
        ("raise SystemExit(0)", "failed: SystemExit"),
        ("return host.ask(request)", "lex is not a service"),
    ],
)
def test_garbage_is_a_clear_error(body, expected, project):
    imports = "from c89.contracts.lex import LexAnswer\n"
    project.plugin("odd.py", f"{imports}@hookimpl\ndef c89_lex(request, host):\n    {body}\n")
    assert expected in project.c89("--plugins=lex=./odd.py", "a.c", status=3).stderr


def test_a_missing_hook_is_named(project):
    project.plugin("lies.py", LIES)
    assert "no function c89_lex" in project.c89("--plugins=lex=./lies.py", "a.c", status=3).stderr


def test_a_failing_service_is_blamed_and_not_the_role_that_asked(project):
    project.plugin("bad.py", "@hookimpl\ndef c89_typecheck(request, host):\n    return 1 / 0\n")
    message = project.c89("--plugins=typecheck=./bad.py", "a.c", status=3).stderr
    assert "typecheck plugin 'bad' failed: ZeroDivisionError" in message
    assert "symbols" not in message


def test_declining_needs_no_fallback_flag(project):
    project.plugin(
        "shy.py", "@hookimpl\ndef c89_regalloc(request, host):\n    host.decline('too hard')\n"
    )
    process = project.c89("--plugins=regalloc=./shy.py", "--stats", "a.c")
    assert (
        "'shy' declined on function 'main': too hard; handed to 'regalloc_linear'" in process.stderr
    )
    assert project.status_of() == 42


def test_colouring_gives_a_function_past_its_budget_to_linear_scan(project):
    process = project.c89("-O2", "--plugin-opt", "regalloc_color.budget=1", "--stats", "a.c")
    assert "'regalloc_color' declined on function 'twice'" in process.stderr
    assert "handed to 'regalloc_linear'" in process.stderr
    assert project.status_of() == 42


def test_a_missing_feature_is_refused_by_name(project):
    source = """
        features = ()

        @hookimpl
        def c89_symbols(request, host):
            return host.ask_default(request)
    """
    project.plugin("plain.py", source)
    project.write(
        "copy.c", "#include <stdarg.h>\nvoid f(va_list a, va_list b) { va_copy(a, b); }\n"
    )
    project.c89("--plugins=symbols=./plain.py", "a.c")
    message = project.c89("--plugins=symbols=./plain.py", "-c", "copy.c", status=3).stderr
    assert "lacks the feature 'va-copy'" in message


def test_an_answer_that_comes_with_an_error_is_not_used(project):
    source = """
        from c89.contracts.diagnostics import Diagnostic

        @hookimpl
        def c89_isel(request, host):
            host.report(Diagnostic("error", "too-hard", "no instruction for that"))
            answer = host.ask_default(request)
            answer.function.blocks.clear()
            return answer
    """
    project.plugin("stuck.py", source)
    process = project.c89("--plugins=isel=./stuck.py", "a.c", status=1)
    assert process.stderr == "c89: error: no instruction for that [too-hard]\n"
