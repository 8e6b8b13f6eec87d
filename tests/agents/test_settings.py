"""Choosing agents and models, and what happens when neither is chosen."""

import contextlib

import pytest

from c89.core.agent import as_bytes, as_text
from c89.core.host.agent_options import options_for
from tests.agents.scripted import ScriptedServer
from tests.agents.studio import KEY

LEX = "--plugins=lex_agent"


def test_nothing_is_sent_or_stored_without_an_agent(studio, server):
    assert studio.c89(*studio.model(), "--shadow", "--budget=1", "a.c").stderr == ""
    assert (server.calls, studio.home.exists()) == ([], False)


def test_nothing_is_sent_without_a_model(studio, server):
    process = studio.c89(LEX, "--fallback", "a.c", status=2)
    assert "an agent plays lex, but no model is named: add --model PROVIDER:NAME" in process.stderr
    assert (server.calls, studio.home.exists()) == ([], False)


def test_without_the_extra_the_error_names_it(studio):
    studio.write("site/sitecustomize.py", "import sys\nsys.modules['pydantic_ai'] = None\n")
    assert "pip install '.[agent]'" in studio.c89(LEX, *studio.model(), "a.c", status=2).stderr
    assert "comes with c89's extra 'agent'" in studio.c89("plugins", "list").stdout


def test_a_config_file_can_hold_it_all(studio, server):
    studio.teach(LEX, "a.c")
    studio.write(
        "c89.toml",
        f"""
        format = 1
        plugins = ["lex=agent"]
        [plugin_options.agent]
        model = "anthropic:scripted"
        url = "{server.url}"
        budget = 50000
        shadow = true
        """,
    )
    studio.quick("--config=c89.toml", "a.c")
    assert {call.wire for call in server.calls} == {"anthropic"}


def test_a_role_can_have_its_own_model_server_and_key(studio, server):
    studio.teach(LEX, "a.c")
    studio.environment["LEX_KEY"] = "another-key"
    with contextlib.ExitStack() as stack:
        own = ScriptedServer()
        stack.callback(own.stop)
        own.script = server.script
        flags = [
            "--model=lex=anthropic:own",
            f"--model-url=lex={own.url}",
            "--model-key=lex=LEX_KEY",
        ]
        studio.quick(LEX, *studio.model(), *flags, "a.c")
    assert {(call.body["model"], call.key) for call in own.calls} == {("own", "another-key")}
    assert server.calls == []


def test_a_role_with_another_provider_does_not_inherit_the_address():
    given = {
        "agent": {"model": "ollama:a", "url": "u", "price": "0,0", "rate": "5"},
        "lex_agent": {"model": "anthropic:b"},
        "cfg_agent": {"model": "ollama:c"},
    }
    assert options_for("lex_agent", given) == {"model": "anthropic:b", "rate": "5"}
    assert options_for("cfg_agent", given) == {"model": "ollama:c", "url": "u", "rate": "5"}


def test_ollama_gets_the_output_cap_and_is_asked_for_its_context(studio, server):
    studio.teach(LEX, "a.c")
    words = [LEX, "--model=ollama:scripted", "--model-context=8192", "a.c"]
    server.ollama_context = 300
    assert "in the 300 of ollama:scripted" in studio.quick(*words, status=3).stderr
    server.ollama_context = 2048
    studio.quick(*words)
    assert all("max_tokens" in call.body and call.enforced_schema for call in server.calls)
    assert studio.status_of() == 42


def test_a_password_in_the_address_is_not_stored(studio, server):
    studio.teach(LEX, "a.c")
    url = server.url.replace("//", "//me:hunter2@")
    studio.quick(LEX, "--model=openai:scripted", f"--model-url={url}", "a.c")
    assert not any(b"hunter2" in path.read_bytes() for path in studio.home.iterdir())


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--model=gpt", "--model takes [ROLE=]PROVIDER:NAME, where PROVIDER is one of anthropic,"),
        ("--model=lexer=openai:x", "not 'lexer=openai:x'"),
        ("--model-url=localhost:80", "--model-url takes an address such as"),
        (f"--model-key={KEY}", "the name of an environment variable, and never a key"),
        ("--model-rate=fast", "as in 50/min or 2/s; not 'fast'"),
        ("--model-timeout=0", "a number of seconds, above 0"),
        ("--model-context=8k", "a whole number"),
        ("--model-price=3", "as in 3,15"),
        ("--budget=1.50", "dollars, as in 1.50usd; not '1.50'"),
        ("--budget=", "budget"),
        ("--plugin-opt=agent.modle=x", "agents have no option 'modle'; their options are: model,"),
        ("--plugin-opt=lex_agent.schema=loose", "auto or strict or prompted"),
        ("--agent-definition=.", "the folder has no definition"),
    ],
)
def test_a_bad_setting_is_refused_before_any_call(studio, server, flag, message):
    process = studio.quick(LEX, *studio.model(), flag, "a.c", status=2)
    assert message in process.stderr
    assert KEY not in process.stderr
    assert server.calls == []


@pytest.mark.parametrize("source", [b"a", "é€".encode(), b"\xe9\xff", "\uf7e9".encode() + b"\xe9"])
def test_any_bytes_reach_a_model_and_come_back(source):
    text = as_text(source.decode("latin-1"))
    assert as_bytes(text.encode().decode()) == source.decode("latin-1")
