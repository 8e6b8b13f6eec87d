"""`c89 explore`: what goes into the page, and what the command refuses."""

import re
from itertools import pairwise

import pytest

from tests.explore.pages import FAILING_ALLOCATOR, MARKUP, SUMS, Page, explore, rows_after
from tests.support import TESTS

SPILL_EVERYTHING = TESTS.parent / "examples" / "spill_everything.py"


def instructions(lines):
    return [line.strip() for line in lines if re.match(r"\s+[a-z]", line)]


def test_every_phase_is_there_and_the_assembly_is_the_compilers(project):
    page = Page(explore(project, SUMS, "-O2"))
    assert page.sources == {"a.c": SUMS.removesuffix("\n")}
    assert page.names == ["square", "main", ""]
    main = page.function("main")
    assert ["identifier", "total", 14, "total:10", ""] in main["tokens"]
    assert [rule for _, rule, _ in main["tree"]].count("for_statement") == 2
    assert ["words:8", "char **", "parameter"] in main["symbols"]
    titles = [stage["title"] for stage in main["stages"]]
    assert titles == ["irgen", *page.index["sides"][0]["passes"], "isel", "regalloc"]
    assert any("call @square" in row for row in rows_after(main, "irgen"))
    assert not any("call @square" in row for row in rows_after(main, "inline"))
    assert [parent for _, parent in main["graphs"][0]["loops"]] == [-1, 0]
    compiled = project.c89("-O2", "-S", "a.c", "-o", "-").stdout.splitlines()
    assert instructions(row[0] for row in main["assembly"]) == instructions(compiled)


def test_the_page_needs_no_other_file_and_is_the_same_each_time(project):
    path = explore(project, SUMS)
    assert not [each for _, each in Page(path).elements if {"src", "href"} & set(each)]
    assert not re.search(r"url\(|@import", path.read_text())
    assert project.c89("explore", "a.c", "-o", "-").stdout == path.read_text()


def test_names_stay_put_when_a_pass_removes_their_neighbours(project):
    source = "void use(int *);\nint f(int n) { int kept = n; use(&kept); return kept; }\n"
    function = Page(explore(project, source, "--passes=promote")).function("f")
    before, after = (
        [row for row in rows_after(function, title) if " = stack " in row]
        for title in ("irgen", "promote")
    )
    assert len(before) == 2
    assert after == before[1:]
    assert function["values"][after[0].split()[0]][2] == "kept:2"


def test_own_headers_are_shown_and_system_headers_are_not(project):
    project.write("include/mine.h", "static int one(void) { return ONE; }\n")
    source = '#include <stdio.h>\n#include "mine.h"\nint main(void) { return putchar(one()); }\n'
    page = Page(explore(project, source, "-Iinclude", "-DONE=41"))
    assert list(page.sources) == ["a.c", "include/mine.h"]
    assert ["integer", "41", 4, "", "ONE"] in page.function("one")["tokens"]
    assert page.function("")["tokens"] == page.function("")["symbols"] == []
    assert ["putchar:0", "int (int)", "system function"] in page.function("main")["symbols"]


@pytest.mark.parametrize("allocator", ["regalloc_color", f"regalloc={SPILL_EVERYTHING}"])
def test_ranges_cover_every_operand_and_never_overlap(project, allocator):
    path = explore(project, SUMS, "-O1", "--registers=5", f"--plugins={allocator}")
    main = Page(path).function("main")
    lanes, rows, bars = (main["ranges"][key] for key in ("lanes", "rows", "bars"))
    lane_names = {place: name for place, name, _ in lanes}
    assert {"spill", "reload", "clobber"} <= {row[2] for row in rows}
    for number, (text, *_) in enumerate(rows):
        beside = {
            (str(value), lane_names[place])
            for place, value, top, bottom in bars
            if top <= 2 * number + 1 <= bottom
        }
        assert set(re.findall(r"v(\d+)@(\w+)", text)) <= beside
    ordered = sorted((place, top, bottom) for place, _, top, bottom in bars)
    assert all(a[0] != b[0] or a[2] <= b[1] for a, b in pairwise(ordered))


def test_each_spill_in_the_assembly_holds_its_own_value(project):
    source = "void g(void);\nlong f(long a, long b, long c) { g(); return a * b / c; }\n"
    function = Page(explore(project, source, "-O1", "--registers=5")).function("f")
    stored = {}
    for text, _, values in function["assembly"]:
        if spill := re.fullmatch(r"\tmovq (%\w+), (\d+\(%rsp\))", text):
            [value] = values[spill[2]]
            stored[spill[1]] = function["values"][function["origins"][value]][2]
    assert stored == {"%rdi": "a:2", "%rsi": "b:2", "%rdx": "c:2"}


