"""The tools, their order, and the sub-agents."""

import asyncio
import threading

import pytest

from c89.core.forge.tools.toolbox import Toolbox
from c89.core.host.selection import DEFAULTS
from tests.agents.studio import WIRES
from tests.forge.scripted import Step, together, use
from tests.forge.work import SOURCE


@pytest.mark.parametrize("wire", WIRES)
def test_the_file_tools(forge, wire):
    results = forge.results_of(
        use("write", path="notes/a.txt", content="one\ntwo\ntwo\n"),
        use("edit", path="/project/notes/a.txt", old="one", new="1"),
        together(
            use("read", path="notes/a.txt", line=2),
            use("search", pattern="^[0-9]", path="notes"),
            use("list", path="notes"),
            use("read", path="absent"),
        ),
        use("edit", path="notes/a.txt", old="two", new="2"),
        wire=wire,
    )
    assert results == [
        "Wrote notes/a.txt.",
        "Edited /project/notes/a.txt.",
        "two\ntwo\n",
        "notes/a.txt:1:1\n",
        "notes/a.txt",
        "error: cannot read 'absent': No such file or directory",
        "error: notes/a.txt has that text 2 times, and must have it exactly once",
    ]


def test_the_contract_and_the_skills(forge, server):
    forge.write("home/forge/skills/lex.md", "My own way to lex.")
    own, helper, wrong, *skills = forge.results_of(
        together(
            use("contract"),
            use("contract", module="c89.core.kit.liveness"),
            use("contract", module="../plugins/cfg_std/__init__"),
            *(use("skill", role=role) for role in DEFAULTS),
        )
    )
    assert "class RegallocRequest" in own and "The checker's rules:" in own
    assert "class Liveness" in helper
    assert wrong.startswith("error: there is no module")
    assert skills.pop(list(DEFAULTS).index("lex")) == "My own way to lex."
    assert [skill.split()[1] for skill in skills] == [role for role in DEFAULTS if role != "lex"]
    assert "Boundary tests:" not in server.requests()[0].system


def test_compile_runs_the_program_or_shows_a_roles_answers(forge):
    broken = use("edit", path=SOURCE, old="function = request.function", new="function = 1 // 0")
    _, ran, _, failed, shown = forge.results_of(
        use("write", path="t.c", content='#include <stdio.h>\nmain() { puts("hi"); return 3; }'),
        use("compile", path="t.c", level=0),
        broken,
        use("compile", path="t.c"),
        use("compile", path="t.c", emit="emit", default=True),
    )
    assert ran.endswith("hi\n[exit status 3]")
    assert "ZeroDivisionError" in failed and "function = 1 // 0" in failed
    assert "main:" in shown


def test_invalid_utf8_breaks_nothing(forge):
    results = forge.results_of(
        use("shell", command=r"printf 'a\377\0b' | tee odd; touch $(printf 'name\376')"),
        together(use("read", path="odd"), use("list"), use("edit", path="odd", old="b", new="c")),
        use("write", path="lone", content="\ud800"),
    )
    assert results[0] == "a\ufffd\ufffdb\n[exit status 0]"
    assert results[1].startswith("a\ufffd")
    assert "name?" in results[2]
    assert (forge.folder / "mine/odd").read_bytes() == b"a\xff\0c"
    assert len(forge.records("returned")) == 6


def test_a_path_that_the_system_refuses_is_an_error_for_the_model(forge):
    attempts = [use(tool, path=path) for tool in ("list", "read") for path in ("x" * 5000, "a\0b")]
    assert all(result.startswith("error: ") for result in forge.results_of(together(*attempts)))


def test_a_wrong_call_is_an_error_for_the_model(forge):
    calls = [("fly", {}), ("read", {"file": "x"}), ("read", "{not json"), ("list", {"path": "src"})]
    unknown, misnamed, malformed, right = forge.results_of(Step(calls=calls))
    assert unknown.startswith("error: ") and "fly" in unknown
    assert misnamed.startswith("error: ") and "path" in misnamed
    assert malformed.startswith("error: ")
    assert SOURCE in right


@pytest.mark.parametrize("wire", WIRES)
@pytest.mark.parametrize("ending", ["cut-off", "refusal"])
def test_the_calls_of_a_reply_that_is_not_whole_are_not_made(forge, server, wire, ending):
    step = Step("Half", use("write", path="half", content="x").calls, ending)
    forge.forge(step, step, step, step, wire=wire)
    assert "none of its calls was made" in server.last.prompts[-1]
    assert not (forge.folder / "mine/half").exists()
    assert "3 replies in a row" in forge.records("ended")[0]["reason"]


def test_only_a_batch_of_reads_runs_side_by_side(forge, monkeypatch):
    events = []

    async def recall(self, query: str) -> str:
        """The first call lets others overtake it, if any are under way."""
        events.append(f"start {query}")
        for _ in range(1000 if query.endswith("1") else 0):
            await asyncio.sleep(0)
        events.append(f"end {query}")
        return query

    monkeypatch.setattr(Toolbox, "_recall", recall)
    a1, a2, b1, b2 = (use("recall", query=query) for query in ("a1", "a2", "b1", "b2"))
    results = forge.results_of(
        together(a1, a2), together(b1, b2, use("write", path="x", content=""))
    )
    assert events[:4] == ["start a1", "start a2", "end a2", "end a1"]
    assert events[4:] == ["start b1", "end b1", "start b2", "end b2"]
    assert results == ["a1", "a2", "b1", "b2", "Wrote x."]


def test_a_sub_agent_answers_in_the_background(forge, server):
    has_gone_on = threading.Event()

    def look(request):
        assert has_gone_on.wait(120)
        return together(use("read", path="example.c"), use("write", path="x", content="x"))

    server.play(look, Step("It has a main."), agent="helper")
    forge.forge(
        use("ask", question="What is in example.c?"),
        lambda request: has_gone_on.set() or Step("I will wait."),
        use("list"),
    )
    first, second = server.requests("helper")
    assert first.prompts == ["What is in example.c?"]
    assert first.tools == {"list", "read", "search", "contract", "skill", "recall"}
    assert "int main" in second.results[0] and second.results[1].startswith("error: ")
    assert not (forge.folder / "mine/x").exists()
    assert server.last.prompts[-1] == "The answer to question 1:\nIt has a main."
    assert not any("int main" in result for result in server.last.results)
    assert forge.records("examined") == []


def test_a_model_that_goes_round_in_circles_is_told_so_and_then_stopped(forge, server):
    forge.forge(*[use("list")] * 20)
    assert len(server.requests()) == 6
    assert server.last.prompts[-1].endswith("the same results 3 times. Try another way.")
    assert "the same calls 6 times" in forge.records("ended")[0]["reason"]
