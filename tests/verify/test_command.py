"""`c89 verify`, through the real command: verdicts, reports, flags and the role's plugin."""

import contextlib
import os
import pty
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import c89
from tests.support import C89, require, require_module
from tests.verify.suite import column


def test_verdicts_and_reports(suite):
    require("gcc")
    suite.case("right", 'printf("1\\r\\n")', "1\r\n")
    suite.case("wrong", r'printf("<\1\377\357\277\276]]>&")', "other")
    suite.case("like_gcc", 'double sin(double); printf("%s %f", *argv, sin(argc)); return 139')
    suite.case("unjudged", "void abort(void); abort()")
    suite.case("réfusé", "1 @ 2 /* verify: refuse */")
    suite.case("accepted", "/* verify: refuse */")
    cases = suite.verify("--junit", "report.xml", "--no-blame", "-j", "2", status=1)
    assert column(cases, "verdict") == {
        **dict.fromkeys(["right", "like_gcc", "réfusé"], "pass"),
        **dict.fromkeys(["wrong", "accepted"], "fail"),
        "unjudged": "skip",
    }
    assert cases["like_gcc"]["outcome"]["output"] == "./a.out 0.841471"
    assert cases["like_gcc"]["outcome"]["status"] == 139
    assert "Aborted" in cases["unjudged"]["reason"]
    assert cases["wrong"]["blame"] is None
    assert suite.report["counts"] == {"total": 6, "passed": 3, "failed": 2, "skipped": 1}
    assert (suite.report["version"], suite.report["pass_rate"]) == (1, 0.6)
    rules, constraints = suite.report["coverage"].values()
    assert "function_definition" in rules["reached"] and "goto_statement" in rules["missed"]
    assert len(constraints["reached"]) == 1
    assert "FAIL cases/accepted.c: it should be refused at line 2" in suite.process.stdout
    assert suite.process.stdout.count("(--coverage lists all)") == 2
    assert "\x1b" not in suite.process.stderr
    junit = ElementTree.parse(suite.folder / "report.xml").getroot()
    assert [len(junit.findall(f".//{tag}")) for tag in ("testcase", "failure")] == [6, 2]
    assert junit.find(".//*[@name='cases/wrong.c']/system-out").text == r"<\x01\xff\ufffe]]>&"


def test_all_that_was_missed_is_listed_on_request(suite):
    suite.case("refused", "@ /* verify: refuse */")
    suite.verify("--coverage")
    for counted in suite.report["coverage"].values():
        assert set(counted["missed"]) <= set(suite.process.stdout.split())


def test_a_refusal_fails_even_if_the_references_program_does_not_exit(suite):
    require("gcc")
    suite.case("gnu", "void abort(void); void nested(void) { abort(); } nested()")
    suite.case("broken", "1 +")
    cases = suite.verify(status=1)
    assert column(cases, "verdict") == {"gnu": "fail", "broken": "skip"}
    assert cases["gnu"]["blame"]["summary"] == "the front end"
    assert cases["broken"]["reference"]["detail"].splitlines()[1] in suite.process.stdout


def test_a_mistyped_directive_is_no_pass(suite):
    suite.case("accepted", "/* Verify: refuse */", "")
    assert "accepted.c:2: a directive needs" in suite.c89("verify", "cases", status=2).stderr


def test_help_offers_no_flag_that_is_refused(suite):
    shown = suite.c89("verify", "--help").stdout
    assert "verify: refuse" in " ".join(shown.split()) and "Compile to assembly" not in shown


def test_flags_reach_both_compilers(suite):
    suite.write("junk/one.h", "#define ONE 1\n")
    suite.write("cases/part.c", "int part = TWO;\n")
    suite.write(
        "cases/whole.c",
        '/* verify: flags="part.c" */\n#include "one.h"\n'
        "extern int part; int main(void) { return ONE + part; }\n",
    )
    suite.case("strict", 'long long wide /* verify: flags="-ansi -pedantic-errors" */')
    require("gcc")
    cases = suite.verify("-Ijunk", "-D", "TWO=2", "-ldl", "-j1", "--reference", "gcc -O1")
    assert column(cases, "verdict") == {"whole": "pass", "strict": "skip"}
    assert cases["whole"]["reference"]["status"] == 3
    assert cases["strict"]["reference"]["ending"] == "refused"


def test_the_selection_reaches_the_trials(suite):
    suite.case("sum", "return argc + 2 /* verify: exit=3 */", "")
    suite.plugin(
        "moody.py",
        """
        options = {"mood": "good"}

        @hookimpl
        def c89_cfg(request, host):
            raise ValueError(host.option("mood"))
        """,
    )
    suite.environment["C89_PLUGINS"] = "cfg=moody.py"
    flags = ["-O1", "--passes=dce", "--plugin-opt", "moody.mood=foul", "--check", "-j1"]
    case = suite.verify(*flags, status=1)["sum"]
    assert "ValueError: foul" in case["outcome"]["detail"]
    assert case["blame"]["suspects"] == [{"role": "cfg", "plugin": "moody"}]
    assert case["blame"]["function"] == "main"
    assert "with the default plugins: right" in case["blame"]["experiments"]
    assert (suite.report["setup"]["level"], suite.report["setup"]["passes"]) == (1, ["dce"])
    assert suite.verify(*flags, "--fallback")["sum"]["verdict"] == "pass"


