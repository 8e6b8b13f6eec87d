"""The conformance kit, for a plugin's own tests. It needs no particular test runner.

from c89.testing import assert_conforms

def test_conforms():
    assert_conforms("my_allocator")
"""

from __future__ import annotations

from collections.abc import Mapping

from c89.core.conformance.examination import examine
from c89.core.conformance.isolation.cells import Cells
from c89.core.conformance.plan import USUAL_COUNT, USUAL_TIMEOUT, Plan, plans_for
from c89.core.conformance.text_report import render

__all__ = ["assert_conforms"]


def assert_conforms(
    selector: str,
    *,
    seed: int = 0,
    count: int = USUAL_COUNT,
    delegation: bool = True,
    plugin_options: Mapping[str, str] | None = None,
    plugin_timeout: float = USUAL_TIMEOUT,
) -> None:
    """Do what `c89 plugins check SELECTOR` does, and raise AssertionError with a failing report.

    The keys of `plugin_options` are "NAME.KEY". If the check cannot be made, as when there is no
    such plugin, it raises a subclass of `c89.Error`.
    """
    __tracebackhide__ = True
    settings = Plan("", "", seed, count, delegation, dict(plugin_options or {}), plugin_timeout)
    with Cells() as cells:
        reports = [examine(plan, cells) for plan in plans_for(selector, settings)]
    failures = [render(report).plain for report in reports if report.finding is not None]
    if failures:
        raise AssertionError("\n\n".join(failures))
