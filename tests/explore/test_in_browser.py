"""The page in headless Chromium, under the mouse and the keyboard."""

import pytest

from tests.explore.pages import FAILING_ALLOCATOR, MARKUP, SUMS, explore
from tests.project import Project
from tests.support import require_module

pytestmark = pytest.mark.slow

ALL_VIEWS = "views=tokens,tree,symbols,ir,cfg,ranges,assembly"

TANGLE = """\
int step(int);
int main(int n, char **words)
{
    if (n > 5) goto inside;
    while (step(0)) {
        for (; step(1); n++) {
            switch (step(2)) {
            case 0: continue;
            case 1: goto out;
            case 2: while (step(3)) if (step(4)) return 4;
            case 3: n += step(5); break;
            default: do n--; while (step(6) && step(7));
            }
            if (step(8)) break;
        }
inside:
        step(9);
    }
out:
    return n;
}
"""

# Each block that overlaps another, and each that an edge runs through.
COLLISIONS = """{
    const boxes = [...document.querySelectorAll(".block")].map(({ style }) =>
        [style.left, style.top, style.width, style.height].map(parseFloat));
    const points = [...document.querySelectorAll(".edge path")].flatMap((path) =>
        [...Array(60).keys()].map((n) => path.getPointAtLength(n * path.getTotalLength() / 59)));
    boxes.filter(([left, top, width, height], index) =>
        points.some(({ x, y }) =>
            x > left && x < left + width && y > top + 1 && y < top + height - 1) ||
        boxes.slice(index + 1).some(([x, y, w, h]) =>
            x < left + width && left < x + w && y < top + height && top < y + h));
}"""


@pytest.fixture(scope="module")
def sums(tmp_path_factory):
    return explore(Project(tmp_path_factory.mktemp("sums")), SUMS, "-O2", "--registers=5")


def view(name, rest="", side=None):
    pane = "" if side is None else f'.pane[data-side="{side}"]'
    return f':is(.tile, .pane)[data-view="{name}"] {pane} {rest}'


def source_line(number):
    return view("source", f'.row[data-line="{number}"]')


def chosen(browser, menu):
    return browser.each(menu, "node.selectedOptions[0].text.split(' ')[0]")


def test_a_line_lights_up_in_every_view(browser, sums):
    browser.open(sums, ALL_VIEWS)
    assert browser.texts("main .on-line") == []
    browser.click(source_line(15))
    lit = {
        name: [" ".join(text.split()) for text in browser.texts(view(name, ".row.on-line"))]
        for name in ("source", "tokens", "tree", "symbols", "ir", "ranges", "assembly")
    }
    assert lit["source"] == ["report(i);"]
    assert lit["tokens"] == ["report ( i ) ;"]
    assert lit["tree"] == ["expression_statement • ;", "call report ( i )"]
    assert [row.split()[0] for row in lit["symbols"]] == ["i", "report"]
    assert ["call @report" in row for row in lit["ir"]] == [True]
    assert any("report" in row for row in lit["ranges"])
    assert "call report@PLT" in lit["assembly"]
    for name in ("ir", "ranges", "assembly"):
        assert set(browser.each(view(name, ".row.on-line"), "node.dataset.line")) == {"15"}
    assert len(browser.texts(".block.on-line")) == 1
    browser.press("Escape")
    assert browser.texts("main .on-line") == []


def test_a_value_lights_up_in_every_view(browser, sums):
    browser.open(sums, ALL_VIEWS)
    [addition] = [
        row
        for row in browser.texts(view("ir", '.row[data-line="14"]:not(.removed)'))
        if " = add " in row
    ]
    value = addition.partition(":")[0]
    browser.click(view("ir", ".value"), value)
    assert set(browser.texts(view("ir", ".lit"))) == {value}
    assert browser.texts(view("source", ".lit")) == ["total"] * 3
    assert browser.each(view("source", ".on-line"), "node.dataset.line") == ["14"]
    for name in ("tokens", "tree", "symbols"):
        assert set(browser.texts(view(name, ".lit"))) == {"total"}
    assert 0 < len(browser.texts(".block.holds")) < len(browser.texts(".block"))
    [machine_value] = set(browser.each(".range.lit", "node.dataset.value"))
    assert set(browser.texts(view("ranges", "span.lit"))) == {machine_value}
    assert any(row.startswith("addl") for row in browser.texts(view("assembly", ".row:has(.lit)")))
    assert f"{value} = {machine_value}, a value of total" in browser.texts("#status")[0]

    browser.press("Escape")
    browser.click(f'.range[data-value="{machine_value}"] rect')
    assert set(browser.texts(view("ir", ".lit"))) == {value}


