"""`c89 bench` on tiny programs. No test depends on how long anything takes."""

import json
import re
import shutil
import sys

import pytest

import c89
from c89.core.bench import SHIPPED
from c89.core.bench.fairness import is_compiled
from c89.core.host.pass_table import PASSES_AT_LEVEL
from tests.support import TESTS, require, run_ok

SPILLER = f"regalloc={TESTS.parent}/examples/spill_everything.py"
QUICKLY = ("--runs", "2", "--compile-runs", "0")

BUSY = """
    int printf(const char *, ...);
    unsigned mix(unsigned n) {
        unsigned a = 1, b = 2, c = 3, d = 4, e = 5, f = 6;
        while (n--) { a += b ^ n; b += c >> 1; c ^= d + a; d += e; e ^= f + b; f += a; }
        return a + b + c + d + e + f;
    }
    int main(int argc, char **argv) { printf("%u\\n", mix(100000 * argc)); return 0; }
"""


def bench(project, *words):
    """The text and the JSON report."""
    text = project.c89("bench", *words, "--json", "report.json").stdout
    return text, json.loads((project.folder / "report.json").read_text())


@pytest.fixture
def refusal(project, monkeypatch, capfd):
    """What the command says when it fails. It runs in this process, which saves starting one."""
    monkeypatch.chdir(project.folder)
    monkeypatch.delenv("C89_PLUGINS", raising=False)

    def said(*words, status=1):
        assert c89.main(["bench", *words]) == status
        printed = capfd.readouterr()
        assert printed.out == ""
        return printed.err

    return said


def totals(report):
    return [side["totals"] for side in report["sides"]]


def test_spilling_everything_is_clearly_slower(project):
    require("valgrind")
    project.write("<b>&.c", BUSY)
    words = ("--instructions", "--compile-runs", "1", "--html", "report.html")
    text, report = bench(project, "<b>&.c", "--ab", "default", "--ab", SPILLER, *words)
    assert (report["version"], report["unit"]) == (1, "instructions")
    assert report["swapped_roles"] == ["regalloc"]
    assert report["footing"] == ("interpreted" if is_compiled() else "as-installed")
    (comparison,) = report["comparisons"]
    mean = comparison["run"]["geometric_mean"]
    assert mean["verdict"] == "slower" and mean["low"] > 1.5
    assert comparison["functions"][0]["function"] in ("mix", "main")
    good, bad = totals(report)
    for figure in ("code_bytes", "frame_bytes", "spills", "reloads"):
        assert bad[figure] > good[figure]
    assert bad["weighted_spills"] > bad["spills"]
    assert good["role_seconds"] > 0 and good["hand_overs"] == 0
    for words in (f"{SPILLER} is slower", "time in regalloc", "functions that differ most"):
        assert words in text

    page = (project.folder / "report.html").read_text()
    assert "&lt;b&gt;&amp;" in page and "<b>" not in page
    assert "<svg" in page and 'class="interval slower"' in page
    assert not re.search(r"https?:|src=|href=|url\(|<script", page)


def test_a_selection_against_itself_is_noise(project):
    words = ("--ab", "default", "--ab", "regalloc_color", "--runs", "3", "--compile-runs", "2")
    text, report = bench(project, "a.c", *words)
    (comparison,) = report["comparisons"]
    for contrast in (comparison["run"], comparison["role_time"]):
        ratio = contrast["geometric_mean"]
        assert ratio["verdict"] == "noise" and ratio["low"] <= ratio["value"] <= ratio["high"]
        assert contrast["rows"][0]["identical"]
    first, second = report["workloads"][0]["sides"]
    assert len(first["samples"]) == len(second["samples"]) == 3
    assert "only noise" in text and comparison["functions"] == []
    assert report["workloads"][0]["status"] == 42 and "a exits with status 42" in text


