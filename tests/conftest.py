import signal

import pytest

from tests.project import Project

pytest.register_assert_rewrite("tests.passes.running")

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
