import contextlib
import json
from xml.etree import ElementTree

import pytest

from c89.contracts.grammar import RULES
from c89.contracts.trials import Case, Setup, Trial
from c89.core.agent.definitions import load_definition
from c89.core.agent.settings import Rate
from c89.core.agent.store.database import Database
from c89.core.agent.store.ledger import Charge, Claim, Ledger
from c89.core.verify.pool import TrialPool
from c89.core.verify.settings import Settings
from c89.core.verify.written import objection_to
from tests.agents.scripted import Fail, Say
from tests.agents.teachers.verify import PROGRAMS
from tests.project import ANSWER_42
from tests.support import require_sandbox

VERIFY = ("verify", "--plugins=verify_agent", "-j1", "a.c")
# The first rule that a.c misses.
RULE = "bare_declaration"
RIGHT = ["n = 2;", "int main(void) { return n; }"]


@pytest.fixture(autouse=True)
def _sandbox():
    require_sandbox()


def verify(studio, *words, status=0):
    process = studio.quick(*VERIFY, *studio.model(), "--json=r.json", *words, status=status)
    return process, json.loads((studio.folder / "r.json").read_text())


def in_turn(*programs):
    return lambda call: Say({"lines": programs[len(call.objections)]})


def written(source, flags=()):
    return Case("w.c", source, list(flags), None, None, None, [], [], is_written=True)


def run_all(trials):
    with TrialPool(Settings(jobs=1)) as pool:
        return pool.run(trials)


def test_written_cases_are_judged_and_reported_apart_with_their_source(studio, server):
    studio.teach(*VERIFY, "--write=2")
    process, report = verify(studio, "--write=2", "--junit=r.xml")
    assert len(server.calls) == 2
    assert report["counts"]["total"] == 1 and RULE in report["coverage"]["rules"]["missed"]
    first = report["model_written"][0]
    assert (first["rule"], first["verdict"], first["outcome"]["status"]) == (RULE, "pass", 7)
    assert first["source"] == PROGRAMS[0] + "\n"
    assert f"  model-written, for the rule '{RULE}':\n    ; n = 2;\n" in process.stdout
    assert "counted apart: 2 passed, 0 failed\n1 passed, 0 failed" in process.stdout
    given, added = ElementTree.parse(studio.folder / "r.xml").getroot()
    assert (given.get("tests"), added.get("tests")) == ("1", "2")
    assert "model-written" in added.get("name")
    assert added.findtext("testcase/system-err") == first["source"]
    assert "the agents took 2 calls" in process.stderr


@pytest.mark.parametrize(
    ("lines", "objection"),
    [
        pytest.param(
            ["n = 2;", "int main(void) { return m; }"],
            "'runs': the program was refused: case.c",
            marks=pytest.mark.slow,
        ),
        (
            ["int main(void) { return 0; }"],
            f"'reaches': the program does not use the rule '{RULE}'",
        ),
        (['#include "a.c"', "n;"], "line 1: a written case may not hold a directive"),
    ],
)
def test_a_case_that_does_not_serve_goes_back(studio, server, lines, objection):
    server.intercept = in_turn(lines, RIGHT)
    _, report = verify(studio, "--write=1")
    assert objection in server.calls[1].objections[0]
    assert report["model_written"][0]["source"].splitlines() == RIGHT


@pytest.mark.slow
def test_a_case_must_repeat_and_use_the_rule_in_its_own_text(studio, server):
    studio.write("a.c", "; n; __extension__ int m; int main() { return 0; }")
    noisy = (
        '#include <stdio.h>\nint main(void) { int c[4]; fread(c, 4, 4, fopen("/dev/urandom", "r"));'
        " fwrite(c, 4, 4, stdout); return 0; }"
    )
    studio.write("b.c", PROGRAMS[1])
    server.intercept = lambda call: (
        Say(
            {
                "lines": [[noisy], ["#include <stdlib.h>", "main() { return 0; }"]][
                    len(call.objections)
                ]
            }
        )
        if len(call.objections) < 2
        else Fail(400)
    )
    verify(studio, "--write=1", "b.c")
    repeats, reaches = server.calls[-1].objections
    assert "two runs of the program differ" in repeats
    assert "use 'attribute_specifier' by themselves" in reaches


def test_a_failure_is_explained_and_stays_a_failure(studio, server):
    studio.write("a.c", f"/* verify: exit=1 */\n{ANSWER_42}")
    server.intercept = lambda call: Say({"explanation": "All is well.\n\x1b[2JPASS a.c"})
    process, report = verify(studio, "--write=0", "--no-blame", status=1)
    assert json.loads(server.calls[0].piece)["failure"] == "it exited with 42, not 1"
    assert "  the model's explanation, unchecked: All is well. [2JPASS a.c\n" in process.stdout
    assert report["cases"][0]["verdict"] == "fail"
    assert report["cases"][0]["model_explanation"].startswith("All is well.")


