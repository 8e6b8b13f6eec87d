"""Agents on workers: their keys stay there, and the budget and the cache are in Redis."""

import json
import re
import threading

import pytest

from tests.agents.scripted import ScriptedServer
from tests.agents.studio import KEY, trace_of
from tests.agents.teaching import teach
from tests.cluster.site import in_background, report_of
from tests.support import eventually, require_module, require_sandbox

AGENT = "--plugins=lex=remote:lex_agent"


@pytest.fixture
def server(client):
    require_module("pydantic_ai")
    scripted = ScriptedServer()
    assert teach(scripted.script, client.folder, "--plugins=lex_agent", "a.c", "-o", "taught") == 0
    yield scripted
    scripted.stop()


def start(site, server, *workers):
    model = ["--model=openai:scripted", f"--model-url={server.url}"]
    keys = {"OPENAI_API_KEY": KEY, "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    return site.start(*([*model, *words] for words in workers), environment=keys)


def spent(client):
    return json.loads(client.c89("usage", "--json").stdout)["total"]


@pytest.mark.slow
def test_the_key_stays_on_the_worker_and_the_trace_comes_back(site, client, server):
    start(site, server, [])
    process = client.c89(AGENT, "a.c", "--model-price=1,2")
    assert client.status_of() == 42
    assert [call.key for call in server.calls] == [KEY] * 2
    assert not any(KEY.encode() in (site.redis.dump(key) or b"") for key in site.redis.scan_iter())
    tokens = sum(call.tokens for call in server.calls)
    assert f"2 calls, {tokens:,} tokens, $0.0" in process.stderr
    assert f"of the trace {trace_of(process)}" in site.logs()
    shown = client.c89("trace", trace_of(process)).stdout
    assert (
        "int twice(int n)" in shown and "#1 accepted" in shown and "parse_lark: 1 request" in shown
    )

    other = site.client(client.folder / "other")
    assert "0 calls, 0 tokens, 2 from the cache" in other.c89(AGENT, "a.c").stderr
    assert (spent(other)["calls"], spent(other)["input_tokens"] > 0) == (2, True)
    assert json.loads(client.c89("usage", "--json", "--broker=").stdout)["roles"] == []

    assert other.c89("agents", "forget").stdout == "Deleted 2 answers.\n"
    refused = other.c89(AGENT, "a.c", f"--budget={tokens + 500}", status=3)
    assert re.search(r"the budget has 500 tokens left.*\[agent-budget\]", refused.stderr)
    other.c89("usage", "--reset")
    assert spent(other)["calls"] == 0 and len(server.calls) == 2

    for flag, complaint in (
        ("--model-url=http://127.0.0.1:9/v1", "only from its own command line"),
        ("--model-key=HOME", "only from its own command line"),
        ("--agent-definition=/etc/passwd", "only from its own command line"),
        ("--model=openai:dearer", "its model for lex is openai:scripted"),
    ):
        assert complaint in client.c89(AGENT, "a.c", flag, status=2).stderr


@pytest.mark.slow
def test_a_task_that_runs_again_is_paid_for_once(site, client, server):
    is_waiting = threading.Event()

    def hang_at_the_second_piece(call):
        if len(server.calls) == 2:
            is_waiting.set()
            server.is_stopping.wait()

    server.intercept = hang_at_the_second_piece
    workers = start(site, server, [], [])
    running = in_background(client, AGENT, "a.c", "--plugin-opt=agent.concurrency=1")
    assert is_waiting.wait(300)
    [victim] = [each for each in workers if "requests for" in each.log.read_text()]
    # Celery would put an unacknowledged ticket back in its queue, sooner or later.
    [unacknowledged] = eventually(lambda: site.redis.hvals("unacked"))
    message, _, queue = json.loads(unacknowledged)
    site.redis.rpush(queue, json.dumps(message))
    eventually(lambda: not site.redis.exists(queue))
    assert len(server.calls) == 2
    site.kill(victim)
    assert "1 from the cache" in running.communicate()[1]
    first, second, third = (call.piece for call in server.calls)
    assert first != second == third
    assert (spent(client)["calls"], spent(client)["estimated"]) == (3, 1)


@pytest.mark.slow
def test_a_verifications_agents_run_on_the_workers(site, client, server):
    require_sandbox()
    start(site, server, ["--run-programs", "--roles=none"])
    client.write("a.reference_output", "exit 42\n")
    process = client.c89("verify", AGENT, "a.c", "--json=report.json")
    assert "the agents took 2 calls" in process.stderr
    [case] = report_of(client, "report.json")["cases"]
    assert "int twice(int n)" in client.c89("trace", case["outcome"]["trace"]).stdout
