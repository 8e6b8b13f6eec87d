import pytest

from tests.agents.scripted import ScriptedServer
from tests.agents.studio import Studio
from tests.support import require_module


@pytest.fixture(autouse=True)
def _extra():
    require_module("pydantic_ai")


@pytest.fixture
def server():
    scripted = ScriptedServer()
    yield scripted
    scripted.stop()


@pytest.fixture
def studio(tmp_path, server):
    return Studio(tmp_path, server)
