import os
from subprocess import CompletedProcess

import pytest

import c89


@pytest.fixture
def cc(project, monkeypatch, capfdbinary):
    """The command line, run in the project but in this process, which saves starting Python."""
    monkeypatch.chdir(project.folder)
    for variable in ("C89_PLUGINS", "CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH"):
        monkeypatch.delenv(variable, raising=False)

    def run(*words, status=0):
        found = c89.main([str(word) for word in words])
        process = CompletedProcess(words, found, *map(os.fsdecode, capfdbinary.readouterr()))
        assert found == status, process
        return process

    return run
