"""Missing tools, signals, full disks and bugs: a clear message, and nothing left behind."""

import errno
import json
import os
import resource
import signal
import subprocess
import sys

import pytest

from c89.core.driver import toolchain
from c89.core.driver.processes import run_process
from tests.support import C89

WAITS = """
    import os

    def wait_deep_down(depth):
        if depth == 5000:
            os.write(2, b"waiting\\n")
        while depth <= 5000:
            wait_deep_down(depth + 1)

    @hookimpl
    def c89_isel(request, host):
        if request.function.name == "late":
            wait_deep_down(0)
        return host.ask_default(request)
"""


@pytest.fixture
def scratch(project, tmp_path_factory, monkeypatch):
    """The folder for temporary files, which must be empty in the end."""
    folder = tmp_path_factory.mktemp("scratch")
    project.environment["TMPDIR"] = str(folder)
    monkeypatch.setenv("TMPDIR", str(folder))
    yield folder
    assert list(folder.iterdir()) == []


def test_a_missing_tool_names_its_package(cc, project, monkeypatch, scratch):
    for present, missing in (((), "as"), (["as"], "ld")):
        with monkeypatch.context() as patch:
            project.keep_only(*present)
            patch.setenv("PATH", project.environment["PATH"])
            said = cc("a.c", status=1).stderr
        assert said == f"c89: error: '{missing}' is not on PATH: install binutils\n"


@pytest.mark.parametrize(
    ("flag", "name", "package"),
    [
        ("-pie", "Scrt1.o", "libc6-dev"),
        ("-shared", "crti.o", "libc6-dev"),
        ("-nostartfiles", "libc.so", "libc6-dev"),
        ("-static", "libgcc_eh.a", "gcc's libgcc-N-dev"),
    ],
)
def test_a_missing_part_of_the_runtime_names_its_package(flag, name, package, cc, monkeypatch):
    exists = os.path.exists
    monkeypatch.setattr("os.path.exists", lambda path: exists(path) and not path.endswith(name))
    said = cc(flag, "a.c", status=1).stderr
    monkeypatch.undo()
    assert f"cannot find {name}: install {package}" in said


