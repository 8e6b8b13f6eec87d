"""`--repair`, `--all`, and what the command refuses."""

import json
import re

import pytest

from tests.agents.scripted import Fail
from tests.forge.scripted import Step, use
from tests.forge.work import ALLOCATOR, SOURCE, a_right_allocator, boundary_tests

FAULT = '    assert function.name != "twice"\n'
FRAGILE = ALLOCATOR.replace("    # Value n lives", f"{FAULT}    # Value n lives")


def failing_report(forge, selector):
    forge.write("cases/twice.c", "int twice(int n) { return n + n; }\nint main(void) { return N; }")
    forge.write("cases/fine.c", "int main(void) { return 0; }")
    forge.write("cases/wrong.c", "int main(void) { return 1; }")
    for name in ("twice", "fine", "wrong"):
        forge.write(f"cases/{name}.out", "")
    words = ["cases", "-DN=0", "--no-blame", "--json=report.json", f"--plugins=regalloc={selector}"]
    forge.c89("verify", *words, status=1)


@pytest.mark.slow
def test_repair_is_accepted_only_once_the_reports_cases_pass(forge, server):
    forge.c89("plugins", "new", "regalloc", "mine")
    forge.write(f"mine/{SOURCE}", FRAGILE)
    failing_report(forge, f"./mine/{SOURCE}")
    forge.forge(
        use("read", path="/outputs/case-1.c"),
        use("compile", path="/outputs/case-1.c", level=0),
        use("edit", path=SOURCE, old='"slots"', new='"homes"'),
        boundary_tests(),
        Step("Mended, I hope."),
        use("edit", path=SOURCE, old=FAULT, new=""),
        Step("Mended."),
        words=["--repair=report.json", "-DN=0"],
        status=0,
    )
    goal, refusal = server.last.prompts
    assert "/outputs/case-1.c" in goal and "AssertionError" in goal and "wrong.c" not in goal
    assert "int twice" in server.last.results[0] and "AssertionError" in server.last.results[1]
    assert "The cases to repair still fail" in refusal
    assert (forge.log().with_name("before") / SOURCE).read_text() == FRAGILE
    assert "So do the cases that it was to repair" in (forge.folder / "mine/FORGE.md").read_text()


@pytest.mark.slow
def test_repair_makes_a_package_of_a_single_file(forge, server):
    forge.write("mine.py", FRAGILE)
    failing_report(forge, "./mine.py")
    words = forge.words("regalloc", "mine.py", "--repair=report.json", "--max-calls=1")
    assert "fail with the default plugins too" in forge.quick(*words, status=1).stderr
    assert "mine" not in forge.files() and not server.calls
    forge.quick(*words, "-DN=0", status=1)
    assert (forge.folder / "mine" / SOURCE).read_text() == FRAGILE
    assert "has 0 different tests" in forge.refusal()


@pytest.mark.slow
def test_all_forges_each_role_within_its_share_and_verifies_them_together(forge, server):
    def smith(request):
        role = re.search(r"the (\w+) plugin", request.prompts[0])[1]
        return scripts[role].pop(0) if scripts[role] else use("list", path=str(len(server.calls)))

    counting = "    host.count('plans')\n    return LinkPlan("
    write, *rest = a_right_allocator()
    write.calls[0][1]["path"] = "src/set_regalloc/__init__.py"
    edit = use("edit", path="src/set_link/__init__.py", old="    return LinkPlan(", new=counting)
    scripts = {"lex": [], "regalloc": [write, *rest], "link": [edit, *rest]}
    server.play(*[smith] * 100)
    limits = ["--budget=100k", "--plugin-opt=agent.max_output=2000"]
    process = forge.quick(
        *forge.words("--all", "link", "regalloc", "lex", "set", *limits), status=1
    )

    assert "left of 25,000 tokens" in (forge.folder / "set/set_lex/POSTMORTEM.md").read_text()
    report = (forge.folder / "set/FORGE.md").read_text()
    assert report in process.stdout
    rows = re.findall(r"^\| (\w+) \| \w{12} \| (\w+) \| \d+ \| (\d+) ", report, re.MULTILINE)
    assert [row[:2] for row in rows] == [
        *(("lex", "stopped"), ("regalloc", "accepted"), ("link", "accepted"))
    ]
    assert rows[2][2] == "1"
    assert f"2 of the 16 roles, and {int(rows[1][2]) + 1} of the " in report
    assert "With `--plugins=set_regalloc,set_link` at -O2, they pass" in report


def test_all_without_roles_takes_the_sixteen_and_resumes(forge, server):
    words = forge.words("--all", "set", "--max-calls=1")
    server.play(*[use("list")] * 3, Fail(401))
    forge.quick(*words, status=3)
    assert len(list((forge.folder / "set").iterdir())) == 4
    process = forge.quick("forge", "--resume", status=1)
    assert "# set: 0 of 16 roles accepted" in process.stdout
    spent = json.loads(forge.quick("usage", "--json").stdout)["roles"]
    assert len({each["role"] for each in spent}) == 16


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["regalloc"], "name a role and a plugin"),
        (["pass", "mine"], "c89 forge writes one of: gate,"),
        (["regalloc", "json"], "a module of the standard library"),
        (["regalloc", "taken"], "'taken' exists already"),
        (["regalloc", "mine", "-O2"], "takes only the flags for agents"),
        (["regalloc", "mine", "--shadow"], "no use for the option 'agent.shadow'"),
        (["regalloc", "mine", "--budget=lots"], "--budget takes"),
        (["regalloc", "mine", "--budget=1usd"], "the price of openai:scripted is not known"),
        (["regalloc", "mine", "--require=fewer spills"], "--require takes MEASURE<BOUND"),
        (["regalloc", "mine", "--require=joy<1"], "unknown measure 'joy'"),
        (["regalloc", "mine", "--require=spills<lex_lark"], "lex_lark"),
        (["regalloc", "mine", "--repair=a.c"], "is not a report from c89 verify --json"),
        (["--all", "--resume"], "cannot be used together"),
        (["--resume"], "there is no run to resume"),
        (["--resume", "abc"], "there is no run 'abc'"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing(forge, server, words, complaint):
    forge.write("taken/file", "")
    assert complaint in forge.quick(*forge.words(*words), status=2).stderr
    assert set(forge.files()) <= {"a.c", "taken", "home"}
    assert not server.calls and not list(forge.home.glob("forge/runs/*"))


def test_a_model_must_be_named(forge):
    assert "--model PROVIDER:NAME" in forge.quick("forge", "lex", "mine", status=2).stderr