@pytest.mark.slow
def test_a_written_case_that_fails_is_blamed_and_fails_the_run(studio, server):
    studio.plugin(
        "picky.py",
        """
        @hookimpl
        def c89_lex(request, host):
            assert "n = 2" not in request.text
            return host.ask_default(request)
        """,
    )
    server.intercept = lambda call: Say(
        {"lines": RIGHT} if call.task == "write" else {"explanation": "It trips."}
    )
    _, report = verify(studio, "--write=1", "--plugins=lex=./picky.py", status=1)
    [case] = report["model_written"]
    assert case["blame"]["suspects"] == [{"role": "lex", "plugin": "picky"}]
    assert (case["model_explanation"], report["pass_rate"]) == ("It trips.", 1)


@pytest.mark.slow
def test_the_verdicts_do_not_need_the_model(studio, server):
    server.stop()
    studio.edit_definition("verify", retries={"resends": 0})
    process, report = verify(studio, "--write=1", "--agent-definition=verify.json")
    assert "[agent-unreachable]" in process.stderr
    assert report["notes"] == [f"no case was written for: {RULE}"]
    assert report["counts"]["passed"] == 1


def test_under_a_tenth_of_the_budget_nothing_is_asked(studio, server):
    with contextlib.closing(Database(str(studio.home))) as database:
        ledger = Ledger(database)
        claim = Claim("", "verify", "", "", Rate(1, 1), False, 1, Charge(950_000))
        ledger.settle(ledger.reserve(claim, None).call, claim.worst)
    studio.write("a.c", "/* verify: exit=1 */ n; int main(void) { return 0; }")
    process, report = verify(studio, "--write=1", "--no-blame", "--budget=1M", status=1)
    assert "optional calls are dropped" in process.stderr
    assert not server.calls and not report["model_written"]
    assert report["cases"][0]["model_explanation"] is None


def test_without_a_sandbox_no_case_is_asked_for(studio, server):
    studio.keep_only("as", "ld", "gcc")
    process, report = verify(studio)
    assert "note: no case was written: bubblewrap is missing" in process.stdout
    assert not server.calls and not report["model_written"]


@pytest.mark.parametrize(
    "source",
    [
        '#include "secret.h"',
        "#include </tmp/secret.h>",
        "#include <../../tmp/stdio.h>",
        "#include <unistd.h>",
        "#include <stdio.h> \rint x;",
        "/**/ # include <secret.h>",
        '%:include "secret.h"',
        '??=include "secret.h"',
        '#pragma GCC dependency "secret.h"',
        '#line 1 "secret.h"',
        "#define JOIN(a, b) a##b",
        '_Pragma("GCC dependency \\"secret.h\\"")',
        'asm(".incbin \\"secret.h\\"");',
        '__asm__(".incbin \\"secret.h\\"");',
        'as\\\nm("");',
        'as\\  \nm("");',
        'as??/\nm("");',
        '#include <stdio.h>\n__CONCAT(as, m)("");',
        'int x __attribute__((section(".data\\n.incbin \\"secret.h\\" #")));',
        'int x __attribute__((unused, section("a")));',
        'int x __attribute__((unused))asm("y");',
        '[[gnu::section("a")]] int x;',
        "int \\u00e9;",
        "int x;" * 2000,
    ],
    ids=lambda source: source[:30],
)
def test_text_that_could_reach_a_file_is_refused(source):
    assert "a written case" in objection_to(written(source))


def test_the_host_holds_any_verifier_to_that_and_hides_the_users_files(studio):
    secret = studio.write("secret.h", "int secret;")
    peeks = f'#include <stdio.h>\nint main(void) {{ return fopen("{secret}", "r") ? 1 : 2; }}'
    cases = [
        written(f'#include "{secret}"\nint main(void) {{ return 0; }}'),
        written("int main(void) { return 0; }", [f"-include{secret}"]),
        written(peeks),
    ]
    included, flagged, peeked = run_all([Trial(case, None, []) for case in cases])
    assert (included.ending, flagged.ending) == ("refused", "refused")
    assert (peeked.ending, peeked.status) == ("exited", 2)


@pytest.mark.slow
def test_the_examples_and_the_teachers_programs_use_their_rules():
    examples = load_definition("verify").content.tasks["write"].examples
    sources = ["\n".join(example.output["lines"]) for example in examples] + list(PROGRAMS)
    ours, theirs = (
        run_all([Trial(written(source), setup, ["rules"]) for source in sources])
        for setup in (Setup(0, [], []), None)
    )
    for one, other in zip(ours, theirs):
        assert one.ending == other.ending == "exited", (one.detail, other.detail)
        assert (one.status, one.output) == (other.status, other.output)
    for example, outcome in zip(examples, ours):
        assert example.input["shape"] == RULES[example.input["rule"]]
        assert example.input["rule"] in outcome.rules
    assert {rule for outcome in ours[len(examples) :] for rule in outcome.rules} == set(RULES)
