import pytest

from tests.verify.suite import Suite


@pytest.fixture
def suite(tmp_path):
    return Suite(tmp_path)
