"""IR before and after. cases/PASS.ir holds the cases of one pass.

A case starts with `=== what it shows`, and `=== what it shows | PASSES` runs other passes. After
the IR comes `--- becomes` and the IR that must result, or `--- stays`.
"""

from pathlib import Path

import pytest

from c89.contracts.base import Target
from c89.core.host.pass_table import PASSES_AT_LEVEL
from tests.passes.running import assert_becomes

CASES = Path(__file__).parent / "cases"


def read_cases():
    for path in sorted(CASES.glob("*.ir")):
        for case in path.read_text().split("=== ")[1:]:
            heading, _, text = case.partition("\n")
            title, _, passes = heading.partition(" | ")
            before, outcome = text.split("--- ")
            verb, _, after = outcome.partition("\n")
            expected = {"becomes": after, "stays": before}[verb]
            yield pytest.param(passes or path.stem, before, expected, id=f"{path.stem}: {title}")


@pytest.mark.parametrize(("passes", "before", "after"), list(read_cases()))
def test_case(passes, before, after):
    assert_becomes(passes, before, after)


def test_every_pass_in_the_table_has_cases():
    named = {name for row in PASSES_AT_LEVEL.values() for name in row}
    assert named <= {path.stem for path in CASES.glob("*.ir")}


@pytest.mark.parametrize("passes", ["inline", "tail_recursion"])
def test_another_module_may_replace_an_exported_function_of_shared_code(passes):
    text = "function @f() {\nb0:\ncall @f()\nreturn\n}"
    assert_becomes(passes, text, text, Target(shared_code=True))
    with pytest.raises(AssertionError):
        assert_becomes(passes, text, text)
