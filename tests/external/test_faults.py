"""Whatever a program does wrong, the error names it, --fallback copes, and no process is left."""

import signal
import subprocess
import sys

import pytest

import c89
from tests.external.scripts import (
    LINGER,
    RELAY,
    assert_all_gone,
    is_running,
    plugin,
    recorded_processes,
    say,
    script,
    wait_until,
)
from tests.support import C89

IMPATIENT = "--plugin-timeout=0.2"
HANG = "touch asked; sleep 900"
FIVE_FUNCTIONS = "".join(f"int f{number}(void) {{ return {number}; }}\n" for number in range(5))


def document(contract, **body):
    return {"format": 1, "contract": contract, "version": 1, "body": body}


FAULTS = {
    "garbage": ("echo Hello there", "a line that is no message (JSON is malformed"),
    "not-utf-8": (r"""printf '{"type":"fail","reason":"\377"}\n'""", "no message"),
    "not-an-object": ("echo []", "no message (Expected `object`, got `array`): '[]'"),
    "unknown-type": (say("shout"), "Invalid value 'shout'"),
    "missing-field": (say("answer"), "missing required field `document`"),
    "greets-again": (say("ready", protocol=1, roles=[]), "it sent 'ready' again"),
    "bad-document": (
        say("answer", document=document("lex.LexAnswer", tokens=[{"kind": "word"}])),
        "'answer' is wrong: Invalid enum value 'word' - at `$.body.tokens[0].kind`",
    ),
    "another-role's-answer": (
        say("answer", document=document("emit.EmitAnswer", assembly="")),
        "holds emit.EmitAnswer, where lex.LexAnswer is needed",
    ),
    "wrong-answer": (
        say("answer", document=document("lex.LexAnswer", tokens=[])),
        "broke the rule 'cover'",
    ),
    "asks-with-an-answer": (
        say("ask", document=document("lex.LexAnswer", tokens=[])),
        "where a request is needed",
    ),
    "bad-diagnostic": (say("report", diagnostic={"kind": "fatal"}), "at `$.diagnostic.kind`"),
    "unlisted-option": (say("option", key="speed"), "does not list 'speed'"),
    "runs-trials": (say("run_trials", trials=[]), "only for the verify role"),
    "fails": (say("fail", reason="out of ideas"), "failed: out of ideas"),
    "exit": ("echo 'no can do' >&2; exit 7", "status 7 while c89 was waiting for it; its"),
    "crash": ("ulimit -c 0; kill -s SEGV $$", "ended by a signal (Segmentation fault)"),
    "half-a-line": ("""printf '{"type":'; exit""", """its last line has no end: '{"type":'"""),
}


@pytest.mark.parametrize(("misdeed", "expected"), FAULTS.values(), ids=FAULTS)
def test_a_fault_in_a_request(project, command, misdeed, expected):
    selector = plugin(project, misdeed, first=LINGER)
    said = command(f"--plugins=lex={selector}", "-S", "a.c", status=3)
    assert said.startswith("c89: error: lex plugin 'mine' ") and expected in said
    said = command(f"--plugins=lex={selector}", "--fallback", "-S", "a.c")
    assert expected in said and "handed to 'lex_lark'" in said
    assert "twice:" in (project.folder / "a.s").read_text()
    assert_all_gone(project)


READY = say("ready", protocol=1, roles=["lex"])
STALLS = {
    "at-the-start": ("sleep 900", "cannot be loaded: it sent no message in 0.2 s"),
    "in-a-request": (f"{READY}; cat > request", "failed: it sent no message in 0.2 s"),
    "never-reads": (f"{READY}; sleep 900", "failed: it did not read its input in 0.2 s"),
    "trickle": ("while printf x; do sleep 0.01; done", "it sent no message in 0.2 s"),
    "flood-of-remarks": ("yes help >&2", "it sent no message in 0.2 s"),
}


@pytest.mark.parametrize(("misdeed", "expected"), STALLS.values(), ids=STALLS)
def test_a_stall(project, command, misdeed, expected):
    # More than a pipe holds.
    project.write("a.c", f'char *s = "{"x" * 200_000}";')
    selector = script(project, "mine", f"{LINGER}\n{misdeed}")
    # A busy machine may make it miss the limit at an earlier step than the one meant.
    for _ in range(10):
        said = command(f"--plugins=lex={selector}", IMPATIENT, "-fsyntax-only", "a.c", status=3)
        if expected in said and (project.folder / "pids").exists():
            break
    assert "plugin 'mine'" in said and expected in said and len(said) < 3000
    assert_all_gone(project)


