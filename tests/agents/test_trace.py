"""`c89 trace`."""

import json

from tests.agents.scripted import Say
from tests.agents.studio import trace_of
from tests.support import COMPILING_ROLES

LEX = "--plugins=lex_agent"


def compile_with_one_retry(studio):
    studio.write("a.c", "int main(void) { return 6 * 7; }\nint a[2];")
    studio.teach(LEX, "a.c")
    studio.server.intercept = lambda call: (
        Say({"tokens": ["int"]}) if "main" in call.piece and not call.objections else None
    )
    return trace_of(studio.quick(LEX, *studio.model(), "a.c"))


def test_one_id_follows_a_compile_through_every_role(studio):
    trace = compile_with_one_retry(studio)
    document = json.loads(studio.c89("trace", trace, "--json").stdout)
    assert (document["version"], document["id"]) == (1, trace)
    assert (document["sources"], document["outcome"]) == (["a.c"], "succeeded")
    roles = [each["role"] for each in document["events"] if each["event"] in ("steps", "request")]
    assert set(roles) == set(COMPILING_ROLES)
    assert roles[:4] == ["gate", "preprocess", "lex", "parse"]
    assert roles[-1] == "link"


def test_the_chain_has_prompts_answers_and_verdicts(studio):
    trace = compile_with_one_retry(studio)
    shown = " ".join(studio.c89("trace", trace[:6]).stdout.split())
    for part in [
        "lex played by openai:scripted at http://127.0.0.1:",
        "lex_agent/definition.json (shipped, SHA-256 ",
        "preprocess preprocess_std: 1 request",
        "system | You are the phase 'lex' of a C compiler",
        "refused by 'cover' no token holds 'main(void) { return ' at 4",
        'sent | int main(void) { return 6 * 7; } answer | {"tokens": ["int"]}',
        "and | That breaks the rule 'cover'",
        "lex #1 accepted parse parse_lark: 1 request",
        "regalloc regalloc_linear: 1 request, function 'main'",
    ]:
        assert part in shown
    brief = studio.quick("trace", "last", "--brief", "--role=lex").stdout
    assert "try 2" in brief
    assert "sent" not in brief
    assert "parse" not in brief


def test_traces_are_listed_newest_first(studio):
    assert studio.quick("trace").stdout.startswith("There is no trace")
    traces = [compile_with_one_retry(studio) for _ in range(2)]
    assert [line.split()[0] for line in studio.c89("trace").stdout.splitlines()] == traces[::-1]
    assert "from the cache): accepted" in studio.quick("trace", "last").stdout
    assert "there is no trace 'xyz'" in studio.quick("trace", "xyz", status=2).stderr
