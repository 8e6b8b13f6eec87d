import pytest

from tools.generate import generated_files

FILES = generated_files()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_committed_copy_is_current(path):
    assert path.read_text() == FILES[path], "run `make generate`"