HANDSHAKES = {
    "exit": ("exit 0", "it exited with status 0"),
    "echo": ("cat", "its first message must be of the type 'ready'"),
    "endless-garbage": ("yes", "no message (JSON is malformed"),
    "no-protocol": (say("ready", roles=["lex"]), "missing required field `protocol`"),
    "newer-protocol": (say("ready", protocol=2, roles=7), "speaks version 1: upgrade c89"),
    "newer-contract": (
        say("ready", protocol=1, roles=["lex"], contract_versions={"lex": 99}),
        "version 99 of the lex contract",
    ),
    "unknown-role": (say("ready", protocol=1, roles=["lexer"]), "`roles` has 'lexer', but"),
    "another-role": (say("ready", protocol=1, roles=["parse"]), "has no lex in its `roles`"),
    "bad-option": (say("ready", protocol=1, roles=[], options={"n": 1}), "at `$.options[...]`"),
}


@pytest.mark.parametrize(("misdeed", "expected"), HANDSHAKES.values(), ids=HANDSHAKES)
def test_a_fault_in_the_handshake(project, command, misdeed, expected):
    selector = script(project, "mine", f"echo $$ >> pids\n{misdeed}")
    said = command(f"--plugins=lex={selector}", "-fsyntax-only", "a.c", status=3)
    assert said.startswith("c89: error: plugin 'mine' ") and expected in said
    assert expected in command(f"--plugins=lex={selector}", "--fallback", "-fsyntax-only", "a.c")
    assert_all_gone(project)


def test_a_script_without_an_interpreter(project, command):
    project.write("mine", "echo").chmod(0o755)
    assert "first line must be #!" in command("--plugins=lex=exec:./mine", "a.c", status=3)


def test_the_error_ends_with_what_it_said_last(project):
    selector = plugin(project, r"seq 300000 >&2; printf 'oh \033[0m no\n' >&2; exit 1")
    said = project.c89(f"--plugins=lex={selector}", "a.c", status=3).stderr
    assert said.endswith("\n  299999\n  300000\n  oh  [0m no\n") and len(said.splitlines()) == 13
    assert project.files() == ["a.c", "mine"]


def test_a_flood_of_remarks_does_not_stop_a_right_answer(project, command):
    said = command(f"--plugins=lex={plugin(project, 'seq 300000 >&2' + RELAY)}", "-S", "a.c")
    assert said.startswith("[940319 bytes are left out]\n") and said.endswith("\n300000\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("misdeed", "expected"),
    [("cat /dev/zero", "more than 512 MiB in one line"), ("exec sleep 900 >&-", "it closed its")],
)
def test_an_output_that_never_brings_a_line(project, misdeed, expected):
    selector = plugin(project, misdeed, first="echo $$ >> pids")
    assert expected in project.c89(f"--plugins=lex={selector}", "a.c", status=3).stderr
    assert_all_gone(project)


def test_a_crash_costs_one_request(project, command):
    project.write("a.c", FIVE_FUNCTIONS)
    misdeed = """case $request in *'"name":"f1"'*) exit 1;; esac""" + RELAY
    selector = plugin(project, misdeed, ["regalloc"], first="echo $$ >> pids")
    (note,) = command(f"--plugins=regalloc={selector}", "--fallback", "-S", "a.c").splitlines()
    assert "failed on function 'f1'" in note
    assert len(recorded_processes(project)) == 2


@pytest.mark.parametrize(("misdeed", "starts"), [("exit", 3), (say("fail", reason="no"), 1)])
def test_a_program_that_always_fails(project, command, misdeed, starts):
    project.write("a.c", FIVE_FUNCTIONS)
    selector = plugin(project, misdeed, ["regalloc"], first="echo $$ >> pids")
    notes = command(f"--plugins=regalloc={selector}", "--fallback", "-S", "a.c").splitlines()
    assert len(notes) == 5 and sum("is given up" in note for note in notes) == 2 * (starts == 3)
    assert len(recorded_processes(project)) == starts


