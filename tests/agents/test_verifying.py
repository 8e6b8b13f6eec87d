"""`c89 verify` when agents compile the cases."""

import json

import pytest

from tests.agents.scripted import Say

LEX = "--plugins=lex_agent"


def verify(studio, *words, status=0):
    return studio.c89("verify", "-j1", LEX, *words, status=status)


def report_of(studio):
    return json.loads((studio.folder / "r.json").read_text())


def test_a_missing_model_is_one_usage_error(studio):
    studio.write("b.c", "int main(void) { return 0; }")
    process = verify(studio, "a.c", "b.c", status=2)
    assert process.stderr.count("no model is named") == 1
    assert not process.stdout


@pytest.mark.slow
def test_trials_share_a_relative_store_and_the_spending_is_told(studio, server):
    studio.teach(LEX, "a.c")
    studio.write("b.c", (studio.folder / "a.c").read_text())
    studio.edit_definition("lex", task={"prompt": ["Mine."]})
    url = server.url.replace("//", "//me:hidden@")
    words = ("--agent-home=my store", "--agent-definition=lex.json", "--json=r.json")
    process = verify(studio, *studio.model(), f"--model-url={url}", *words, "a.c", "b.c")
    assert len(server.calls) == 2 and "Mine." in server.calls[0].system
    tokens = sum(call.tokens for call in server.calls)
    assert f"took 2 calls, {tokens:,} tokens; c89 trace --agent-home='my store'" in process.stderr
    report = report_of(studio)
    assert report["spending"] == {"calls": 2, "tokens": tokens, "cost": None}
    assert "hidden" not in json.dumps(report)
    trace = report["cases"][1]["outcome"]["trace"]
    assert "b.c" in studio.quick("trace", trace, "--agent-home=my store").stdout


@pytest.mark.slow
@pytest.mark.parametrize("code", ["agent-budget", "agent-unreachable"])
def test_what_no_trial_could_get_past_stops_the_run(studio, server, code):
    server.stop()
    studio.write("b.c", "int main(void) { return 0; }")
    studio.edit_definition("lex", retries={"resends": 0})
    budget = ["--budget=10"] if code == "agent-budget" else []
    words = (*studio.model(), *budget, "--agent-definition=lex.json")
    process = verify(studio, *words, "a.c", "b.c", status=3)
    assert process.stderr.count(f"[{code}]") == 1 and "verification stopped" in process.stderr
    assert not process.stdout
    assert "b.c" not in studio.quick("trace").stdout


@pytest.mark.slow
def test_an_agent_that_gives_up_is_blamed_without_more_tries(studio, server):
    studio.write("a.c", "int main(void) { return 0; }")
    server.intercept = lambda call: Say({"tokens": []})
    process = verify(studio, *studio.model(), "a.c", status=1)
    assert "blame: lex plugin 'lex_agent', which had no answer\n  trace: " in process.stdout
    assert len(server.calls) == 3
    process = verify(studio, *studio.model(), "--fallback", "a.c")
    assert "PASS a.c\n" in process.stdout and "handed to 'lex_lark'" in process.stdout
