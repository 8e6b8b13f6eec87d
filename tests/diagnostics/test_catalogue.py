"""Every code has a case, and every case gives its whole text."""

import ast
import re
from typing import get_args

import pytest

from c89.contracts.trials import Ending
from c89.core.host.warning_policy import GROUPS
from tests.diagnostics.catalogue import all_cases
from tests.diagnostics.census import Census
from tests.support import require_module
from tools import diagnostics

CASES = all_cases()
# Strings in the plugins that only look like codes.
NOT_CODES = {"latin-1", "utf-8", "x86-64", *get_args(Ending)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.role}-{case.code}")
def test_full_text(case):
    if "--plugins=llvm" in case.flags:
        require_module("llvmlite")
    status, said = case.compile()
    assert said == case.expected, "if this is right: python -m tools.diagnostics --rewrite"
    # Anything more would be a cascade, or a case that tests two things.
    assert {code for _, _, code in case.headlines()} == {case.code}
    assert status == any(severity == "error" for severity, _, _ in case.headlines())


def test_the_cases_cover_the_codes_in_the_source():
    census = Census()
    tested = {case.code for case in CASES}
    assert {code: places for code, places in census.codes.items() if code not in tested} == {}
    assert tested - set(census.codes) == set()
    assert set(census.unexplained) - set(census.codes) - NOT_CODES == set()


def test_every_warning_has_a_flag_of_its_own():
    labels = {label for case in CASES for label in re.findall(r"\[(-W.*)\]$", case.expected, re.M)}
    assert [label for label in labels if label.startswith("-Wno-")] == []


def test_the_groups_hold_only_codes_and_groups():
    members = {name for names in GROUPS.values() for name in names.split()}
    assert members - set(GROUPS) - {case.code for case in CASES} == set()


def test_the_census_follows_a_code_or_says_that_it_cannot():
    source = """
def refuse(position, code="default"): ...
def fault_code(): return "returned"
refuse(0, "one" if x else "other")
refuse(0, code="named")
faults.append((0, "warning", "paired", "text"))
refuse(0, f"made-{up}")
TABLE = {1: "out-of-sight"}
"""
    census = Census(packages=[])
    census.read({"plugin.py": ast.parse(source)})
    assert set(census.codes) == {"default", "returned", "one", "other", "named", "paired"}
    assert set(census.unexplained) == {"f'made-{up}'", "out-of-sight"}


def test_the_table_of_codes_is_current():
    assert diagnostics.PAGE.read_text(encoding="utf-8") == diagnostics.page(), "run make generate"
