"""What is accepted, and what is not, with the real tools and the real kit."""

import json
import re
import sys

import pytest

from c89.core.forge.judging.boundary import objection_to
from c89.core.forge.judging.novelty import essence
from tests.forge.scripted import SUMMARY, Step, together, use
from tests.forge.work import (
    ALLOCATOR,
    FAULTY_ALLOCATOR,
    NO_STORES,
    SOURCE,
    STORES,
    a_right_allocator,
    boundary_tests,
)

DELEGATOR = """\
from c89.contracts.hooks import hookimpl

@hookimpl
def c89_regalloc(request, host):
    {}
"""


@pytest.mark.slow
def test_a_faulty_allocator_is_mended_and_then_compiles_a_program(forge, server):
    def mend(request):
        assert "does not conform as regalloc" in request.results[-1]
        assert "broke the rule" in request.results[-1]
        return use("edit", path=SOURCE, old=NO_STORES, new=STORES)

    server.play(
        use("write", path=SOURCE, content=FAULTY_ALLOCATOR),
        use("kit"),
        mend,
        boundary_tests(),
        Step("Every value lives in a **slot**."),
    )
    words = ["--brief=Keep it simple.", "--model-price=1,2", "--require", "remakes<regalloc_color"]
    process = forge.c89(*forge.words("regalloc", "mine", *words, wire="anthropic"))

    assert "Keep it simple." in server.last.prompts[0]
    assert [each["has_passed"] for each in forge.records("examined")] == [False, True]
    report = (forge.folder / "mine/FORGE.md").read_text()
    assert report in process.stdout
    assert "> Every value lives in a **slot**." in report
    assert "mine conforms as regalloc" in report
    assert "delegated 0 and declined 0" in report
    assert "the seed 0," not in report
    assert re.search(r"\| spills \| 0 \| [1-9]", report)
    assert re.search(r"remakes<regalloc_color holds: 0 against [1-9]", report)
    assert re.search(r"5 calls, [\d,]+ tokens, \$0\.0", report)

    forge.environment["PYTHONPATH"] += f":{forge.folder}/mine/src"
    forge.write("site/mine-0.1.dist-info/entry_points.txt", "[c89.regalloc]\nmine = mine\n")
    assert forge.calls("--plugins=mine", "a.c")["regalloc", "mine"] == 2
    assert forge.status_of() == 42
    tests = forge.run(sys.executable, "-m", "pytest", "-q", "mine/tests", "-k", "boundary")
    assert "1 passed" in tests.stdout

    run = forge.run_id(process)
    assert "acceptance: passed" in forge.c89("trace", run, "--brief").stdout
    [spent] = json.loads(forge.c89("usage", "--json").stdout)["roles"]
    assert (spent["role"], spent["calls"]) == ("forge regalloc", 5)
    assert "has been accepted" in forge.quick("forge", "--resume", run, status=2).stderr


def test_a_run_that_changes_nothing_stops_after_ten_failures(forge, server):
    server.play(boundary_tests())
    process = forge.quick(*forge.words("regalloc", "mine"), status=1)
    assert "the same as you were given" in forge.refusal()
    assert "the same as you were given" in server.last.prompts[-1]
    assert len(forge.records("examined")) == 10
    post_mortem = (forge.folder / "mine/POSTMORTEM.md").read_text()
    assert post_mortem in process.stdout
    assert "because 10 kit runs had failed" in post_mortem
    assert SUMMARY in post_mortem
    assert f"c89 forge --resume {forge.run_id(process)}" in post_mortem


@pytest.mark.parametrize(
    ("command", "objection"),
    [
        ("echo > tests/test_mine.py", "tests/test_mine.py was changed"),
        ("rm pyproject.toml", "pyproject.toml was changed or removed"),
        ("touch conftest.py", "conftest.py could change what the given tests do"),
        ("touch src/sitecustomize.py", "would not be judged"),
        ("ln -s /etc/passwd src/mine/more.py", "src/mine/more.py is a link"),
        ("cd tests/boundary; cp shift.c choice.c", "has 4 different tests, and needs 5"),
        ("rm tests/boundary/shift.out", "it needs its expected output"),
    ],
)
def test_a_run_that_edits_its_tests_is_not_accepted(forge, command, objection):
    *work, done = a_right_allocator()
    forge.forge(*work, use("shell", command=command), done)
    assert objection in forge.refusal()


@pytest.mark.slow
def test_expected_values_are_confirmed_against_the_default(forge):
    forge.forge(use("write", path=SOURCE, content=ALLOCATOR), boundary_tests("-4\n"), Step("Done."))
    assert "The default plugin does not confirm" in forge.refusal()
    assert "tests/boundary/quotient.c" in forge.refusal()


@pytest.mark.slow
def test_a_run_that_delegates_is_not_accepted(forge):
    code = DELEGATOR.format("return host.ask_default(request)")
    forge.forge(use("write", path=SOURCE, content=code), boundary_tests(), Step("Done."))
    assert "delegation is off" in forge.refusal()


@pytest.mark.slow
def test_a_requirement_is_measured_and_not_taken_from_the_plugin(forge):
    boasting = ALLOCATOR.replace('"slots", len(answer.slots)', '"spills", -1000')
    steps = [use("write", path=SOURCE, content=boasting), boundary_tests(), Step("Done.")]
    forge.forge(*steps, words=["--require", "spills <= 2 * regalloc_linear"])
    assert re.match(r"spills<=2\*regalloc_linear does not hold: [1-9]", forge.refusal())


def test_code_that_is_deeply_nested_is_judged_like_any(forge):
    chain = f"{ALLOCATOR}\nprint({' + '.join(['1'] * 900)})\n"
    forge.forge(use("write", path=SOURCE, content=chain), Step("Done."))
    assert forge.refusal() == "- tests/boundary/ has 0 different tests, and needs 5"


def test_the_kit_tool_counts_towards_the_ten_failures(forge):
    forge.forge(use("shell", command=f"rm {SOURCE}"), together(*[use("kit")] * 12), Step("Never."))
    assert len(forge.records("examined")) == 10
    assert "10 kit runs had failed" in forge.records("ended")[0]["reason"]


@pytest.mark.parametrize(
    ("change", "is_same"),
    [
        (lambda code: f'"""New words."""\n# and more\n{code}\npass\n', True),
        (lambda code: code.replace("loads", "fetches").replace(" -> Allocation", ""), True),
        (lambda code: f"{code}\ndef unused():\n    return 1\n\nUNUSED = 2\n", True),
        (lambda code: code.replace("index + 1", "index + 2"), False),
    ],
)
def test_only_a_change_to_what_runs_counts(change, is_same):
    before, after = (essence({"a.py": code}, "regalloc") for code in (ALLOCATOR, change(ALLOCATOR)))
    assert (before == after) == is_same


@pytest.mark.parametrize(
    "text",
    [
        '#include "/etc/hostname"',
        "#include <../../etc/hostname.h>",
        '#define NAME "/etc/hostname"\n#include NAME',
        '#inc\\\nlude "/etc/hostname"',
        '??=/* */include "/etc/hostname"',
        "/* verify: flags=-include/etc/hostname */",
        "/* verify: exit=0 fl''ags=@/etc/hostname */",
    ],
)
def test_the_models_c_cannot_make_c89_read_a_file(text):
    assert objection_to(text.encode())
    assert not objection_to(b"#include <sys/types.h>\n#define A 1 /* verify: exit=3 */\n")
