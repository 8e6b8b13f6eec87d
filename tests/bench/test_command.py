"""`c89 bench` on tiny programs. No test depends on how long anything takes."""

import json
import re
import shutil

import pytest

from c89.core.bench import SHIPPED
from c89.core.bench.fairness import is_compiled
from tests.support import TESTS, require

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


def refusal(project, *words, status=1):
    process = project.c89("bench", *words, status=status)
    assert process.stdout == ""
    return process.stderr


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


def test_outputs_must_agree(project):
    project.write("b.c", 'int puts(const char *); int main(void) { puts("same"); puts(WORD); }')
    sides = ("--ab", "-DWORD='\"one\"'", "--ab", "-DWORD='\"two\"'")
    said = refusal(project, "b.c", *sides, *QUICKLY, "--json", "report.json")
    assert r"nothing is timed: line 2 of the output is 'one\n', and then 'two\n'" in said
    assert "report.json" not in project.files()


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("for (;;) sleep(1);", "did not end in 0.2 s"),
        pytest.param("abort();", "ended by signal 6", marks=pytest.mark.slow),
        pytest.param("return nothing;", "b does not compile with default", marks=pytest.mark.slow),
    ],
)
def test_a_program_that_fails(project, body, expected):
    project.write("b.c", f"int main(void) {{ {body} }}")
    limit = ("--timeout", "0.2") if "sleep" in body else ()
    assert expected in refusal(project, "b.c", "--ab", "-O0", *limit, *QUICKLY)


def test_hand_overs_are_off_unless_asked_for(project):
    project.write("b.c", BUSY)
    words = ("b.c", "--ab", "regalloc_color --plugin-opt regalloc_color.budget=1", *QUICKLY)
    assert "--fallback allows hand-overs" in refusal(project, *words, status=3)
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


@pytest.mark.slow
def test_bad_saved_requests(project):
    project.write("saved/regalloc-000001.json", "{")
    assert "is not a saved request" in refusal(project, "saved", "--ab", "regalloc_linear")
    assert "no program for --vs" in refusal(project, "saved", "--vs", "as", status=2)
    assert "none for pass" in refusal(project, "saved", "--ab", "--passes=dce", status=2)


@pytest.mark.slow
def test_a_plugin_that_hangs_or_dies(project):
    for body, limit, expected in (
        ("while True: pass", "1", "--compile-timeout sets the limit"),
        ("import os; os._exit(7)", "600", "ended early, with exit status 7"),
    ):
        project.plugin("bad.py", f"@hookimpl\ndef c89_regalloc(request, host):\n    {body}\n")
        words = ("a.c", "--ab", "regalloc=bad.py", "--compile-timeout", limit, *QUICKLY)
        assert expected in refusal(project, *words)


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
def test_the_shipped_programs_with_the_fewest_registers(project):
    require("gcc")
    sides = ("--ab", "regalloc_linear", "--ab", "regalloc_color", "--ab", SPILLER, "--vs", "gcc")
    _, report = bench(project, *sides, "--registers", "4", "--check", "--args", "1", *QUICKLY)
    names = [workload["name"] for workload in report["workloads"]]
    assert len(names) >= 8 and names == sorted(path.stem for path in SHIPPED.glob("*.c"))


def slowly(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        ("", 2, "say what to compare"),
        ("--ab default --registers 3", 2, "the least is 4"),
        slowly("--ab regalloc_colour", 2, "unknown plugin 'regalloc_colour'"),
        slowly("--ab default --only tree", 2, "the names are: compression"),
        slowly("--ab default --runs 0", 2, "--runs must be at least 1"),
        slowly("--ab default --timeout nan", 2, "a time limit is above 0"),
        slowly("--ab default --args '", 2, "no closing quotation"),
        slowly("--ab -c", 2, "c89 bench takes only"),
        slowly("--ab llvm --registers 8", 2, "a backend allocates for itself"),
        slowly("--ab default missing.c", 1, "cannot read 'missing.c'"),
        slowly("--ab default a.c --input missing", 1, "--input: 'missing'"),
        slowly("--ab default --html a.c", 2, "would overwrite the source file"),
        slowly("--vs no-such-compiler", 1, "is not on PATH"),
        slowly("--vs true a.c", 1, "true made no executable"),
    ],
)
def test_bad_input(project, words, status, expected):
    assert expected in refusal(project, *words.split(), status=status)
