"""`c89 agents eval`. The scores here are those of a script, and say nothing of any model."""

import json
import signal

import pytest

from c89.core.agent.evaluation.cases import cases_of, request_for
from tests.agents.scripted import Fail, Say
from tests.agents.teaching import teach
from tests.support import COMPILING_ROLES, new_host

LEX_SAMPLE = {
    "int main(void) { return 42; }": "int main ( void ) { return 42 ; }",
    "x---y;": "x -- - y ;",
    "unsigned long total = 0;": "unsigned long total = 0 ;",
}


@pytest.fixture
def lexes(server):
    for line, tokens in LEX_SAMPLE.items():
        server.script["lex", "split", line] = json.dumps({"tokens": tokens.split()})


def report_of(studio):
    return json.loads((studio.folder / "scores.json").read_text())


@pytest.mark.parametrize("role", COMPILING_ROLES)
def test_the_default_finds_an_error_in_just_the_cases_marked_invalid(role, tmp_path):
    cases = cases_of(role)
    assert len({case.name for case in cases}) == len(cases) >= (50 if role == "typecheck" else 6)
    assert [case.is_hard for case in cases[:2]] == [False, True]
    for case in cases:
        host = new_host()
        host.call(request_for(role, case, tmp_path))
        assert (host.reports.fatal_count > 0) == case.is_invalid, case.name


@pytest.mark.usefixtures("lexes")
def test_the_scores_as_a_table_json_and_html(studio, server):
    def second_time_or_never(call):
        is_wrong = "---" in call.piece or ("total" in call.piece and not call.objections)
        return Say({"tokens": ["<b>"]}) if is_wrong else None

    server.intercept = second_time_or_never
    reports = ["--json", "scores.json", "--html", "scores.html"]
    words = ["agents", "eval", "lex", "--sample=3", "--model-price=1000,1000", *reports]
    table = studio.c89(*words, *studio.model()).stdout.splitlines()
    tokens = sum(call.tokens for call in server.calls)
    assert table[0] == "openai:scripted"
    assert (
        table[3].split()[:10] == f"lex 3 0 0 33% 67% 0% 67% {tokens:,} ${tokens / 1e3:.2f}".split()
    )
    assert table[3].endswith(" s  under 80%")
    [lex] = report_of(studio)["roles"]
    assert (lex["first_try"], lex["final"], lex["is_flagged"]) == (1 / 3, 2 / 3, True)
    assert [(case["verdict"], case["calls"]) for case in lex["cases"]] == [
        ("passed", 1),
        ("failed", 3),
        ("passed", 2),
    ]
    assert "x---y;" in studio.quick("trace", lex["trace"]).stdout
    page = (studio.folder / "scores.html").read_text()
    assert "three minus signs (hard)" in page
    assert "&lt;b&gt;" in page
    assert "<b>" not in page


@pytest.mark.usefixtures("lexes")
def test_every_run_asks_afresh_and_a_good_role_is_not_flagged(studio, server):
    for _ in range(2):
        table = studio.quick("agents", "eval", "lex", "--sample=3", *studio.model()).stdout
        assert "under 80%" not in table
    assert len(server.calls) == 6


def test_what_does_not_fit_the_context_is_counted_apart(studio, server):
    words = ["lex", "--sample=2", "--model-context=100", "--json=scores.json"]
    studio.quick("agents", "eval", *words, *studio.model())
    [lex] = report_of(studio)["roles"]
    assert (lex["scored"], lex["too_large"], lex["final"]) == (0, 2, None)
    assert server.calls == []


@pytest.mark.usefixtures("lexes")
def test_a_servers_fault_ends_the_run_and_keeps_what_was_scored(studio, server):
    server.intercept = lambda call: Fail(401) if "---" in call.piece else None
    words = ["lex", "--json=scores.json", "--plugin-opt=agent.concurrency=1"]
    process = studio.quick("agents", "eval", *words, *studio.model(), status=3)
    assert "[agent-key]" in process.stderr
    assert "The run ended after 1 of 10 cases." in process.stdout
    report = report_of(studio)
    assert (report["is_complete"], report["roles"][0]["final"]) == (False, 1)


@pytest.mark.slow
@pytest.mark.usefixtures("lexes")
def test_an_interrupted_case_is_not_held_against_the_model(studio, server):
    words = ["lex", "--json=scores.json", "--plugin-opt=agent.concurrency=1", *studio.model()]
    studio.interrupt("agents", "eval", *words, at="---", stop=signal.SIGINT)
    [lex] = report_of(studio)["roles"]
    assert (lex["scored"], lex["final"]) == (1, 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lexer", "--model=openai:x"], "unknown role 'lexer'"),
        (["lex", "cfg", "--model=lex=openai:x"], "an agent plays cfg, but no model is named"),
        (["-O2", "--model=openai:x"], "takes roles, and only the flags for agents"),
    ],
)
def test_a_mistake_is_found_before_any_call(studio, server, words, message):
    assert message in studio.quick("agents", "eval", *words, status=2).stderr
    assert server.calls == []


@pytest.mark.slow
@pytest.mark.parametrize("role", COMPILING_ROLES)
def test_right_answers_score_full_marks(studio, role):
    for case in cases_of(role):
        studio.write("case.c", case.source + "\n")
        words = ["case.c", *case.flags.split(), f"--plugins={role}=agent", f"--emit={role}"]
        teach(studio.server.script, studio.folder, *words, "-o", "taught.out")
    studio.quick("agents", "eval", role, "--json=scores.json", *studio.model())
    [score] = report_of(studio)["roles"]
    assert [case for case in score["cases"] if case["agreement"] != "same"] == []
    assert (score["scored"], score["first_try"]) == (len(cases_of(role)), 1)