def test_services_that_ask_each_other_for_ever(project, command):
    project.write("a.c", "int a[2];")
    command("--emit=consteval", "--save-requests=.", "a.c")
    command("--emit=declarator", "--save-requests=.", "a.c")
    asking = """
        case $request in *'"role":"consteval"'*) other=declarator;; *) other=consteval;; esac
        printf '{"type":"ask","document":%s}\\n' "$(cat $other-000001.json)"
    """
    selector = plugin(project, asking, ["consteval", "declarator"], first="echo $$ >> pids")
    said = command(f"--plugins=consteval={selector},declarator={selector}", "a.c", status=3)
    assert "nested 16 deep" in said
    assert_all_gone(project)


def test_another_plugin_s_failure_is_not_the_program_s(project, command):
    project.plugin("broken.py", "@hookimpl\ndef c89_typecheck(request, host): 1 / 0")
    selector = plugin(project, roles=["symbols"], first=LINGER)
    said = command(f"--plugins=symbols={selector},typecheck=./broken.py", "a.c", status=3)
    assert said.startswith("c89: error: typecheck plugin 'broken' failed")
    assert_all_gone(project)


def test_a_misspelt_option_leaves_no_process(project, command):
    selector = plugin(project, first=LINGER, options={"speed": "1"})
    said = command(f"--plugins=lex={selector}", "--plugin-opt=mine.sped=2", "a.c", status=2)
    assert "its options are: speed" in said
    assert_all_gone(project)


@pytest.mark.slow
def test_a_program_that_outstays_its_input(project):
    selector = plugin(project, first=f"trap '' TERM HUP; {LINGER}", last="sleep 900")
    project.c89(f"--plugins=lex={selector}", "a.c")
    assert project.status_of() == 42
    assert_all_gone(project)


def stopped(project, number, *words):
    """How a command ends that is sent the signal while the plugin hangs."""
    with subprocess.Popen(words, cwd=project.folder, env=project.environment) as process:
        try:
            wait_until((project.folder / "asked").exists)
            process.send_signal(number)
            return process.wait(120)
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_signal_to_c89(project, number, status):
    selector = plugin(project, HANG, first=LINGER)
    words = (f"--plugins=lex={selector}", "--fallback", "--plugin-timeout=900", "a.c")
    assert stopped(project, number, C89, *words) == status
    assert "a.out" not in project.files()
    assert_all_gone(project)


INTERRUPTED_CALLER = """
import os, c89
plugins = ["lex=exec:./mine", "parse=exec:./mine again"]
try:
    c89.build(["a.c"], options=c89.Options(plugins=plugins, fallback=True, plugin_timeout=900))
except KeyboardInterrupt:
    c89.build(["a.c"])
try:
    os.waitpid(-1, os.WNOHANG)
except ChildProcessError:
    raise SystemExit(77)
"""


def test_ctrl_c_in_a_library_call(project):
    plugin(project, HANG, ["lex", "parse"], first=LINGER)
    assert stopped(project, signal.SIGINT, sys.executable, "-c", INTERRUPTED_CALLER) == 77
    assert project.status_of() == 42 and len(recorded_processes(project)) == 2
    assert_all_gone(project)


def test_a_library_call_ends_its_programs(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    selector = plugin(project, first="echo $$ >> pids", last="echo goodbye > log")
    c89.build(["a.c"], options=c89.Options(plugins=[f"lex={selector}"]))
    assert not any(map(is_running, recorded_processes(project)))
    assert (project.folder / "log").read_text() == "goodbye\n"


@pytest.mark.slow
def test_the_conformance_kit_shows_a_fault_without_c89_s_frames(project):
    selector = plugin(project, "echo 'no can do' >&2; exit 7", first=LINGER)
    printed = project.c89("plugins", "check", f"lex={selector}", "--count=1", status=1).stdout
    assert "status 7" in printed and "no can do" in printed and 'File "' not in printed
    assert_all_gone(project)


@pytest.mark.slow
def test_verify_keeps_both_time_limits(project):
    project.write("a.out", "")
    project.write("a.c", "int main(void) { return 0; }")
    words = ("verify", "a.c", "--no-blame", f"--plugins=lex={plugin(project, HANG, first=LINGER)}")
    assert "no message in 1 s" in project.c89(*words, "--plugin-timeout=1", status=1).stdout
    assert "past its time limit" in project.c89(*words, "--compile-timeout=3", status=1).stdout
    assert_all_gone(project)
