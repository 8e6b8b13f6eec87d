import os
import signal

import pytest

from c89.core.conformance.examination import examine
from c89.core.conformance.isolation.cells import Cells
from c89.core.conformance.plan import Plan, plans_for
from tests.project import Project

pytest.register_assert_rewrite("tests.passes.running")

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are processors, since some tests mostly wait for a time limit."""
    return len(os.sched_getaffinity(0)) + 1


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def cells():
    """Starting them is most of what a small check costs."""
    with Cells() as started:
        yield started


@pytest.fixture
def check(cells, tmp_path, monkeypatch):
    """Gives a selector's reports. A file must be named in full, and failures go to `tmp_path`."""
    monkeypatch.chdir(tmp_path)

    def reports(selector, count=1, **settings):
        plans = plans_for(selector, Plan("", "", count=count, **settings))
        return [examine(plan, cells) for plan in plans]

    return reports
