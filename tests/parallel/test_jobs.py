"""-j: the same bytes and messages from any number of workers, make's jobserver, and faults."""

import os
import signal
import subprocess
import sys

import pytest

from tests.support import C89, require

# Python loads this at start-up. It notes each fork, and then does to the child what a test asks.
WATCHER = """
    import os

    def in_child():
        with open(os.environ["FORKS"], "a") as log:
            print(os.getpid(), file=log)
        exec(os.environ.get("IN_WORKER", ""), globals())

    os.register_at_fork(after_in_child=in_child)
    exec(os.environ.get("IN_PARENT", ""))
"""
# The first task's thread says so, and then never gets on.
STALL = """
import threading, time
threading.Thread.run = lambda self: (os.write(2, b"stalled\\n"), time.sleep(600))
"""
BREAK_ISEL = """
from c89.plugins import x86_asm
from c89.contracts.hooks import hookimpl

def c89_isel(request, host, select=x86_asm.c89_isel):
    assert request.function.name not in ("f20", "f50"), "planted"
    return select(request, host)

x86_asm.c89_isel = hookimpl(c89_isel)
"""
SOURCES = ["a.c", "b.c", "c.c", "d.c"]
# Passes that find nothing to do make a source count as costly, and take little time.
BIG = ["--passes=promote" + ",tail_recursion" * 60, "big.c"]
TOKENS = b"+-"


@pytest.fixture
def forks(project, tmp_path_factory):
    """Lays out sources, and gives the workers started since the last call, which must be gone."""
    log, scratch = tmp_path_factory.mktemp("log") / "forks", tmp_path_factory.mktemp("scratch")
    project.write("site/sitecustomize.py", WATCHER)
    project.environment.update(FORKS=str(log), TMPDIR=str(scratch))
    project.environment.pop("MAKEFLAGS", None)
    padding = f"/* {'.' * 9000} */\n"
    project.write("shared.h", "int b(void), c(void), d(void);\n")
    project.write("a.c", f'#include "shared.h"\n{padding}int main(void) {{ return b() + d(); }}\n')
    for name in "bcd":
        function = f"int {name}(void) {{ int unused; return 21; }}\n"
        project.write(f"{name}.c", f'#include "shared.h"\n{padding}{function}')
    body = 'static int n; while (k--) s += p[k] * %d + "text"[k & 3]; return s * 1.5 + n++;'
    functions = [f"int f{n}(int *p, int k, int s) {{ {body % n} }}\n" for n in range(100)]
    project.write("big.c", "".join(functions))

    log.touch()

    def count():
        workers = log.read_text().split()
        log.write_text("")
        assert not [worker for worker in workers if os.path.exists(f"/proc/{worker}")]
        assert list(scratch.iterdir()) == []
        return len(workers)

    return count


@pytest.fixture
def tokens(project):
    """A jobserver as make 4.4 has it. Gives the tokens that are in it, and puts in others."""
    path = project.folder / "job server"
    os.mkfifo(path)
    descriptor = os.open(path, os.O_RDWR | os.O_NONBLOCK)
    address = str(path).replace(" ", "\\ ")
    project.environment["MAKEFLAGS"] = f"k -j3 --jobserver-auth=fifo:{address} -- X=-j1"

    def exchange(new=b""):
        os.write(descriptor, b"$")
        found = os.read(descriptor, 100)[:-1]
        os.write(descriptor, new)
        return bytes(sorted(found))

    exchange(TOKENS)
    yield exchange
    os.close(descriptor)


def built(project, outputs, *words, status=0):
    """What a command said, less the times in `--stats`, and what it made."""
    said = project.c89(*words, status=status).stderr
    messages, _, stats = said.partition("role        plugin")
    rows = [line.split() for line in stats.splitlines()[1:-1]]
    made = [(project.folder / output).read_bytes() for output in outputs]
    return messages, sorted(row[:3] + row[4:] for row in rows), made


