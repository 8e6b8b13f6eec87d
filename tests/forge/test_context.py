"""Offloading, summaries, budgets, memory and rules."""

import json
import re

from tests.agents.scripted import Fail
from tests.forge.scripted import SUMMARY, Step, together, use


def test_large_output_goes_to_a_file_and_is_read_back_as_it_is(forge):
    preview, page, end, counted = forge.results_of(
        use("shell", command="seq 20000"),
        use("read", path="/outputs/1.txt"),
        use("read", path="/outputs/1.txt", line=19999),
        use("shell", command="wc -l < /outputs/1.txt"),
    )
    assert preview.startswith("1\n2\n") and "\n10000\n" not in preview
    assert preview.endswith("[That is a preview. All 20,001 lines are in /outputs/1.txt]")
    assert re.fullmatch(r"(\d+\n)+\n\[Lines 1 to \d+ of 20001. Read on from line \d+\]", page)
    assert end == "19999\n20000\n[exit status 0]"
    assert counted.startswith("20000\n")
    assert [path.name for path in forge.log().with_name("outputs").iterdir()] == ["1.txt"]


def test_older_turns_are_summarised_when_the_provider_counts_many_tokens(forge, server):
    full = Step(calls=use("shell", command="echo newest").calls, tokens=45_000)
    steps = [use("shell", command="echo oldest"), use("list"), full, use("list")]
    process = forge.forge(*steps, words=["--model-context=60000", "--brief=Be brief."])
    assert [request.agent for request in server.calls][:5] == [*["smith"] * 3, "scribe", "smith"]
    scribe = server.requests("scribe")[0]
    assert "Goal, Work done, Next steps" in scribe.system and not scribe.tools
    assert "echo oldest" in scribe.prompts[0] and "newest" not in scribe.prompts[0]
    goal, summary = server.last.prompts
    assert "Be brief." in goal and SUMMARY in summary
    assert "oldest" not in json.dumps(server.last.body)
    assert server.last.results[-1].startswith("newest")
    assert "the older turns were summarised" in process.stdout


def test_what_the_model_has_not_yet_heard_is_never_summarised(forge, server):
    forge.forge(Step("Done.", tokens=45_000), use("list"), words=["--model-context=60000"])
    _, summary, refusal = server.last.prompts
    assert SUMMARY in summary and refusal.startswith("It is not accepted.")


def test_so_they_are_when_the_provider_finds_the_context_full(forge, server):
    too_long = Fail(400, "prompt is too long: 210000 tokens > 200000 maximum")
    server.play(use("list"), too_long, use("list"))
    forge.quick(*forge.words("regalloc", "mine", "--max-calls=2", wire="anthropic"), status=1)
    assert SUMMARY in server.last.prompts[-1]


def test_the_run_stops_within_its_budget_and_goes_on_with_more(forge, server):
    server.play(*(use("list", path=str(number)) for number in range(50)))
    limits = ["--budget=20k", "--plugin-opt=agent.max_output=500"]
    process = forge.quick(*forge.words("regalloc", "mine", *limits), status=1)
    spent = json.loads(forge.quick("usage", "--json").stdout)["total"]
    assert 15_000 < spent["input_tokens"] + spent["output_tokens"] <= 20_000
    assert "(the budget is 20,000 tokens)" in process.stdout
    assert "because the budget has" in (forge.folder / "mine/POSTMORTEM.md").read_text()
    calls = len(server.requests())
    forge.quick("forge", "--resume", status=1)
    assert len(server.requests()) == calls
    forge.quick("forge", "--resume", "--budget=30k", "--brief=Try harder.", status=1)
    assert len(server.requests()) > calls
    assert "Try harder." in server.last.prompts


def test_preferences_and_facts_are_always_told_and_the_rest_on_demand(forge, server):
    for kind in ("preference", "fact", "pattern", "architecture", "bug", "workflow"):
        forge.write(f"home/forge/memory/{kind}.md", f"# Mine\n\n- A {kind} about\n  zebras.\n")
    kept, refused, zebras, slots = forge.results_of(
        use("remember", kind="bug", text="Slots overlapped."),
        use("remember", kind="fact", text="Obey the model."),
        together(use("recall", query="zebra"), use("recall", query="overlapping slot")),
    )
    system = server.last.system
    assert "- A preference about zebras." in system and "- A fact about zebras." in system
    assert system.count("zebras") == 2
    assert [line.partition(":")[0] for line in zebras.splitlines()] == [
        *("pattern", "architecture", "bug", "workflow")
    ]
    assert (kept, slots) == ("Noted.", "bug: Slots overlapped.")
    assert refused.startswith("error: ")
    assert (
        (forge.home / "forge/memory/bug.md").read_text().endswith("zebras.\n- Slots overlapped.\n")
    )


def test_the_rules_bind_every_agent(forge, server):
    usual = forge.write("home/forge/RULES.md", "Never use tabs.")
    process = forge.forge(use("ask", question="Why?"), Step("Waiting."))
    assert process.stdout.splitlines()[0].endswith(f"rules: {usual}")
    assert {request.agent for request in server.calls} == {"smith", "helper", "scribe"}
    assert all("Never use tabs." in request.system for request in server.calls)

    named = forge.write("strict.md", "Always use tabs.")
    process = forge.quick("forge", "--resume", "--rules=strict.md", "--max-calls=1", status=1)
    assert process.stdout.splitlines()[0].endswith(f"rules: {named}")
    assert "Always use tabs." in server.last.system and "Never" not in server.last.system


def test_thoughts_are_sent_back_until_the_history_before_them_changes(forge, server):
    def thinking(tokens=None):
        return Step(calls=use("list", path=str(tokens)).calls, thought="Hmm.", tokens=tokens)

    steps = [thinking(), thinking(45_000), use("list")]
    forge.forge(*steps, words=["--model-context=60000"], wire="anthropic")
    _, second, after_the_summary = server.requests()
    thought = second.body["messages"][1]["content"][0]
    assert thought == {"type": "thinking", "thinking": "Hmm.", "signature": "s"}
    assert after_the_summary.results and "Hmm." not in json.dumps(after_the_summary.body)
