"""The command line run in this process, for tests that need many short runs of it."""

import sys

import pytest

import c89


@pytest.fixture
def command(project, monkeypatch, capfd):
    """Runs in the project, and returns what went to standard output and to standard error."""
    monkeypatch.chdir(project.folder)
    monkeypatch.delenv("C89_PLUGINS", raising=False)
    monkeypatch.setattr(sys, "path", [*sys.path, str(project.folder / "site")])

    def run(*words, status=0):
        given = c89.main([str(word) for word in words])
        printed = capfd.readouterr()
        assert given == status, printed
        assert "--traceback" in words or "Traceback" not in printed.err
        return printed

    return run