def test_functions_give_the_same_bytes_and_stats(project, forks):
    words = ["-g", "-S", "--stats", "-O2", "--passes=default", *BIG]
    serial = built(project, ["big.s"], "-j1", *words)
    assert forks() == 0
    assert built(project, ["big.s"], "-j", "3", *words) == serial
    assert forks() > 1
    assert ["isel", "x86_asm", "100"] in [row[:3] for row in serial[1]]


def test_sources_give_the_same_bytes_messages_and_stats(project, forks):
    project.write("e.s", '.section .note.GNU-stack,""\n.warning "from as"\n')
    words = "-g -Wall -MD -MF all.d --stats --check --fallback a.c b.c e.s c.c d.c".split()
    serial = built(project, ["a.out", "all.d"], "-j1", *words)
    assert built(project, ["a.out", "all.d"], "-j3", *words) == serial
    assert forks() == 3
    assert serial[0].count("unused variable") == 3 and "from as" in serial[0]
    assert project.status_of() == 42
    assert "would overwrite" in project.c89("-j3", *SOURCES, "-oshared.h", status=2).stderr


def test_errors_in_sources_come_in_order(project, forks):
    project.write("b.c", f"/* {'.' * 9000} */ int b(void) {{ return missing; }}\n")
    project.write("d.c", f"/* {'.' * 9000} */ int d(void) {{ return 1 +; }}\n")
    before, words = project.files(), ["-c", "-Wall", *SOURCES]
    spread = built(project, ["a.o", "c.o"], "-j3", *words, status=1)
    assert forks() == 3 and project.files() == sorted([*before, "a.o", "c.o"])
    assert built(project, ["a.o", "c.o"], "-j1", *words, status=1) == spread
    assert spread[0].count("error:") == 2


@pytest.mark.parametrize("inputs", [BIG, [*SOURCES, "big.c"]], ids=["functions", "sources"])
def test_the_first_failure_is_the_same(inputs, project, forks, tokens):
    project.environment["IN_PARENT"] = BREAK_ISEL
    serial = built(project, [], "-j1", "-S", *inputs, status=4)
    assert built(project, [], "-j3", "-S", *inputs, status=4) == serial
    assert "'f20'" in serial[0]
    assert forks() > 1 and tokens() == TOKENS


def test_what_stays_in_one_process(project, forks):
    project.plugin(
        "mine.py", "@hookimpl\ndef c89_cfg(request, host): return host.ask_default(request)"
    )
    project.c89("-j3", "-S", "a.c", "b.c")
    for flag in ("--plugins=cfg=./mine.py", "-E", "--save-requests=saved"):
        project.c89("-j3", "-S", flag, *SOURCES)
    project.c89("-j3", "-S", *SOURCES, "-xc", "-", input="int e;")
    project.c89("-S", *SOURCES, preexec_fn=lambda: os.sched_setaffinity(0, [min(processors())]))
    assert forks() == 0
    project.c89("-S", *SOURCES)
    assert forks() == (min(len(processors()), 4) if len(processors()) > 1 else 0)


def processors():
    return os.sched_getaffinity(0)


def test_python_forks_only_when_asked_and_alone(project, forks):
    script = f"""if True:
        import gc, os, threading, c89
        def workers(**settings):
            c89.build({SOURCES}, options=c89.Options(product="assembly", **settings))
            print(len(open(os.environ["FORKS"]).readlines()), gc.isenabled())
        workers()
        other = threading.Timer(600, print)
        other.start()
        workers(jobs=2)
        other.cancel(), other.join()
        workers(jobs=2)
    """
    assert project.run(sys.executable, "-c", script).stdout == "0 True\n0 True\n2 True\n"
    assert forks() == 2


