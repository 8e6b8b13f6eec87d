"""Neither a program nor a compile can harm another trial, stall the run or outlive it."""

import contextlib
import signal
import subprocess
import time
from pathlib import Path

import pytest

from c89.core.verify.sandbox import find_sandbox
from tests.support import C89, require, require_sandbox
from tests.verify.suite import column


def processes_in(folder):
    """Those whose command, environment or working directory names the folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            said = (process / "cmdline").read_bytes() + (process / "environ").read_bytes()
            if bytes(folder) in said + bytes((process / "cwd").readlink()):
                found.append(process.name)
    return found


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("has_bubblewrap", [True, False])
def test_limits_on_programs(suite, has_bubblewrap):
    if not has_bubblewrap:
        suite.keep_only("as", "ld")
    suite.case("sleeps", "close(1); close(2); fork(); sleep(600)", "")
    suite.case("floods", 'for (;;) printf("%9999d", 1)', "")
    suite.case("crashes", "raise(11)", "")
    suite.case("leaves_a_child", "if (fork() == 0) sleep(600)", "")
    suite.case("is_greedy", 'printf("%d%d", !malloc(1 << 20), !malloc(100 << 20))', "01")
    suite.case("is_alone", 'char *getenv(); printf("%d %d", getchar(), !getenv("HOME"))', "-1 1")
    cases = suite.verify("--timeout=2", "--memory=64", "--no-blame", "-j2", status=1)
    failures = {name: case["outcome"]["ending"] for name, case in cases.items() if case["reason"]}
    assert failures == {"sleeps": "timed-out", "floods": "too-much-output", "crashes": "signalled"}
    is_confined = has_bubblewrap and find_sandbox() is not None
    assert suite.process.stderr.count("outside a sandbox") == (0 if is_confined else 1)
    eventually(lambda: not processes_in(suite.scratch))


def test_the_sandbox_shows_only_a_scratch_folder(suite):
    require_sandbox()
    paths = (suite.folder / "a.c", "/usr", "/", ".")
    checks = "".join(f'printf("%d ", access("{path}", 2));' for path in paths)
    suite.case("looks_around", checks, "-1 -1 -1 0 ")
    assert suite.verify()["looks_around"]["verdict"] == "pass"


def test_qemu_runs_the_programs(suite):
    require("qemu-x86_64")
    # qemu hides itself in /proc, but it has threads of its own.
    count = 'void *opendir(), *readdir(), *tasks = opendir("/proc/self/task"); int entries = -2;'
    suite.case(
        "threads", count + 'while (readdir(tasks)) entries++; printf("%d", entries > 1)', "1"
    )
    suite.case("crashes", "raise(11)", "")
    cases = suite.verify("--runner", "qemu", "--no-blame", "-j1", status=1)
    assert cases["crashes"]["outcome"]["ending"] == "signalled"
    assert cases["threads"]["verdict"] == "pass"


def test_a_compile_harms_only_its_own_trial(suite):
    for name in ("aborts", "exits", "hangs", "sound", "sound_too"):
        suite.case(name, f"int {name}", "")
    suite.plugin(
        "wild.py",
        """
        import os, time
        seen = []

        @hookimpl
        def c89_lex(request, host):
            assert not seen
            seen.append(request)
            print("noise")
            if "aborts" in request.text:
                os.abort()
            if "exits" in request.text:
                os._exit(0)
            if "hangs" in request.text:
                time.sleep(600)
            return host.ask_default(request)
        """,
    )
    flags = ["--plugins=lex=wild.py", "--compile-timeout=3", "--no-blame", "-j1"]
    cases = suite.verify(*flags, status=1)
    assert {name: each["detail"] for name, each in column(cases, "outcome").items()} == {
        "aborts": "c89 was ended by a signal: Aborted",
        "exits": "c89 stopped unfinished, with status 0",
        "hangs": "c89 ran past its time limit",
        "sound": "",
        "sound_too": "",
    }
    assert suite.report["counts"]["passed"] == 2


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_nothing(suite, ending):
    suite.case("sleeps", 'creat("started", 0600); sleep(600)', "")
    with subprocess.Popen(
        [C89, "verify", "cases", "--timeout=600"],
        cwd=suite.folder,
        env=suite.environment,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        eventually(lambda: list(suite.scratch.glob("c89-trial-*/run/started")))
        process.send_signal(ending)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == (130 if ending == signal.SIGINT else -ending)
    eventually(lambda: not processes_in(suite.scratch))
    assert not list(suite.scratch.iterdir())
