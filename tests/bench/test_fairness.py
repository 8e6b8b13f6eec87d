"""Which roles are timed, and how their plugins are run for it."""

import pytest

from c89.core.bench import fairness
from c89.core.bench.sides import COMPILING_ROLES, own_side, split_selection, swapped_roles
from tests.support import TESTS

SPILLER = f"regalloc={TESTS.parent}/examples/spill_everything.py"


def sides(*selections):
    return [own_side(each, ["-O2", *split_selection(each)]) for each in selections]


@pytest.mark.parametrize(
    ("first", "second", "roles"),
    [
        ("default", "regalloc_linear", ["regalloc"]),
        ("regalloc_color", "regalloc_color", ["regalloc"]),
        ("default", "default --registers 5", ["regalloc"]),
        ("default --passes default", "--passes=promote", ["pass"]),
        ("default", "llvm", ["regalloc", "isel", "emit", "backend"]),
        ("default", "default", COMPILING_ROLES),
    ],
)
def test_swapped_roles(first, second, roles):
    assert set(swapped_roles(sides(first, second))) == set(roles)


def test_a_compiled_plugin_meets_an_interpreted_one_interpreted(project, monkeypatch):
    def footing(*selections):
        return fairness.find_footing(sides(*selections), ["regalloc"])

    project.install("native", ["regalloc"], "")
    (project.folder / "site/native.py").rename(project.folder / "site/native.so")
    monkeypatch.syspath_prepend(project.folder / "site")
    monkeypatch.setattr(fairness, "is_compiled", lambda: True)
    assert footing("regalloc_linear", "regalloc_color") == "as-installed"
    assert footing("regalloc_linear", "native") == "as-installed"
    assert footing("regalloc_linear", SPILLER) == "interpreted"
    assert footing("native", SPILLER) == "unequal"
    monkeypatch.setattr(fairness, "is_compiled", lambda: False)
    assert footing("regalloc_linear", SPILLER) == "as-installed"
    assert footing("regalloc_linear", "native") == "unequal"
