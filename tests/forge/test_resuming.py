"""A run outlives its process."""

import shutil
import signal
import subprocess
import threading

import pytest

from tests.agents.scripted import Fail
from tests.forge.scripted import Step, together, use
from tests.forge.work import a_right_allocator
from tests.support import C89, TESTS, eventually


def interrupted(forge, steps, stop, while_waiting=lambda: None):
    """Send the real command the signal `stop`, during the call after `steps`."""
    is_waiting = threading.Event()
    forge.server.play(
        *steps, lambda _: is_waiting.set() or (forge.server.is_stopping.wait() and Step())
    )
    command = [C89, *forge.words("regalloc", "mine", "--budget=300k")]
    with subprocess.Popen(
        command, cwd=forge.folder, env=forge.environment, stderr=subprocess.PIPE, text=True
    ) as process:
        assert is_waiting.wait(300)
        while_waiting()
        process.send_signal(stop)
        return process.stderr.read(), process.wait()


@pytest.mark.slow
def test_a_run_that_is_killed_midway_resumes_and_finishes(forge, server):
    write, *rest = a_right_allocator()
    assert interrupted(forge, [write], signal.SIGKILL)[1] == -signal.SIGKILL
    before = server.last
    with forge.log().open("ab") as log:
        log.write(b'{"record": "replied", "text": "half a li\xc3')
    torn = forge.log().read_bytes()
    assert " unfinished " in forge.c89("forge", "--runs").stdout

    server.play(*rest)
    forge.c89("forge", "--resume")
    resumed = server.requests()[2]
    assert resumed.body["messages"][:-1] == before.body["messages"]
    assert "interrupted" in resumed.prompts[-1]
    assert forge.log().read_bytes().startswith(torn)
    assert " accepted " in forge.c89("forge", "--runs").stdout
    forge.c89("--plugins=regalloc=./mine/src/mine/__init__.py", "a.c")
    assert forge.status_of() == 42


def test_ctrl_c_leaves_a_run_that_only_one_process_can_have(forge, server):
    def try_a_second():
        assert "under way in another process" in forge.quick("forge", "--resume", status=1).stderr

    said, status = interrupted(forge, [use("list")], signal.SIGINT, try_a_second)
    assert (said, status) == ("c89: note: interrupted; c89 forge --resume carries on\n", 130)
    forge.write("mine/example.c", "int edited;")
    forge.quick("forge", "--resume", "--max-calls=2", status=1)
    assert "changed since your last step: example.c." in server.last.prompts[-1]


@pytest.mark.slow
def test_a_signal_ends_the_shell_too(forge, server):
    server.play(use("shell", command="mkfifo pipe; exec sleep 1000 3<> pipe"))
    forge.environment["TMPDIR"] = str(forge.write("scratch/keep", "").parent)
    command, pipe = [C89, *forge.words("regalloc", "mine")], forge.folder / "mine/pipe"
    with subprocess.Popen(
        command, cwd=forge.folder, env=forge.environment, stderr=subprocess.PIPE, text=True
    ) as process:
        eventually(pipe.exists)
        with pipe.open() as held:
            process.terminate()
            assert held.read() == ""
        assert process.stderr.read() == "c89: note: interrupted; c89 forge --resume carries on\n"
        assert process.wait() == 130
    assert [path.name for path in (forge.folder / "scratch").iterdir()] == ["keep"]


def test_calls_that_had_no_result_get_one(forge, server):
    forge.forge(together(use("list", path="src"), use("shell", command="true")))
    lines = forge.log().read_text().splitlines(True)
    first_result = next(n for n, line in enumerate(lines) if '"returned"' in line)
    forge.log().write_text("".join(lines[: first_result + 1]))
    forge.quick(*forge.words("--resume", "--max-calls=2", wire="anthropic"), status=1)
    done, undone = server.last.results
    assert "src/mine" in done and "may or may not have taken effect" in undone


def test_a_providers_fault_leaves_the_run_to_be_resumed(forge, server):
    process = forge.forge(Fail(529), use("list"), Fail(401), status=3)
    assert "trying again" in process.stdout
    assert f"c89 forge --resume {forge.run_id(process)} carries on" in process.stderr
    assert "[agent-key]" in process.stderr
    assert " unfinished " in forge.quick("forge", "--runs").stdout


def test_a_secret_in_the_address_is_not_stored(forge, server):
    url = server.url.replace("//", "//me:hunter2@")
    forge.quick(*forge.words("regalloc", "mine", "--max-calls=1"), f"--model-url={url}", status=1)
    assert "hunter2" not in forge.log().read_text()
    assert "give it again" in forge.quick("forge", "--resume", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"version": 1', '"version": 2', "format 2 is not known: this c89 reads 1"),
        ('{"record": "replied"', "{", "log.jsonl:4: the log is damaged"),
    ],
)
def test_a_log_that_cannot_be_read_is_refused(forge, old, new, complaint):
    run = forge.run_id(forge.forge(use("list")))
    forge.log().write_text(forge.log().read_text().replace(old, new))
    assert complaint in forge.quick("forge", "--resume", run, status=1).stderr


def test_a_log_of_format_1_is_resumed(forge, server):
    forge.quick("plugins", "new", "regalloc", "mine")
    run = forge.home / "forge/runs/0123456789ab"
    shutil.copytree(forge.folder / "mine", run / "before")
    stored = (TESTS / "forge/log-format-1.jsonl").read_text()
    (run / "log.jsonl").write_text(stored.replace("FOLDER", str(forge.folder)))
    forge.quick(*forge.words("--resume", "0123", "--max-calls=1"), status=1)
    assert server.last.results == ["example.c"]
    goal, summary, answer, *_ = server.last.prompts
    assert (goal, answer) == ("Write it.", "The answer to question 1:\nBecause.")
    assert summary.endswith("Little was done.")
