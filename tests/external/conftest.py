import pytest

import c89


@pytest.fixture
def command(project, monkeypatch, capfd):
    """The command's standard error. It runs in this process, which saves starting one."""
    monkeypatch.chdir(project.folder)
    monkeypatch.delenv("C89_PLUGINS", raising=False)

    def run(*words, status=0):
        ended = c89.main([str(word) for word in words])
        said = capfd.readouterr().err
        assert ended == status, said
        return said

    return run