def test_a_variable_lights_its_ranges_spills_and_reloads(browser, sums):
    browser.open(sums)
    browser.click(view("source", ".name"), "count")
    titles = browser.texts(".range.lit title")
    assert all("(count)" in title for title in titles)
    assert any(" in slot" in title for title in titles)
    assert browser.texts(view("ranges", ".row.spill .lit"))
    for kind in ("spill", "reload"):
        rows = browser.texts(view("ranges", f".row.{kind}"))
        assert len(browser.texts(f"path.mark.{kind}")) == len(rows) > 0


def test_a_pass_shows_what_it_changed(browser, sums):
    browser.open(sums)
    browser.click(".rail span", "inline")
    assert any("call @square" in row for row in browser.texts(".row.removed"))
    assert any(" = mul " in row for row in browser.texts(".row.added"))
    assert not any("@report" in row for row in browser.texts(".row.added, .row.removed"))
    assert "after inline" in browser.texts(view("cfg", ".summary"))[0]
    browser.click(".rail span", "tail_recursion")
    assert browser.texts(".row.added, .row.removed") == []


def test_a_diff_of_long_listings_marks_only_what_changed(browser, project):
    calls = [f"    use(n + {n});\n" for n in range(1, 400)]
    for place in (5, 200, 390):
        calls[place] = "    use(n / 7 * 0);\n"
    source = f"void use(int);\nvoid f(int n)\n{{\n{''.join(calls)}}}\n"
    browser.open(explore(project, source, "--passes=promote,simplify"), "views=ir&pass=2")
    changed = browser.each(".row.added, .row.removed", "node.dataset.line")
    assert set(changed) == {"9", "204", "394"}


def test_a_line_of_an_inlined_function_leads_to_its_code(browser, sums):
    browser.open(sums)
    browser.click(source_line(5))
    assert chosen(browser, "#functions") == ["square"]
    assert "inline removed this function" in browser.texts(view("assembly", ".note"))[0]
    browser.click("#status button", "main")
    assert "imull" in browser.texts(view("assembly", ".on-line .keyword"))


def test_the_keyboard_alone_will_do(browser, sums):
    browser.open(sums, "views=ir&pass=0&line=13", scheme="dark")
    browser.press("]", "7")
    assert chosen(browser, view("ir", "select")) == ["promote"]
    for _ in range(20):
        browser.press("Tab")
        if browser.each(view("source", ":focus"), "true"):
            break
    browser.press("ArrowDown", "ArrowRight")
    assert set(browser.each(view("assembly", ".on-line"), "node.dataset.line")) == {"14"}
    assert set(browser.texts(view("source", ".lit"))) == {"total"}
    assert browser.each("header", "getComputedStyle(node).color") == ["rgb(217, 222, 231)"]
    browser.press("t")
    assert browser.each("header", "getComputedStyle(node).color") == ["rgb(31, 37, 48)"]


def test_two_selections_stand_side_by_side(browser, project):
    flags = ["-O2", "--registers=5", "--ab", "regalloc_linear", "--ab", "regalloc_color"]
    browser.open(explore(project, SUMS, *flags), "function=main&views=tokens,ranges,assembly")
    assert browser.texts("#sides code") == ["regalloc_linear", "regalloc_color"]
    assert browser.texts(view("tokens", "h2")) == ["Tokens the same in both"]
    left, right = browser.each(view("ranges", ".pane"), "node.getBoundingClientRect().toJSON()")
    assert left["top"] == right["top"]
    assert left["right"] <= right["left"]
    browser.click(view("ranges", ".range.variable rect", side=1))
    first, second = (set(browser.texts(view("ranges", "span.lit", side))) for side in (0, 1))
    assert first == second != set()
    assert 0 < len(browser.texts(".row.differs")) < len(browser.texts(view("assembly", ".row")))


