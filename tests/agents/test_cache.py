"""A rebuild is free, identical and offline, and an interrupted build resumes."""

import signal
import sqlite3

import pytest

from tests.agents.studio import WIRES

LEX = "--plugins=lex_agent"


@pytest.fixture(autouse=True)
def _program(studio):
    studio.teach(LEX, "a.c")


@pytest.mark.parametrize("wire", WIRES)
def test_a_rebuild_works_with_the_server_stopped_and_no_key(studio, server, wire):
    studio.quick(LEX, *studio.model(wire), "a.c", "-o", "first")
    server.stop()
    del studio.environment[f"{wire.upper()}_API_KEY"]
    process = studio.c89(LEX, *studio.model(wire), "--budget=0", "a.c")
    assert process.stderr.endswith(": 0 calls, 0 tokens, 2 from the cache\n")
    assert (studio.folder / "a.out").read_bytes() == (studio.folder / "first").read_bytes()


def test_only_what_has_changed_is_asked_for(studio, server):
    studio.quick(LEX, *studio.model(), "a.c")
    studio.write("a.c", "int spare;\n" + (studio.folder / "a.c").read_text())
    studio.teach(LEX, "a.c")
    studio.quick(LEX, *studio.model(), "a.c")
    assert [call.piece for call in server.calls[2:]] == ["int spare;"]


@pytest.mark.parametrize(
    "change",
    ["--model=openai:another", "--agent-definition=lex.json", "--plugin-opt=agent.cache=false"],
)
def test_an_answer_belongs_to_its_model_and_its_prompt(studio, server, change):
    studio.edit_definition("lex", task={"prompt": ["Split it."]})
    studio.quick(LEX, *studio.model(), "a.c")
    studio.quick(LEX, *studio.model(), change, "a.c")
    assert len(server.calls) == 4


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_resumes(studio, server, stop):
    words = [LEX, *studio.model(), "--plugin-opt=agent.concurrency=1", "a.c"]
    assert b"Traceback" not in studio.interrupt(*words, at="main", stop=stop)
    assert "a.out" not in studio.files()
    outcome = "interrupted" if stop == signal.SIGINT else "not finished"
    assert studio.quick("trace", "last").stdout.splitlines()[-1] == outcome
    server.intercept, server.calls = (lambda call: None), []
    studio.quick(*words)
    assert [call.piece for call in server.calls] == ["int main(void) { return twice(21); }"]
    assert studio.status_of() == 42


def test_a_cached_answer_is_checked_again(studio, server):
    studio.quick(LEX, *studio.model(), "a.c")
    with sqlite3.connect(studio.home / "agents.sqlite") as store:
        store.execute("UPDATE answers SET output = replace(output, '21', '20')")
    store.close()
    studio.quick(LEX, *studio.model(), "a.c")
    assert "'spelling'" in server.calls[2].objections[0]
    assert studio.status_of() == 42


def test_answers_and_traces_can_be_forgotten(studio, server):
    studio.quick(LEX, *studio.model(), "a.c")
    assert studio.c89("agents", "forget", "parse").stdout == "Deleted 0 answers.\n"
    assert studio.quick("agents", "forget", "lex").stdout == "Deleted 2 answers.\n"
    assert studio.quick("agents", "forget", "--traces").stdout == "Deleted 1 trace.\n"
    assert not any(b"twice" in path.read_bytes() for path in studio.home.iterdir())
    studio.quick(LEX, *studio.model(), "a.c")
    assert len(server.calls) == 4


def test_the_store_is_private_and_has_a_version(studio):
    studio.quick(LEX, *studio.model(), "--agent-home=elsewhere", "a.c")
    path = studio.folder / "elsewhere" / "agents.sqlite"
    assert path.stat().st_mode & 0o777 == 0o600
    store = sqlite3.connect(path)
    store.execute("PRAGMA user_version = 2")
    store.close()
    process = studio.quick("usage", "--agent-home=elsewhere", status=1)
    assert "format 2 is not known: this c89 reads 1" in process.stderr


def test_a_file_that_is_no_store_is_left_alone(studio):
    path = studio.write("home/agents.sqlite", "my notes\n" * 100)
    process = studio.quick(LEX, *studio.model(), "--fallback", "a.c", status=1)
    assert "file is not a database; --agent-home names another folder" in process.stderr
    assert path.read_text() == "my notes\n" * 100
