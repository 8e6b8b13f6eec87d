import itertools

import pytest

from c89.core.kit.spelling import closest


@pytest.mark.parametrize(
    ("word", "candidates", "meant"),
    [
        ("pritnf", ["puts", "sprintf", "printf"], "printf"),
        ("colour", ["collar", "color"], "color"),
        ("Length", ["lengths", "length"], "length"),
        ("null", ["NULL"], None),
        ("cat", ["car", "cap"], "car"),
        ("cat", ["cap", "car"], "cap"),
        ("x", ["y"], None),
        ("abc", ["axy"], None),
        ("count", ["count"], None),
        ("count", [], None),
        ("errno_", ["__errno_"], None),
        ("__erno", ["__errno"], "__errno"),
        ("a" * 1000, ["a" * 1001], None),
    ],
)
def test_closest(word, candidates, meant):
    assert closest(word, candidates) == meant


def test_the_work_is_bounded():
    assert closest("nome1234", (f"name{number}" for number in itertools.count())) == "name1234"
