"""`c89 plugins check` and `assert_conforms`, as an author uses them."""

import json
import shlex
import signal
import subprocess

import pytest

import c89
from c89.testing import assert_conforms
from tests.conformance.planted import PLANTED
from tests.support import C89

CHATTY = """
options = {"word": "hello"}

@hookimpl
def c89_cfg(request, host):
    print(host.option("word"))
    if host.option("word") == "no":
        raise ValueError("it was told so")
    if len(request.targets) < 4:
        host.decline("too easy")
    return host.ask_default(request)
"""

ECHO = """\
#!/bin/sh
read -r hello
echo '{"type":"ready","protocol":1,"roles":["lex"]}'
while read -r request; do
    case $request in *"$1"*) eval "$2";; esac
    echo '{"type":"ask_default"}'
    read -r answer
    printf '%s\\n' "$answer"
done
"""


def check(project, *words, status=0):
    return project.c89("plugins", "check", *words, "--count", "1", status=status)


def only_check(process):
    document = json.loads(process.stdout)
    [entry] = document["checks"]
    assert (document["version"], document["passed"]) == (1, entry["passed"])
    return entry


def test_an_installed_plugin_passes_and_its_prints_are_not_shown(project):
    project.install("chatty", ["cfg"], CHATTY)
    process = check(project, "chatty")
    lines = process.stdout.splitlines()
    assert [line.split()[:2] for line in lines[2:6]] == [
        ["ok", stage] for stage in ("loading", "generated", "programs", "determinism")
    ]
    assert "it answered 0 itself, delegated " in process.stdout
    assert "declined 0" not in process.stdout
    assert lines[-1] == "chatty conforms as cfg."
    assert "hello" not in process.stdout + process.stderr
    assert project.files() == ["a.c", "site"]


def test_a_failure_shows_the_request_the_rule_and_a_command(project):
    project.write("mine.py", PLANTED["forgets_loops"].source)
    users = project.write("c89-failures/mine-cfg-1.json", "the user's own")
    report = check(project, "cfg=./mine.py", status=1).stdout
    assert "FAILED   generated requests" in report
    assert "The rule 'loop-headers':" in report
    assert "saved as c89-failures/mine-cfg-2.json:\n    b0 -> b1\n    b1 -> b1\n" in report
    assert users.read_text() == "the user's own"
    command = shlex.split(report.partition("To see it again:\n")[2].splitlines()[0])
    assert command[1:] == ["replay", "c89-failures/mine-cfg-2.json", "--plugins=cfg=./mine.py"]
    assert "broke the rule 'loop-headers'" in project.run(*command).stderr


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["nothing"], "unknown plugin 'nothing'; the choices are: "),
        (["./mine.py"], "say which role it plays: c89 plugins check ROLE=./mine.py"),
        (["lexer=lex_lark"], "unknown role 'lexer'"),
        (["lex=./mine.py"], "there is no plugin file './mine.py'"),
        (["lex="], "name a plugin after 'lex='"),
        (["lex_lark,dce"], "name one plugin at a time"),
        (["lex_agent"], "score an agent with c89 agents eval lex"),
        (["cfg=agent"], "score an agent with c89 agents eval cfg"),
        (["lex_lurk"], "did you mean 'lex_lark'?"),
    ],
)
def test_a_bad_selector_is_a_usage_error(words, complaint):
    with pytest.raises(c89.UsageError) as raised:
        assert_conforms(*words)
    assert complaint in str(raised.value)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["dce", "--count", "0"], "the count must be 1 or more"),
        (["dce", "--plugin-timeout", "0"], "the time limit must be"),
        (["dce", "--plugin-opt", "dce.speed=2"], "'dce' has no option 'speed'"),
        (["module_pass=dce"], "'dce' is a function_pass, not a module_pass"),
    ],
)
def test_bad_options_exit_with_2(words, complaint, project):
    assert complaint in project.c89("plugins", "check", *words, status=2).stderr


@pytest.mark.slow
def test_delegation_can_be_forbidden(project):
    project.plugin("chatty.py", CHATTY)
    entry = only_check(check(project, "cfg=./chatty.py", "--json", "--no-delegation", status=1))
    assert entry["finding"]["kind"] == "delegation"
    assert entry["finding"]["request"] == "b0 -> exit\n"
    assert "too easy" in entry["finding"]["message"]
    assert entry["requests"]["answered"] == 0
    assert [stage["status"] for stage in entry["stages"]][:3] == ["passed", "failed", "not-run"]


@pytest.mark.slow
def test_options_reach_the_plugin_and_the_command(project):
    project.plugin("chatty.py", CHATTY)
    words = ["cfg=./chatty.py", "--json", "--plugin-opt", "chatty.word=no"]
    finding = only_check(check(project, *words, status=1))["finding"]
    assert finding["printed"] == "no"
    assert "it was told so" in project.run("sh", "-c", *finding["commands"]).stderr


@pytest.mark.slow
def test_a_program_is_checked_like_any_plugin(project, check):
    program = project.write("echo it", ECHO)
    program.chmod(0o755)
    selector = f"lex=exec:{shlex.quote(str(program))}"
    [report] = check(f"{selector} 'never, ever' true")
    assert report.finding is None
    assert report.requests.delegated == report.requests.total > 0

    [report] = check(f"{selector} factorial 'echo garbage'")
    assert report.finding.request == "factorial"
    assert "garbage" in project.run("sh", "-c", *report.finding.commands).stderr

    [report] = check(f"{selector} '' 'sleep 600'", timeout=0.5)
    assert report.finding.kind == "hang"
    assert "sent no message in 0.5 s" in project.run("sh", "-c", *report.finding.commands).stderr


@pytest.mark.slow
def test_the_helper_fails_with_the_report(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    project.plugin("chatty.py", CHATTY)
    assert_conforms("cfg=./chatty.py", count=1)
    with pytest.raises(AssertionError, match=r"(?s)ValueError: it was told so.*To see it again"):
        assert_conforms("cfg=./chatty.py", count=1, plugin_options={"chatty.word": "no"})


@pytest.mark.slow
def test_an_interrupted_check_leaves_nothing_behind(project):
    pipe, scratch = project.folder / "pipe", project.folder / "scratch"
    scratch.mkdir()
    project.run("mkfifo", pipe)
    source = "import time\n@hookimpl\ndef c89_cfg(request, host):\n"
    project.plugin("slow.py", source + "    with open('pipe', 'w'):\n        time.sleep(600)\n")
    command = [C89, "plugins", "check", "cfg=./slow.py", "--plugin-timeout", "600"]
    environment = {**project.environment, "TMPDIR": str(scratch)}
    with subprocess.Popen(command, cwd=project.folder, env=environment) as kit, open(pipe) as held:
        kit.send_signal(signal.SIGINT)
        # The pipe ends when the plugin's process does.
        assert held.read() == ""
    assert kit.returncode == 128 + signal.SIGINT
    assert list(scratch.iterdir()) == []
