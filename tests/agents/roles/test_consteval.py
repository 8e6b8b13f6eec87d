import pytest

from c89.contracts import typed
from c89.contracts.consteval import StringAddress, SymbolAddress
from c89.core.agent import signature
from c89.core.agent.definitions import load_definition
from tests.agents.roles.services import (
    answering_once,
    objection,
    require_examples_taught,
    require_same_code,
    taught,
)
from tests.support import CORPUS

ROLE = "consteval"


@pytest.mark.parametrize("name", ["declarations", "floating"])
def test_taught_values_give_the_defaults_code(studio, name):
    require_same_code(studio, ROLE, CORPUS / f"{name}.c")


def test_the_examples_are_what_the_teacher_says(studio):
    require_examples_taught(
        studio,
        ROLE,
        """int b = 6 * -4; double d = 1.0 / 4.0; int a[5], *p = a + 2; char *s = "hi";
        int n, m = n, o = 2147483647 + 1; enum { e = 7 }; int k = 7;""",
    )


def test_the_prompt_has_the_contracts_signatures():
    prompt = " ".join(load_definition(ROLE).content.tasks["evaluate"].prompt)
    shown = (typed.PointerAdd, typed.Member, SymbolAddress, StringAddress)
    assert all(signature(each) in prompt for each in shown)


def test_a_piece_has_only_the_known_objects_that_it_reads(studio):
    text = "const float half = 0.5f, other = 2.0f; float f = -half;"
    shown, output = taught(studio, ROLE, text)[-1]
    assert shown["known"] == {"half": "0.5"}
    assert (output["form"], output["value"]) == ("folded", "-0.5")


@pytest.mark.parametrize("value", ["0.375", "3.75e-1", "0x1.8p-2"])
def test_a_floating_value_may_be_written_in_any_of_cs_ways(studio, value):
    process = answering_once(studio, ROLE, "long double d = 3 / 8.0L;", "/", {"value": value})
    assert not any(call.objections for call in studio.server.calls), process.stderr


@pytest.mark.parametrize(
    ("text", "changes", "rule", "words"),
    [
        ("int n = 6 + 7;", {"value": "14"}, "recomputed-value", "should be 13"),
        ("int n = 6 + 7;", {"value": "9" * 5000}, "notation", "not an integer"),
        ("int n = 6 + 7;", {"form": "folded"}, "strictest-form", "'integral'"),
        ("int n = 6 + 7;", {"obstacle": "none"}, "value-or-obstacle", "has no obstacle"),
        ("double d = 1 + 0.5;", {"value": "2"}, "recomputed-value", "should be 1.5"),
        ("int a[4], *p = a + 1;", {"value": "SymbolAddress(a, 1)"}, "recomputed-value", "'a'"),
        ("int a[4], *p = a + 1;", {"value": "SymbolAddress(p, 4)"}, "notation", "no symbol 'p'"),
    ],
)
def test_a_wrong_value_goes_back(studio, text, changes, rule, words):
    answering_once(studio, ROLE, text, "PointerAdd" if "*p" in text else "+", changes)
    assert f"'{rule}'" in objection(studio)
    assert words in objection(studio)


def test_an_obstacle_reaches_the_user_as_plain_text(studio):
    changes = {"form": "none", "value": "", "obstacle": "too\n\x1bbig"}
    process = answering_once(studio, ROLE, "int n = 1e30;", "Convert", changes, status=1)
    assert "initializer element is not constant: too big" in process.stderr


def test_the_shadow_catches_what_the_checker_has_no_opinion_of(studio):
    process = answering_once(studio, ROLE, "double d = -0.0;", "Unary", {"value": "0"}, "--shadow")
    assert "the agent has 0.0 (initializer) and the default has -0.0" in process.stderr
    assert "a.c:1:12: note: it is here" in process.stderr


@pytest.mark.parametrize("value", ["nan", "-nan"])
def test_the_sign_of_a_nan_is_no_difference(studio, value):
    text = "double d = 0.0 / 0.0;"
    process = answering_once(studio, ROLE, text, "/", {"value": value}, "--shadow")
    assert "shadow-difference" not in process.stderr
    assert "unproven" not in process.stderr