def test_runs_are_interleaved_and_a_full_disk_loses_no_figure(project):
    project.write(
        "b.c",
        """
        void *fopen(const char *, const char *); int fputc(int, void *);
        int main(int argc, char **argv) { fputc('0' + SIDE, fopen(argv[1], "a")); return 0; }
        """,
    )
    sides = ("--ab", "-DSIDE=1", "--ab", "-DSIDE=2", "--args", project.folder / "log")
    process = project.c89("bench", "b.c", *sides, *QUICKLY, "--json", "/dev/full", status=1)
    assert (project.folder / "log").read_text() == "12" + "12" + "21"
    assert "No space left" in process.stderr and "geometric mean" in process.stdout


def test_starting_up_costs_every_side_the_same(project):
    require("valgrind")
    require("gcc")
    text, report = bench(project, "a.c", "--vs", "gcc -O2", "--instructions", *QUICKLY)
    assert 0.95 < report["comparisons"][0]["run"]["geometric_mean"]["value"] < 1.05
    assert "Too short to tell much" in text


@pytest.mark.slow
def test_an_interpreted_plugin_meets_the_built_ins_interpreted(project):
    source = """
        from c89.contracts import regalloc

        @hookimpl
        def c89_regalloc(request, host):
            assert regalloc.__file__.endswith(".py")
            return host.ask_default(request)
    """
    project.plugin("mine.py", source)
    _, report = bench(project, "a.c", "--ab", "regalloc=mine.py", "--runs", "1")
    assert report["footing"] == ("interpreted" if is_compiled() else "as-installed")


def test_a_program_of_several_files_with_flags_arguments_and_input(project):
    require("gcc")
    project.write("include/two.h", "int fetch(const char *); int getchar(void);")
    project.write(
        "one.c",
        """
        #include "two.h"
        void abort(void);
        int main(int argc, char **argv) {
            if (argc != 3 || argv[2][1] != ' ' || fetch(argv[1]) != 'd' || getchar() != LETTER)
                abort();
            return 0;
        }
        """,
    )
    project.write(
        "two.c",
        """
        void *fopen(const char *, const char *); int fgetc(void *);
        int fetch(const char *name) {
            int letter = fgetc(fopen(name, "r"));
            fopen(name, "w");
            fopen("litter", "w");
            return letter;
        }
        """,
    )
    data, _ = project.write("data/file", "d"), project.write("input", "i")
    program = ("--together", "one.c", "two.c", "-Iinclude", "-DLETTER='i'", "--input", "input")
    rivals = ("--vs", "gcc -O2", "--vs", "gcc -O0")
    _, report = bench(project, *program, "--args", "data/file 'a b'", *rivals, *QUICKLY)
    assert [(each["side"], each["baseline"]) for each in report["comparisons"]] == [
        ("default", "gcc -O2"),
        ("default", "gcc -O0"),
    ]
    assert [each["name"] for each in report["workloads"]] == ["one"]
    assert all(each["code_bytes"] > 0 for each in totals(report))
    assert data.read_text() == "d" and "litter" not in project.files()


def test_files_must_agree(project, refusal):
    project.write(
        "b.c",
        """
        void *fopen(const char *, const char *); int fputc(int, void *);
        int main(void) { fputc(BYTE, fopen("packed", "w")); return 0; }
        """,
    )
    said = refusal("b.c", "--ab", "-DBYTE=1", "--ab", "-DBYTE=2", *QUICKLY)
    assert "nothing is timed: the file 'packed' is not left the same" in said


