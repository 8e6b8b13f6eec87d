import pytest

from tests.explore.browser import Browser
from tests.support import require


@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    require("chromium")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()
