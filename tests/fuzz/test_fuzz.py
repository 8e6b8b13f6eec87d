"""`c89 fuzz` through the real command, on small Csmith programs and with a planted fault."""

import contextlib
import json
import os
import pty
import shlex
import shutil
import signal
import subprocess

import pytest

from tests.support import C89, require, run, run_c89

SMALL = "--max-funcs 1 --max-block-size 1 --max-block-depth 1 --max-expr-complexity 2"
FUZZ = ("fuzz", f"--csmith-options={SMALL}", "--timeout=60")
ONE_CONFIGURATION = ("-O0", "--plugins=regalloc_linear")
FAULTY = (*ONE_CONFIGURATION, "--passes=./faulty.py")

# Every Csmith program ends `main` by inverting its checksum with ^.
XOR_TO_OR = """
from c89.contracts.hooks import hookimpl
from c89.contracts.passes import FunctionPassAnswer

@hookimpl
def c89_function_pass(request, host):
    for block in request.function.blocks:
        for instruction in block.instructions:
            if instruction.op == "xor" and request.function.name == "main":
                instruction.op = "or"
    return FunctionPassAnswer(request.function, [])
"""

CRASHING_LEXER = """
from c89.contracts.hooks import hookimpl

@hookimpl
def c89_lex(request, host):
    raise ValueError("planted")
"""

# A reference that counts its builds, and whose program for seed 6 never ends.
RELUCTANT_GCC = """
echo built >> builds
for word; do case $word in *.c) grep -q 'Seed: *6$' "$word" && more=endless.c;; esac; done
exec gcc "$@" $more
"""
ENDLESS = "#include <unistd.h>\n__attribute__((constructor)) void endless(void) { pause(); }\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder. Nothing may be left in the temporary one."""
    for tool in ("gcc", "csmith", "/usr/include/csmith/csmith.h"):
        require(tool)
    work, scratch = tmp_path / "work", tmp_path / "scratch"
    work.mkdir()
    scratch.mkdir()
    (work / "faulty.py").write_text(XOR_TO_OR)
    monkeypatch.chdir(work)
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.delenv("C89_PLUGINS", raising=False)
    yield work
    assert list(scratch.iterdir()) == []


def fuzz(*words, status, **options):
    return run_c89(*FUZZ, *words, status=status, **options)


def read(path):
    return json.loads(path.read_text())


def test_each_level_and_allocator_is_tried_against_one_reference_build(folder):
    (folder / "cc.sh").write_text(RELUCTANT_GCC)
    process = fuzz("--count=1", "--json=all.json", "--reference=sh cc.sh", status=0)
    assert process.stdout == "seeds 1 to 1, in 4 configurations: 1 passed, 0 failed, 0 skipped\n"
    assert read(folder / "all.json")["configurations"] == [
        [level, f"--plugins=regalloc_{name}"]
        for level in ("-O0", "-O2")
        for name in ("linear", "color")
    ]
    assert (folder / "builds").read_text() == "built\n"
    assert sorted(os.listdir()) == ["all.json", "builds", "cc.sh", "faulty.py"]


def test_what_the_reference_does_not_finish_is_not_counted(folder):
    (folder / "cc.sh").write_text(RELUCTANT_GCC)
    (folder / "endless.c").write_text(ENDLESS)
    words = "--seed=5", "--count=2", "-j2", "--timeout=2", "--reference=sh cc.sh", "--json=all.json"
    process = fuzz(*words, *ONE_CONFIGURATION, status=0)
    assert process.stdout == "seeds 5 to 7, in 1 configuration: 2 passed, 0 failed, 1 skipped\n"
    assert read(folder / "all.json")["skipped"] == [
        {"seed": 6, "reason": "with the reference compiler: timed-out"}
    ]


def test_wrong_code_is_kept_with_its_seed_and_blame(folder):
    process = fuzz("--seed=3", "--count=1", *FAULTY, status=1)
    assert "blame: pass 'faulty', in function 'main'" in process.stdout
    kept = folder / "fuzz-failures" / "seed-3"
    record = read(kept / "failure.json")
    assert (record["version"], record["seed"], record["configuration"]) == (1, 3, list(FAULTY))
    assert record["blame"]["suspects"] == [{"role": "pass", "plugin": "faulty"}]
    assert record["actual"]["output"] == "checksum = FFFFFFFF\n" != record["expected"]["output"]
    assert (kept / "program.out").read_text() == record["expected"]["output"]

    again = run("csmith", "--seed", 3, *record["csmith"]["options"]).stdout
    assert (kept / "program.c").read_text().endswith(again)
    assert record["csmith"]["version"] in again.splitlines()[3]
    rerun = run(C89, *shlex.split(record["rerun"])[1:], "--no-blame")
    assert rerun.returncode == 1
    assert record["reason"] in rerun.stdout