def test_no_edge_of_a_tangled_graph_runs_through_a_block(browser, project):
    page = explore(project, TANGLE)
    for stage in (0, 1):
        browser.open(page, f"views=cfg&pass={stage}")
        assert sorted(browser.texts(".loop text")) == ["loop", "loop, depth 2", "loop, depth 2"]
        assert len(browser.texts(".edge")) > len(browser.texts(".block")) > 15
        assert browser.evaluate(COLLISIONS) == []
    browser.click(".tools button", "code")
    assert any("step" in text for text in browser.texts(".block"))
    assert browser.evaluate(COLLISIONS) == []


def test_a_backend_has_no_ranges_but_its_assembly_has_lines(browser, project):
    require_module("llvmlite")
    browser.open(explore(project, SUMS, "-O2", "--plugins=llvm"), ALL_VIEWS)
    assert "llvm allocates registers for itself" in browser.texts(view("ranges", ".note"))[0]
    browser.click(source_line(15))
    assert "report" in browser.texts(view("assembly", ".on-line .global"))


def test_a_failed_compile_opens_at_its_error(browser, project):
    page = explore(project, SUMS.replace("report(i)", "report(k)"), status=1)
    browser.open(page)
    assert "'k' undeclared" in browser.texts(".message.on-line")[0]
    assert browser.texts(view("tree", ".on-line"))[-1] == "call report ( k )"
    browser.press("4")
    assert "stopped before this phase" in browser.texts(view("ir", ".note"))[0]


def test_markup_stays_text_that_can_be_copied(browser, project):
    plugin = "<img src=x>.py"
    project.plugin(plugin, FAILING_ALLOCATOR)
    source = f'\n/* {MARKUP} */\n\n\nchar *f(void)\n{{\n\treturn "é{MARKUP}";\n}}\n'
    page = explore(project, source, "--ab", f"'regalloc=./{plugin}'", status=3)
    browser.open(page, f"{ALL_VIEWS},messages")
    assert browser.texts("img") == []
    assert plugin in browser.texts("#sides code")[1]
    assert "<img>" in browser.texts(".message")[0]
    assert browser.texts(view("tokens", ".string")) == [f'"é{MARKUP}"']
    copy = "(getSelection().selectAllChildren(node), getSelection().toString())"
    [copied] = browser.each(view("source", ".rows"), copy)
    assert copied.rstrip("\n") == source.rstrip("\n")


def test_a_long_file_draws_only_what_is_in_sight(browser, project):
    small = "".join(f"int f{n}(int n)\n{{\n    return n + {n};\n}}\n" for n in range(250))
    calls = "".join(f"    n = f{n % 250}(n) ^ {n};\n" for n in range(1000))
    source = f"#include <stdio.h>\n{small}int main(int n, char **words)\n{{\n{calls}}}\n"
    page = explore(project, source)
    assert page.stat().st_size < 2_000_000
    browser.open(page, ALL_VIEWS)
    assert len(browser.texts(view("source", ".row"))) == 2004
    browser.click(source_line(2003))
    assert "$999" in browser.texts(view("assembly", ".on-line .number"))
    assert len(browser.texts(view("assembly", ".row"))) < 1000
    is_in_sight = """node.getBoundingClientRect().top >= node.closest(".pane").offsetTop &&
        node.getBoundingClientRect().top < node.closest(".pane").getBoundingClientRect().bottom"""
    for name in ("tokens", "tree", "ir", "ranges", "assembly"):
        assert any(browser.each(view(name, ".row.on-line"), is_in_sight)), name
    browser.click(source_line(996))
    assert chosen(browser, "#functions") == ["f248"]