def test_a_dynamic_link_needs_nothing_of_gcc(cc, project, monkeypatch):
    monkeypatch.setattr(toolchain, "_GCC_LIBRARIES", "absent")
    assert "gcc" not in cc("-v", "a.c").stderr
    cc("-shared", "a.c", "-o", "a.so")
    assert project.status_of() == 42


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (signal.SIGINT, ["--plugins=isel=./waits.py", "-c"]),
        (signal.SIGTERM, ["--plugins=isel=./waits.py"]),
        (signal.SIGHUP, []),
    ],
)
def test_a_signal_in_a_plugin_or_a_tool(number, words, project, scratch):
    project.plugin("waits.py", WAITS)
    project.write("b.c", "void late(void) {}")
    project.keep_only("as", "sleep")
    # It tells c89's standard error that it has started, and keeps that open for as long as it runs.
    slow_linker = "#!/bin/sh\nexec 3>/proc/$PPID/fd/2\necho waiting >&3\nexec sleep 60\n"
    project.write("bin/ld", slow_linker).chmod(0o755)
    before = project.files()
    with subprocess.Popen(
        [C89, "-MD", *words, "a.c", "b.c"],
        cwd=project.folder,
        env=project.environment,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline() == b"waiting\n"
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", 128 + number)
    assert project.files() == before


def test_a_signal_just_as_a_tool_starts(cc, project, scratch, monkeypatch):
    start, started = os.posix_spawnp, []

    def start_and_signal(name, command, environment, **settings):
        started.append(start("sleep", ["sleep", "600"], environment, **settings))
        signal.raise_signal(signal.SIGTERM)
        return started[0]

    monkeypatch.setattr("os.posix_spawnp", start_and_signal)
    cc("a.c", status=128 + signal.SIGTERM)
    with pytest.raises(ProcessLookupError):
        os.kill(started[0], 0)
    assert project.files() == ["a.c"]


@pytest.mark.parametrize(
    ("words", "expected"), [(["-S"], "cannot write 'a.s'"), (["-c"], "as was ended by a signal")]
)
def test_a_limit_on_file_size(words, expected, project, scratch):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    project.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    assert expected in project.c89("-MD", *words, "a.c", status=1, preexec_fn=limit).stderr
    assert project.files() == ["a.c"]


def test_a_full_disk(cc, project, scratch, monkeypatch):
    said = cc("-c", "-MD", "-MF", "a.d", "a.c", "-o", "/dev/full", status=1).stderr
    assert said == "c89: error: cannot write '/dev/full': No space left on device\n"
    cc("-c", "-MD", "-MF", "/dev/full", "a.c", status=1)

    def no_space(*arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("os.mkdir", no_space)
    assert "cannot write temporary files: No space" in cc("a.c", status=1).stderr
    assert project.files() == ["a.c"]


@pytest.mark.parametrize(
    "words",
    [
        "-c a.c -o ./a.c",
        "-c a.c -o link.c",
        "-c a.c -MD -MF a.c",
        "-c a.c -include a.h -o a.h",
        "-S -xc b.s",
        "-c b.s -o b.s",
        "a.c -T a.ld -o a.ld",
        "a.c -Wl,-T,a.ld -o a.ld",
        "a.c a.ld -o a.ld",
        "-c a.c -MD -o a.d",
    ],
)
def test_no_input_is_overwritten(words, cc, project):
    project.write("a.h", "")
    project.write("b.s", "")
    project.write("a.ld", "SECTIONS { .mine : { *(.mine) } } INSERT AFTER .data;")
    (project.folder / "link.c").symlink_to("a.c")
    before = {path: path.read_bytes() for path in project.folder.iterdir()}
    assert " would " in cc(*words.split(), status=2).stderr
    assert {path: path.read_bytes() for path in project.folder.iterdir()} == before


@pytest.mark.parametrize(
    "words", ["-Wl,-soname,main", "-Wl,-soname=main", "-Wl,-h -Wl,main", "-Wl,--undefined,main"]
)
def test_a_name_for_the_linker_is_no_input(words, cc, project):
    old = project.write("main", "from the last build")
    cc("-shared", *words.split(), "a.c", "-o", "main")
    assert old.read_bytes().startswith(b"\x7fELF")


@pytest.mark.parametrize(("flag", "suffix"), [("-c", "o"), ("-S", "s")])
def test_errors_in_one_source_do_not_hold_back_the_others(flag, suffix, cc, project):
    project.write("bad.c", "int x = ;")
    project.write("warned.c", "void f(void) { int unused; }")
    old = project.write(f"bad.{suffix}", "from the last build")
    before, words = project.files(), ["-MD", "-Wall", "-Werror", "bad.c", "a.c", "warned.c"]
    cc(*words, status=1)
    assert project.files() == before
    cc(flag, *words, status=1)
    assert project.files() == sorted([*before, "a.d", f"a.{suffix}"])
    assert old.read_text() == "from the last build"
    cc(f"a.{suffix}")
    assert project.status_of() == 42


def test_a_source_that_is_named_twice_makes_its_file_once(cc, project):
    cc("-S", "a.c", "a.c")
    assert (project.folder / "a.s").read_text() == cc("-S", "a.c", "-o", "-").stdout


@pytest.mark.parametrize("flag", ["-c", "-S", "-E", "-M", "-shared"])
def test_output_can_be_thrown_away(flag, cc, project):
    assert cc(flag, "a.c", "-o", os.devnull).stdout == ""
    assert project.files() == ["a.c"]


def raiser(kind):
    def fail(*arguments, **keywords):
        raise kind

    return fail


@pytest.mark.parametrize("kind", [KeyError, MemoryError, RecursionError])
def test_a_bug_in_a_built_in(kind, cc, project, monkeypatch):
    monkeypatch.setattr("c89.plugins.x86_asm.select_function", raiser(kind))
    first, *notes = cc("a.c", status=4).stderr.splitlines()
    assert first == f"c89: error: isel plugin 'x86_asm' failed on function 'twice': {kind.__name__}"
    assert all(note.startswith("c89: note: ") for note in notes)
    assert "at plugins/x86_asm/__init__.py:" in notes[-2]
    assert "please report it" in notes[-1]
    assert project.files() == ["a.c"]


@pytest.mark.parametrize("kind", [KeyError, MemoryError, RecursionError])
def test_a_bug_outside_any_plugin(kind, cc, project, monkeypatch, scratch):
    monkeypatch.setattr(toolchain, "find_runtime", raiser(kind))
    said = cc("a.c", status=4).stderr
    assert said.startswith(f"c89: error: the driver failed, outside any plugin: {kind.__name__}\n")
    assert " in link_request\n" in said
    assert "Traceback" not in said
    assert "Traceback" in cc("--traceback", "a.c", status=4).stderr
    assert json.loads(cc("-fdiagnostics-format=json", "a.c", status=4).stderr)[0]["kind"] == "error"
    assert project.files() == ["a.c"]


def test_a_tool_may_talk_before_it_has_read_everything():
    text = bytes(range(256)) * 4096
    finished = run_process(["sh", "-c", "tee /dev/stderr; exit 3"], text)
    assert (finished.status, finished.printed, finished.said) == (3, text, text)
    assert run_process(["true"], text).status == 0


def test_a_plugin_may_leave_a_file_for_python_to_close(project):
    source = """
from c89.contracts.hooks import hookimpl
log = open("log", "w")

@hookimpl
def c89_lex(request, host):
    log.write("asked")
    return host.ask_default(request)
"""
    project.write("logs.py", source)
    project.run(sys.executable, "-m", "c89", "-fsyntax-only", "--plugins=lex=logs.py", "a.c")
    assert (project.folder / "log").read_text() == "asked"