def test_static_and_similarity(suite):
    require("cppcheck")
    require("gcc")
    suite.case("clean", "", "")
    suite.case("undefined", "int row[2]; if (argc > 1) row[2] = 1", "")
    cases = suite.verify("--static", "--similarity", "-O2", "-j1")
    assert cases["clean"]["findings"] == []
    assert "arrayIndexOutOfBounds" in cases["undefined"]["findings"][0]
    # Both compilers clear %eax and return. Unoptimised, gcc also makes a frame.
    assert cases["clean"]["similarity"] == 1
    assert "similarity: 100%" in suite.process.stdout


def test_cross_check(suite):
    require_module("llvmlite")
    suite.case("sum", 'printf("%d", argc + 1)', "2")
    assert suite.verify("--cross-check", "-j1")["sum"]["cross"]["output"] == "2"


FORGER = """
from c89.contracts.trials import Setup, Trial

@hookimpl
def c89_verify(request, host):
    answer = host.ask_default(request)
    result = answer.results[0]
    {}
    return answer
"""


@pytest.mark.parametrize(
    "forgery",
    [
        "result.outcome.detail = 'never printed'",
        "result.outcome, = host.run_trials("
        "[Trial(request.cases[0], Setup(1, [], []), ['rules', 'disassembly'])])",
    ],
    ids=["changed", "of-another-setup"],
)
def test_an_outcome_must_be_that_of_its_trial(suite, forgery):
    suite.case("empty", "", "")
    suite.plugin("forger.py", FORGER.format(forgery))
    process = suite.c89("verify", "cases", "--plugins=verify=forger.py", status=3)
    assert "verify plugin 'forger' broke the rule 'evidence'" in process.stderr


def test_the_role_is_swapped_and_falls_back(suite):
    suite.case("empty", "", "")
    suite.plugin("wrapper.py", FORGER.format("result.similarity = 0.25"))
    assert suite.verify("--plugins=verify=wrapper.py")["empty"]["similarity"] == 0.25
    suite.plugin("liar.py", FORGER.format("answer.pass_rate = 0.5"))
    suite.verify("--plugins=verify=liar.py", "--fallback")
    assert "broke the rule 'pass-rate'" in suite.process.stderr
    assert suite.report["pass_rate"] == 1


def test_a_run_that_judges_nothing_fails(suite):
    suite.case("empty", "")
    assert suite.verify("--reference=false", "-j1", status=1)["empty"]["verdict"] == "skip"
    assert "no case could be judged" in suite.process.stderr


def test_the_progress_bar_is_shown_on_a_terminal(suite):
    suite.case("refused", "@ /* verify: refuse */")
    screen, terminal = pty.openpty()
    environment = {**suite.environment, "TERM": "xterm"}
    shown = b""
    with subprocess.Popen(
        [C89, "verify", "cases"],
        cwd=suite.folder,
        env=environment,
        stdout=terminal,
        stderr=terminal,
    ):
        os.close(terminal)
        with contextlib.suppress(OSError), open(screen, "rb", buffering=0) as reader:
            while chunk := reader.read(4096):
                shown += chunk
    assert b"1/1" in shown and b"1 passed" in shown


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("", 2, "name the cases"),
        ("scratch", 1, "no case was found in scratch"),
        ("gone", 1, "gone: no such file"),
        ("cases -j0", 2, "the number of jobs must be a number above 0"),
        ("cases -j", 2, "-j takes a number"),
        ("cases --timeout=nan", 2, "the time limit"),
        ("cases --runner=bochs", 2, "unknown runner 'bochs'"),
        ("cases -S", 2, "takes only the compiler's flags for"),
        ("cases --plugins=nobody", 2, "unknown plugin 'nobody'"),
        ("cases --plugin-opt=lex_lark.speed=9", 2, "has no option 'speed'"),
        ("cases --json a.c", 2, "would overwrite the source file"),
        ("cases --junit gone/report.xml", 1, "cannot write 'gone/report.xml'"),
        ("a.c --reference=", 2, "--reference needs a command"),
        ("a.c", 1, "'gcc' is not on PATH"),
        ("cases --runner=qemu", 1, "install qemu-user"),
        ("cases --static", 1, "install cppcheck"),
        ("cases --similarity", 1, "'objdump' is not on PATH"),
        ("cases --cross-check", 1, "--cross-check needs llvmlite"),
        ("cases --plugins=llvm", 1, "the llvm back end needs llvmlite"),
    ],
)
def test_errors_come_before_any_work(suite, monkeypatch, capsys, words, status, message):
    suite.case("empty", "", "")
    suite.keep_only("as", "ld")
    monkeypatch.chdir(suite.folder)
    monkeypatch.setenv("PATH", suite.environment["PATH"])
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    assert c89.main(["verify", *words.split()]) == status
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out
