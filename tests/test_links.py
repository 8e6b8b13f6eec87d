"""Every relative link in a Markdown file leads to a file, and to a heading if it names one."""

import re
from functools import cache

import pytest

from tests.support import TESTS

ROOT = TESTS.parent
FOLDERS = ("bench", "contracts", "core", "docs", "examples", "plugins", "tests", "tools")
PAGES = sorted(
    [*ROOT.glob("*.md"), *(page for each in FOLDERS for page in (ROOT / each).rglob("*.md"))]
)


def without_listings(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


@cache
def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", without_listings(page).lower(), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def broken_links(page):
    prose = re.sub(r"(`+).+?\1", "", without_listings(page))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / (path or page.name)
        names_heading = anchor and target.suffix == ".md"
        if not target.exists() or (names_heading and anchors(target).count(anchor) != 1):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    assert list(broken_links(page)) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# A `b`\n[x](#a-b) [`y`](a.md#c) ![z](gone.png) `t[i](j)` [w](https://a/b)\n")
    assert list(broken_links(page)) == ["a.md#c", "gone.png"]
