"""What a server can do wrong: each has a clear message, and no paid answer is lost."""

import itertools
import json

import pytest

from tests.agents.scripted import Fail, Say
from tests.agents.studio import KEY, WIRES

pytestmark = pytest.mark.parametrize("wire", WIRES)

LEX = "--plugins=lex_agent"
LINES = ["int main(void) {", "return 42;", "}"]


@pytest.fixture
def build(studio, wire):
    """A compile whose definition backs off in hundredths of a second."""
    studio.write("a.c", "\n".join(LINES))
    studio.teach(LEX, "a.c")
    studio.edit_definition("lex", retries={"first_wait": 0.02, "longest_wait": 0.2})
    words = [LEX, *studio.model(wire), "--agent-definition=lex.json", "a.c"]
    return lambda *more, status=0, run=studio.quick: run(*words, *more, status=status)


def on_second_line(server, reaction):
    server.intercept = lambda call: reaction(call) if call.piece == LINES[1] else None


def calls_on_second_line(server):
    return [call for call in server.calls if call.piece == LINES[1]]


def require_nothing_lost(studio, server, build):
    assert "a.out" not in studio.files()
    server.intercept, server.calls = (lambda call: None), []
    build()
    assert [call.piece for call in server.calls] == [LINES[1]]
    assert studio.status_of() == 42


@pytest.mark.parametrize("status", [429, 529, 500])
def test_a_busy_server_is_asked_again(studio, server, build, status):
    on_second_line(
        server, lambda call: Fail(status) if len(calls_on_second_line(server)) < 3 else None
    )
    process = build()
    assert studio.status_of() == 42
    faults = [each.code for each in studio.events(process) if type(each).__name__ == "Troubled"]
    assert faults == ["agent-overloaded"] * 2


@pytest.mark.parametrize(("status", "what"), [(429, "limits the rate"), (529, "is overloaded")])
def test_the_back_off_is_bounded_whatever_the_server_asks(studio, server, build, status, what):
    on_second_line(server, lambda call: Fail(status, "slow down", {"retry-after": "86400"}))
    process = build(status=3)
    assert (
        f"{what} (HTTP {status}: slow down); it was tried 5 times [agent-overloaded]"
        in process.stderr
    )
    times = [call.arrived for call in calls_on_second_line(server)]
    assert len(times) == 5
    assert all(later - earlier >= 0.2 for earlier, later in itertools.pairwise(times))
    require_nothing_lost(studio, server, build)


def test_a_time_out(studio, server, build):
    on_second_line(server, lambda call: server.is_stopping.wait() and None)
    process = build("--model-timeout=2", status=3)
    assert "no answer within 2 s (--model-timeout); it was tried 2 times" in process.stderr
    assert "[agent-timeout]" in process.stderr
    assert json.loads(studio.quick("usage", "--json").stdout)["total"]["estimated"] == 2
    require_nothing_lost(studio, server, build)


@pytest.mark.parametrize(
    ("ending", "message"),
    [("refusal", "the model refused"), ("cut-off", "the answer was cut off at")],
)
def test_an_answer_that_did_not_end_well_is_not_used(studio, server, build, ending, message):
    on_second_line(server, lambda call: Say(call.right, ending))
    process = build(status=3)
    assert f"the line `return 42;`: no answer in 3 tries; in the last, {message}" in process.stderr
    assert f"[agent-{ending}]" in process.stderr
    require_nothing_lost(studio, server, build)


def test_after_a_cut_the_answer_gets_more_room(server, build):
    on_second_line(server, lambda call: None if call.objections else Say('{"tok', "cut-off"))
    build()
    first, second = calls_on_second_line(server)
    assert (first.limit, second.limit) == (84, 336)


@pytest.mark.slow
def test_a_wrong_key_is_neither_retried_nor_repeated(studio, server, build):
    on_second_line(server, lambda call: Fail(401, f"Incorrect API key: {call.key}"))
    process = build("--traceback", status=3, run=studio.c89)
    assert "_API_KEY (HTTP 401: Incorrect API key: [key]) [agent-key]" in process.stderr
    assert [call.key for call in calls_on_second_line(server)] == [KEY]
    assert KEY not in process.stderr
    assert not any(KEY.encode() in path.read_bytes() for path in studio.home.iterdir())


def test_a_key_in_an_answer_or_in_the_source_is_not_stored(studio, server, build):
    server.intercept = lambda call: Say({"tokens": [call.key]})
    repeated = build(status=3)
    studio.write("a.c", f'char *key = "{KEY}";')
    held = build(status=3)
    assert "_API_KEY, so it is not sent [agent-key]" in held.stderr
    assert KEY not in repeated.stderr + held.stderr
    assert not any(KEY.encode() in path.read_bytes() for path in studio.home.iterdir())


def test_a_dead_server(studio, server, build):
    server.stop()
    process = build(status=3)
    assert "cannot be reached; it was tried 5 times [agent-unreachable]" in process.stderr
    assert server.url.removesuffix("/v1") in process.stderr
    assert json.loads(studio.quick("usage", "--json").stdout)["total"]["input_tokens"] == 0
    assert "handed to 'lex_lark'" in build("--fallback").stderr
    assert studio.status_of() == 42


def test_a_request_that_is_rejected_is_not_sent_again(studio, server, build):
    on_second_line(server, lambda call: Fail(404, "no such model"))
    process = build(status=3)
    assert "rejects the request (HTTP 404: no such model) [agent-rejected]" in process.stderr
    assert len(calls_on_second_line(server)) == 1
    require_nothing_lost(studio, server, build)


def test_a_piece_too_large_for_the_context_is_not_sent(studio, server, build):
    studio.write("a.c", f"int a[] = {{{'1, ' * 1000}}};")
    process = build("--model-context=2048", status=3)
    assert "no room for an answer in the 2,048 of" in process.stderr
    assert "[agent-context]" in process.stderr
    assert server.calls == []


def test_a_server_may_find_the_piece_too_large(server, build, wire):
    said = {
        "anthropic": "prompt is too long: 9 tokens > 8 maximum",
        "openai": "maximum context length is 8 tokens",
    }
    server.intercept = lambda call: Fail(400, said[wire])
    assert "[agent-context]" in build(status=3).stderr