def test_a_crash_is_kept_and_nothing_is_overwritten(folder):
    (folder / "crashing.py").write_text(CRASHING_LEXER)
    (folder / "kept" / "seed-1").mkdir(parents=True)
    (folder / "kept" / "seed-1" / "program.c").write_text("precious")
    fuzz("--count=1", "--out=kept", "--json=all.json", "--plugins=lex=./crashing.py", status=1)
    assert (folder / "kept" / "seed-1" / "program.c").read_text() == "precious"
    [failure] = read(folder / "all.json")["failures"]
    assert failure.pop("folder") == "kept/seed-1.2"
    assert failure == read(folder / "kept" / "seed-1.2" / "failure.json")
    assert failure["actual"]["ending"] == "compiler-failed"
    assert failure["blame"]["suspects"] == [{"role": "lex", "plugin": "crashing"}]


@pytest.mark.parametrize(
    ("stop", "narrowing", "configurations"),
    [
        (signal.SIGINT, "-O1", [["-O1", f"--plugins=regalloc_{n}"] for n in ("linear", "color")]),
        (
            signal.SIGTERM,
            "--plugins=regalloc_color",
            [["--plugins=regalloc_color", level] for level in ("-O0", "-O2")],
        ),
    ],
)
def test_an_interrupted_run_shows_its_bar_and_its_summary(folder, stop, narrowing, configurations):
    terminal, far_end = pty.openpty()
    with subprocess.Popen(
        [C89, *FUZZ, "--count=999", "-j1", "--json=all.json", narrowing],
        stdout=subprocess.PIPE,
        stderr=far_end,
        env={**os.environ, "TERM": "xterm"},
        text=True,
    ) as process:
        os.close(far_end)
        shown = b""
        while shown.count(b"0/999") < 3:
            shown += os.read(terminal, 4096)
        process.send_signal(stop)
        with contextlib.suppress(OSError):
            while chunk := os.read(terminal, 4096):
                shown += chunk
        summary = process.stdout.read()
    os.close(terminal)
    assert process.returncode == 130
    assert b"Traceback" not in shown
    report = read(folder / "all.json")
    assert report["configurations"] == configurations
    assert summary.startswith(f"seeds 1 to {report['seeds']['last']}, in 2 configurations: ")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["--csmith-options=--no-such-thing"], 1, "in a row gave no program to judge"),
        (["--csmith-options=--seed 4"], 2, "cannot have --seed"),
        (["-std=c89", "-pedantic-errors"], 1, "long long"),
        (["--plugins=nonesuch"], 2, "nonesuch"),
        (["--out=faulty.py/failures"], 1, "cannot keep failures in"),
        (["--reference=no-such-cc"], 1, "'no-such-cc' is not on PATH"),
        (["a.c"], 2, "makes its own programs"),
    ],
)
def test_bad_options_are_explained(words, status, message):
    assert message in fuzz(*words, status=status).stderr


def test_a_missing_tool_is_named_with_its_package(tmp_path):
    tools = tmp_path / "bin"
    tools.mkdir()
    (tools / "gcc").symlink_to(shutil.which("gcc"))

    def complaint():
        return fuzz("--reduce", status=1, env={**os.environ, "PATH": str(tools)}).stderr

    assert "'csmith' is not on PATH: install csmith" in complaint()
    shutil.copy(shutil.which("csmith"), tools)
    assert "install libcsmith-dev" in complaint()
    (tmp_path / "include").symlink_to("/usr/include")
    assert "install cvise" in complaint()


@pytest.mark.slow
def test_a_reduced_program_is_smaller_and_still_fails(folder):
    require("cvise")
    # cvise works in other folders, where this command would not be found.
    (folder / "cc.sh").write_text('exec gcc "$@"')
    words = "--count=1", "--reduce", "--reduce-timeout=20", "--reference=sh cc.sh"
    assert "not reduced" not in fuzz(*words, *FAULTY, status=1).stdout
    kept = folder / "fuzz-failures" / "seed-1"
    assert (kept / "reduced.c").stat().st_size < (kept / "program.c").stat().st_size
    assert run(C89, "verify", "--no-blame", *FAULTY, kept / "reduced.c").returncode == 1
    assert run(C89, "verify", kept / "reduced.c").returncode == 0


@pytest.mark.slow
def test_a_program_with_undefined_behaviour_is_not_reduced(folder):
    require("cvise")
    overflow = "-Dplatform_main_begin()=do { volatile int big = 2147483647; big += 1; } while (0)"
    stubs = "-DPLATFORM_GENERIC_H", '-Dplatform_main_end(sum,flag)=printf("%X",sum)'
    process = fuzz("--count=1", "--reduce", overflow, *stubs, *FAULTY, status=1)
    assert "not reduced" in process.stdout
    assert "signed integer overflow" in process.stdout
    assert not (folder / "fuzz-failures" / "seed-1" / "reduced.c").exists()