def test_outputs_must_agree(project, refusal):
    project.write("b.c", 'int puts(const char *); int main(void) { puts("same"); puts(WORD); }')
    sides = ("--ab", "-DWORD='\"one\"'", "--ab", "-DWORD='\"two\"'")
    said = refusal("b.c", *sides, *QUICKLY, "--json", "report.json")
    assert r"nothing is timed: line 2 of the output is 'one\n', and then 'two\n'" in said
    assert "report.json" not in project.files()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("for (;;) sleep(1);", "did not end in 0.2 s"),
        ('write(2, "usage", 5); return 2;', "fails on every side, so nothing is timed"),
        pytest.param("abort();", "ended by signal 6", marks=pytest.mark.slow),
        pytest.param("return nothing;", "b does not compile with default", marks=pytest.mark.slow),
    ],
)
def test_a_program_that_fails(project, refusal, body, expected):
    project.write("b.c", f"int main(void) {{ {body} }}")
    limit = ("--timeout", "0.2") if "sleep" in body else ()
    assert expected in refusal("b.c", "--ab", "-O0", *limit, *QUICKLY)


def test_hand_overs_are_off_unless_asked_for(project, refusal):
    project.write("b.c", BUSY)
    words = ("b.c", "--ab", "regalloc_color --plugin-opt regalloc_color.budget=1", *QUICKLY)
    assert "--fallback allows hand-overs" in refusal(*words, status=3)
    text, report = bench(project, *words, "--fallback")
    assert [each["hand_overs"] for each in totals(report)] == [0, 2]
    assert "handed to 'regalloc_linear'" in " ".join(text.split())


def test_saved_requests_under_pressure(project):
    project.write("b.c", BUSY)
    project.c89("-O2", "--emit=regalloc", "--save-requests", "saved", "b.c")
    sides = ("--ab", "default --registers 16", "--ab", "regalloc_linear", "--ab", "regalloc_color")
    _, report = bench(project, "saved", *sides, "--registers", "4", "--runs", "2")
    roomy, *pressed = totals(report)
    assert all(each["weighted_spills"] > roomy["weighted_spills"] for each in pressed)
    for comparison in report["comparisons"]:
        assert comparison["run"] is None and comparison["role_time"]["rows"][0]["median"] > 0


# It puts in a clock that moves only when told: by 1 for its own work, and by 1000 for the host's.
CLOCK_KEEPER = """
    from c89.contracts import wire
    from c89.contracts.checkers import regalloc as checker
    from c89.core.bench.clock import UncontendedClock

    ticks = []
    UncontendedClock.__call__ = lambda self: sum(ticks)

    def costly(function):
        return lambda *arguments: ticks.append(1000) or function(*arguments)

    checker.check, wire.decode = costly(checker.check), costly(wire.decode)

    @hookimpl
    def c89_regalloc(request, host):
        assert not ticks or ticks[-2:] == [1000, 1000]
        ticks.append(1)
        return host.ask_default(request)
"""


def test_time_in_a_role_leaves_out_checkers_and_json(project):
    project.plugin("keeper.py", CLOCK_KEEPER)
    project.c89("--emit=regalloc", "--save-requests", "saved", "a.c")
    _, report = bench(project, "saved", "--ab", "regalloc=keeper.py", "--runs", "2")
    assert [side["role_samples"] for side in report["workloads"][0]["sides"]] == [[0, 0], [2, 2]]


def test_bad_saved_requests(project, refusal):
    project.write("saved/regalloc-000001.json", "{")
    assert "is not a saved request" in refusal("saved", "--ab", "regalloc_linear")
    assert "no program for --vs" in refusal("saved", "--vs", "as", status=2)
    assert "none for pass" in refusal("saved", "--ab", "--passes=dce", status=2)
    assert "nothing plays in 'llvm'" in refusal("saved", "--ab", "llvm", status=2)
    words = ("saved", "--ab", "default", "--json", "saved/regalloc-000001.json")
    assert "would overwrite the input" in refusal(*words, status=2)


@pytest.mark.slow
def test_a_plugin_that_hangs_or_dies(project, refusal):
    for body, limit, expected in (
        ("while True: pass", "1", "--compile-timeout sets the limit"),
        ("import os; os._exit(7)", "600", "ended early, with exit status 7"),
    ):
        project.plugin("bad.py", f"@hookimpl\ndef c89_regalloc(request, host):\n    {body}\n")
        words = ("a.c", "--ab", "regalloc=bad.py", "--compile-timeout", limit, *QUICKLY)
        assert expected in refusal(*words)


