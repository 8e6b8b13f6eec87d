"""The messages: docs/exec.md is true, and they carry all that any plugin needs."""

import json
import re
import shlex
import sys
import time

import jsonschema
import pytest

import c89
from c89.contracts import wire
from c89.contracts.wire import messages
from c89.core.driver.build import build_observed
from c89.core.host.stats import Stats
from tests.external.scripts import RELAY, plugin, recorded_processes, say, script
from tests.support import COMPILING_ROLES, TESTS

PAGE = (TESTS.parent / "docs" / "exec.md").read_text()
TOUR = TESTS / "host" / "tour.c"
BRIDGE = shlex.join([sys.executable, str(TESTS / "external" / "bridge.py")])

TAP = """
    copy() {
        while read -r line; do printf '%s %s\\n' "$1" "$line" >> log; printf '%s\\n' "$line"; done
    }
    copy '>' | "$@" | copy '<'
"""


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def assert_matches_schema(transcript):
    definitions = c89.schema("exec")["$defs"]
    for line in transcript.splitlines():
        side = "from_c89" if line[0] == ">" else "from_plugin"
        schema = {"$ref": f"#/$defs/{side}", "$defs": definitions}
        jsonschema.Draft202012Validator(schema).validate(json.loads(line[2:]))


def test_the_transcript_is_true(project):
    project.write("page", block("sh")).chmod(0o755)
    script(project, "tap", TAP)
    script(project, "counting", "exec ./tap ./page")
    project.environment["PATH"] = f"{sys.prefix}/bin:{project.environment['PATH']}"
    process = project.run("sh", "-ec", block("console").replace("$ ", ""))
    assert process.returncode == 0 and "keywords=1" in process.stderr
    transcript = (project.folder / "log").read_text()
    assert transcript == block("text").replace("\n    ", "")
    assert_matches_schema(transcript)


def test_the_page_has_every_message(project):
    schema = json.loads(project.c89("schema", "exec").stdout)
    for message in messages.Message.__subclasses__():
        assert f"`{message.__struct_config__.tag}`" in PAGE
        for field in schema["$defs"][message.__name__]["properties"]:
            assert f"`{field}`" in PAGE


def test_a_report(project, command):
    selector = plugin(project, f"echo '{block('json').strip()}'" + RELAY)
    said = command(f"--plugins=lex={selector}", "-S", "a.c")
    assert "a.c:1:5: warning: a goto" in said


def test_a_decline_withdraws_reports(project, command):
    error = say("report", diagnostic={"kind": "error", "code": "no", "message": "no"})
    selector = plugin(project, f"{error}; {say('decline', reason='too long')}")
    said = command(f"--plugins=lex={selector}", "--stats", "a.c")
    assert "lex plugin 'mine' declined: too long; handed to 'lex_lark'" in said
    assert project.status_of() == 42


def test_reading_a_source(project, command):
    (project.folder / "b.h").write_bytes(b"/* \xff */\n")
    reads = [f"""{say("read_source", path=path)}; head -n 1 >> log""" for path in ("b.h", "c.h")]
    command(f"--plugins=lex={plugin(project, '; '.join(reads) + RELAY)}", "-S", "a.c")
    replies = map(json.loads, (project.folder / "log").read_bytes().splitlines())
    assert [reply["text"] for reply in replies] == ["/* \xff */\n", None]


def test_unknown_fields_and_spacing_do_not_matter(project, command):
    count = r"""printf ' { "mood": [1], "counter": "n", "type": "count" }\r\n'"""
    selector = plugin(project, count + RELAY, colour="blue")
    assert " n=1\n" in command(f"--plugins=lex={selector}", "--stats", "-S", "a.c")


def test_a_shell_script_plays_every_role(project, command):
    command("-O2", TOUR, "-o", "plain")
    selector = plugin(project, roles=COMPILING_ROLES, first="echo $$ >> pids")
    words = [f"--plugins={role}={selector}" for role in COMPILING_ROLES]
    calls = project.calls("-O2", TOUR, *words)
    assert all(calls[role, "mine"] for role in COMPILING_ROLES)
    assert (project.folder / "a.out").read_bytes() == (project.folder / "plain").read_bytes()
    # The second took the requests that came while the first was waiting.
    assert len(recorded_processes(project)) == 2