@pytest.mark.parametrize(
    ("recipe", "flags", "workers"), [("+", "-j2", 2), ("+", "-j9", 3), ("", "", 3), ("+", "-j", 0)]
)
def test_under_make(recipe, flags, workers, project, forks):
    require("make")
    project.write("Makefile", f"all:\n\t{recipe}{C89} -j3 -S {' '.join(SOURCES)}\n")
    made = project.run("make", *flags.split())
    # make complains if a token is missing in the end.
    assert (made.returncode, made.stderr) == (0, "")
    assert forks() == workers


def test_descriptors_are_used_only_if_they_are_the_jobserver(project, forks):
    reader, writer = os.pipe()
    os.write(writer, b"+")
    for flag, inherited, workers in (
        (f"--jobserver-auth={reader},{writer}", (), 0),
        (f"--jobserver-auth={reader},2", (reader,), 0),
        ("--jobserver-auth=fifo:a.c", (), 0),
        (f"--jobserver-fds={reader},{writer}", (reader, writer), 2),
    ):
        project.environment["MAKEFLAGS"] = f" -j {flag}"
        project.c89("-j3", "-S", *SOURCES, pass_fds=inherited)
        assert forks() == workers, flag
    os.close(writer)
    assert os.get_blocking(reader) and os.read(reader, 9) == b"+"
    os.close(reader)


def test_without_tokens_the_build_does_not_wait(project, forks, tokens):
    tokens()
    project.c89("-j3", *SOURCES)
    assert (forks(), tokens(), project.status_of()) == (0, b"", 42)


def test_a_token_that_comes_free_is_used(project, forks, tokens):
    tokens(b"+")
    project.environment["IN_WORKER"] = STALL
    with started(project, "-j3", *SOURCES) as process:
        try:
            assert [process.stderr.readline() for _ in range(2)] == [b"stalled\n"] * 2
            (project.folder / "job server").write_bytes(b"-")
            assert process.stderr.readline() == b"stalled\n"
        finally:
            process.terminate()
    assert (forks(), tokens()) == (3, TOKENS)


def started(project, *words):
    return subprocess.Popen(
        [C89, *words],
        cwd=project.folder,
        env=project.environment,
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize(
    ("send", "number", "inputs"),
    [(os.killpg, signal.SIGINT, SOURCES), (os.kill, signal.SIGTERM, ["a.c", *BIG])],
)
def test_a_signal_leaves_nothing(send, number, inputs, project, forks, tokens):
    project.environment["IN_WORKER"] = STALL
    before = project.files()
    with started(project, "-j2", *inputs) as process:
        first = [process.stderr.readline() for _ in range(2)]
        send(process.pid, number)
        assert (first, process.stderr.read()) == ([b"stalled\n"] * 2, b"")
    assert (process.returncode, forks(), tokens()) == (128 + number, 2, TOKENS)
    assert project.files() == before


@pytest.mark.parametrize(
    ("fault", "inputs", "subject", "how"),
    [
        ("os.kill(os.getpid(), 9)", SOURCES, ".c' ", "was ended by a signal: Killed"),
        ("os._exit(7)", BIG, "the function", "exited with status 7"),
    ],
)
def test_a_worker_that_dies(fault, inputs, subject, how, project, forks, tokens):
    project.environment["IN_WORKER"] = fault
    before = project.files()
    said = project.c89("-j2", "-c", *inputs, status=1).stderr
    assert said.startswith("c89: error: the worker that was compiling")
    assert subject in said and how in said
    # The second worker may be ended before it has noted itself.
    assert forks() in (1, 2)
    assert (tokens(), project.files()) == (TOKENS, before)


def test_a_build_goes_on_where_it_cannot_fork(project, forks, tokens):
    project.environment["IN_PARENT"] = "def fork(): raise BlockingIOError\nos.fork = fork"
    project.c89("-j3", *SOURCES)
    assert (forks(), tokens(), project.status_of()) == (0, TOKENS, 42)


def test_bad_counts(project):
    for word in ("-j0", "-jx", "--registers=-1"):
        assert "takes a number, 1 or more" in project.c89(word, "a.c", status=2).stderr
