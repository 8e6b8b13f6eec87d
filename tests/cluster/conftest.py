import pytest

from tests.cluster.site import Site
from tests.support import require_sandbox


@pytest.fixture
def site(tmp_path_factory):
    """With no worker yet."""
    with Site(tmp_path_factory.mktemp("site")) as started:
        yield started


@pytest.fixture
def client(site, tmp_path):
    return site.client(tmp_path)


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    """Two workers with one slot each, for the tests that harm neither. The first has PLUGINS."""
    require_sandbox()
    with Site(tmp_path_factory.mktemp("site")) as started:
        started.start(["+plugins", "--run-programs"], ["--run-programs"])
        yield started


@pytest.fixture
def user(shared_site, tmp_path):
    return shared_site.client(tmp_path)
