from pathlib import Path

import pytest

from tests.diagnostics.catalogue import run_in_process


@pytest.fixture
def said(tmp_path, monkeypatch):
    """Compiles a.c, given as text or bytes, among any other files, and gives standard error."""
    monkeypatch.chdir(tmp_path)

    def compile_source(source, *flags, files=None, stop=("-S",)):
        for name, text in {"a.c": source, **(files or {})}.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
        return run_in_process(*stop, *flags, "a.c")[1]

    return compile_source