def test_a_pass_of_ones_own_from_a_config_file(project):
    project.plugin(
        "idle.py",
        """
        from c89.contracts.passes import FunctionPassAnswer

        @hookimpl
        def c89_function_pass(request, host):
            print("chatter")
            return FunctionPassAnswer(request.function, [])
        """,
    )
    project.write("mine.toml", 'format = 1\npasses = ["promote", "./idle.py"]\n')
    done = project.c89("explore", "a.c", "--config", "mine.toml", "-o", "-")
    assert "chatter" in done.stderr
    assert "chatter" not in done.stdout
    _, promote, idle, *_ = Page(project.write("page.html", done.stdout)).function("main")["stages"]
    assert "idle" in idle["title"]
    assert "runs" not in idle
    assert promote["title"] == "promote"


def test_two_selections(project):
    source = SUMS + "#ifdef MORE\nint more(void) { return 1; }\n#endif\n"
    page = Page(explore(project, source, "--ab", "regalloc_color -O1 -DMORE"))
    labels = [side["label"] for side in page.index["sides"]]
    assert labels == ["default", "regalloc_color -O1 -DMORE"]
    functions = dict(zip(page.names, page.index["functions"]))
    assert functions["main"]["differs"]
    assert [page.function("main", side)["stages"][1]["title"] for side in (0, 1)] == [
        "isel",
        "promote",
    ]
    assert functions["more"]["instructions"][0] == 0 < functions["more"]["instructions"][1]


def test_markup_and_odd_bytes_stay_text(project):
    name = '<b id="x">&.c'
    text = f'\nchar *s = "{MARKUP}";\n/* é '.encode() + b"\xff\x01 */\r\n"
    (project.folder / name).write_bytes(text)
    project.c89("explore", name, "-DX=</title><b>", "--ab", "'-DY=</script><b>'", "-o", "page.html")
    page = Page(project.folder / "page.html")
    assert page.sources == {name: f'\nchar *s = "{MARKUP}";\n/* é \\xff␁ */'}
    assert f'"{MARKUP}"' in [token[1] for token in page.function("")["tokens"]]
    assert page.index["sides"][1]["label"] == "'-DY=</script><b>'"
    assert not {"b", "img"} & {tag for tag, _ in page.elements}
    assert [each for tag, each in page.elements if tag == "script" and "type" not in each] == [{}]


@pytest.mark.parametrize(
    ("line", "has_tokens", "has_tree"),
    [
        ('#include "absent.h"', False, False),
        ("int f( { }", True, False),
        ("int f(void) { return absent; }", True, True),
    ],
)
def test_a_program_with_errors_is_shown_as_far_as_it_got(project, line, has_tokens, has_tree):
    project.write("a.c", f"int fine;\n{line}\n")
    stderr = project.c89("explore", "a.c", status=1).stderr
    assert "a.c:2:" in stderr
    assert "'a.html' shows the phases that were reached" in stderr
    page = Page(project.folder / "a.html")
    message = page.index["sides"][0]["messages"][0]
    assert (message["severity"], message["line"]) == ("error", 2)
    assert line in page.sources["a.c"]
    whole = page.function("")
    assert (bool(whole["tokens"]), bool(whole["tree"])) == (has_tokens, has_tree)


def test_a_failing_plugin_leaves_its_request_and_the_other_side(project):
    project.plugin("bad.py", FAILING_ALLOCATOR)
    page = Page(explore(project, SUMS, "--ab", "regalloc=./bad.py", status=3))
    good, bad = page.index["sides"]
    assert (good["failure"], bad["failedIn"]) == ("", "square")
    assert "OSError: <img>" in bad["messages"][0]["text"]
    assert page.function("square", 0)["assembly"]
    assert page.function("square", 1)["stages"][-1]["title"] == "isel"


def test_without_a_name_it_replaces_only_its_own_page(project):
    project.c89("explore", "a.c")
    project.c89("explore", "a.c", "-O1")
    assert Page(project.folder / "a.html").index["sides"][0]["passes"]
    notes = project.write("a.html", "<p>my notes</p>")
    assert "did not write it" in project.c89("explore", "a.c", status=2).stderr
    assert notes.read_text() == "<p>my notes</p>"


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        ("", 2, "name one C file"),
        ("absent.c", 1, "absent.c"),
        ("a.c -E", 2, "stops early"),
        ("a.c -o a.c", 2, "overwrite"),
        ("a.c -include table.inc -o table.inc", 2, "table.inc"),
        ("a.c --ab default --ab default --ab default", 2, "two selections"),
        ("a.c --ab nonesuch", 2, "nonesuch"),
    ],
)
def test_refusals_write_nothing(project, words, status, complaint):
    included = project.write("table.inc", "int table;\n")
    assert complaint in project.c89("explore", *words.split(), status=status).stderr
    assert project.files() == ["a.c", "table.inc"]
    assert included.read_text() == "int table;\n"