@pytest.mark.slow
def test_passes_can_be_compared(project):
    require("valgrind")
    project.write("programs/b.c", BUSY)
    shutil.copy(project.folder / "a.c", project.folder / "programs")
    sides = ("--ab", "default --passes=dce", "--ab", "default")
    _, report = bench(project, "programs", "--only", "b", *sides, "--instructions")
    assert report["swapped_roles"] == ["pass"]
    rows = report["comparisons"][0]["run"]["rows"]
    assert [(row["workload"], row["ratio"]["verdict"]) for row in rows] == [("b", "faster")]


@pytest.mark.slow
def test_the_table_of_passes_has_a_row_for_each():
    require("valgrind")
    table = run_ok(sys.executable, "-m", "bench.passes", "sorting", cwd=TESTS.parent)
    ratios = dict(re.findall(r"^\| `(\w+)` \| ([0-9.]+)× \|", table, re.MULTILINE))
    assert ratios.keys() == set(PASSES_AT_LEVEL[2]) and float(ratios["promote"]) > 1.05


@pytest.mark.parametrize(
    "case", sorted((TESTS.parent / "bench/pass_cases").glob("*.c")), ids=lambda path: path.stem
)
@pytest.mark.slow
def test_a_pass_has_work_to_do_in_its_own_case(case, project):
    others = ",".join(name for name in PASSES_AT_LEVEL[2] if name != case.stem)
    words = ("-O2", "-S", "-o", "-", case)
    assert project.c89(*words).stdout != project.c89(*words, f"--passes={others}").stdout


@pytest.mark.slow
def test_the_shipped_programs_with_the_fewest_registers(project):
    require("gcc")
    sides = ("--ab", "regalloc_linear", "--ab", "regalloc_color", "--ab", SPILLER, "--vs", "gcc")
    _, report = bench(project, *sides, "--registers", "4", "--check", "--args", "1", *QUICKLY)
    names = [workload["name"] for workload in report["workloads"]]
    assert len(names) >= 8 and names == sorted(path.stem for path in SHIPPED.glob("*.c"))


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        ("", 2, "say what to compare"),
        ("--ab default --registers 3", 2, "the least is 4"),
        ("--ab regalloc_colour", 2, "unknown plugin 'regalloc_colour'"),
        ("--ab default --only tree", 2, "the names are: compression"),
        ("--ab default --runs 0", 2, "--runs must be at least 1"),
        ("--ab default --timeout nan", 2, "a time limit is above 0"),
        ("--ab default --args '", 2, "no closing quotation"),
        ("--ab -c", 2, "c89 bench takes only"),
        ("--ab default -I. -o out -DA", 2, "; not '-o out'"),
        ("--ab default --compile-rusn 3", 2, "did you mean '--compile-runs'?"),
        ("--ab default --input data --json data", 2, "would overwrite the input 'data'"),
        ("--ab default --args data --html ./data", 2, "would overwrite the input 'data'"),
        ("--ab default --json out --html ./out", 2, "is named for two reports"),
        ("--ab default --json --instructions", 2, "a report needs a file's name"),
        ("--ab llvm --registers 8", 2, "a backend allocates for itself"),
        ("--ab default missing.c", 1, "cannot read 'missing.c'"),
        ("--ab default a.c --input missing", 1, "--input: 'missing'"),
        ("--ab default --html a.c", 2, "would overwrite the source file"),
        ("--vs no-such-compiler", 1, "is not on PATH"),
        ("--vs true a.c", 1, "true made no executable"),
    ],
)
def test_bad_input(project, refusal, words, status, expected):
    project.write("data", "precious")
    assert expected in refusal(*words.split(), status=status)