def test_a_backend(project, command):
    said = command(f"--plugins=backend={plugin(project, roles=['backend'])}", "--stats", "a.c")
    assert re.search(r"\nbackend +mine +1 ", said) and project.status_of() == 42


# It gives back the code that it was given.
UNCHANGED = """
import json, sys
kind = sys.argv[1]
role, contract = f"{kind}_pass", f"passes.{kind.title()}PassAnswer"
field = "function" if kind == "machine" else kind
input()
print(json.dumps({"type": "ready", "protocol": 1, "roles": [role]}), flush=True)
for line in sys.stdin:
    document = json.loads(line)["document"]
    document.update(contract=contract, body={field: document["body"][field], "keeps": []})
    print(json.dumps({"type": "answer", "document": document}), flush=True)
"""


def test_every_kind_of_pass(project, command):
    project.write("same.py", UNCHANGED)
    kinds = ("function", "module", "machine", "allocated")
    passes = [f"exec:{shlex.quote(sys.executable)} same.py {kind}" for kind in kinds]
    said = command(f"--passes={','.join(passes)}", "--stats", "a.c")
    assert re.search(r"\npass +same +7 ", said) and project.status_of() == 42


@pytest.mark.slow
def test_the_built_ins_work_from_another_process(project):
    project.c89("-O2", "--passes=promote,inline,gvn", TOUR, "-o", "plain")
    words = [f"--plugins={role}=exec:{BRIDGE}" for role in COMPILING_ROLES]
    words += [f"--passes=promote,exec:{BRIDGE} inline,exec:{BRIDGE} gvn"]
    calls = project.calls("-O2", TOUR, *words)
    assert all(calls[role, "bridge"] for role in [*COMPILING_ROLES, "pass"])
    assert (project.folder / "a.out").read_bytes() == (project.folder / "plain").read_bytes()


@pytest.mark.slow
def test_diagnostics_come_through_whole(project):
    project.write("a.c", '#warning caf\xe9\nint n;\nchar n;\nint f(void) { return "x" * 2; }\n')
    words = [f"--plugins={role}=exec:{BRIDGE}" for role in COMPILING_ROLES]
    expected = project.c89("a.c", status=1).stderr
    assert "note:" in expected and project.c89("a.c", *words, status=1).stderr == expected


@pytest.mark.slow
def test_a_verifier_runs_trials(project):
    project.write("cases/good.c", "int main(void) { return 0; }")
    project.write("cases/good.out", "")
    project.write("cases/bad.c", "int main(void) { return missing; }")
    project.write("cases/bad.out", "")
    lexer = f"--plugins=lex={plugin(project)} 'a,b'"
    expected = project.c89("verify", "cases", "-j1", lexer, status=1).stdout
    verifier = f"--plugins=verify={script(project, 'tap', TAP)} {BRIDGE}"
    assert project.c89("verify", "cases", "-j1", lexer, verifier, status=1).stdout == expected
    transcript = (project.folder / "log").read_text()
    assert "1 passed, 1 failed" in expected and '"type":"outcomes"' in transcript
    assert_matches_schema(transcript)


def test_the_clock_stands_still_during_a_call(project, command, monkeypatch):
    real_clock, leaps = time.monotonic, []
    monkeypatch.setattr(time, "monotonic", lambda: real_clock() + sum(leaps))
    monkeypatch.setattr(time, "leap", leaps.append, raising=False)
    project.plugin(
        "slow.py",
        """
        import time

        @hookimpl
        def c89_typecheck(request, host):
            time.leap(1000)
            return host.ask_default(request)
        """,
    )
    selector = plugin(project, RELAY.replace("printf", "sleep 0.2; printf"), ["symbols"])
    command(f"--plugins=symbols={selector},typecheck=./slow.py", "-S", "a.c")
    assert leaps


def test_json_is_not_time_in_the_role(project, monkeypatch):
    ticks = []

    def costly(function):
        return lambda argument: ticks.append(1) or function(argument)

    monkeypatch.chdir(project.folder)
    monkeypatch.setattr(wire, "encode", costly(wire.encode))
    monkeypatch.setattr(wire, "decode", costly(wire.decode))
    options = c89.Options(plugins=[f"lex={plugin(project)}"], product="assembly")
    usages = build_observed(["a.c"], None, options, [], stats=Stats(lambda: len(ticks) * 1.0)).stats
    assert {(each.role, each.plugin): each.seconds for each in usages if each.seconds} == {
        ("host", "json"): 3
    }
