import pytest

from tools.generate import REFERENCE, generated_files

FILES = generated_files()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_the_committed_copy_is_current(path):
    assert path.read_text(encoding="utf-8") == FILES[path], "run `make generate`"


def test_no_page_outlives_its_source():
    assert set(REFERENCE.rglob("*.md")) <= set(FILES)
