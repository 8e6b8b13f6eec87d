"""The hook and the commands on each role's page work as written."""

import re

import pytest

from c89.contracts.roles import ROLES
from tests.support import TESTS


@pytest.mark.parametrize("role", ROLES)
def test_the_page(project, command, role):
    page = (TESTS.parent / f"docs/roles/{role}.md").read_text()
    project.write("mine.py", re.search(r"```python\n(.*?)```", page, re.S)[1])
    as_file = re.search(r"save it as `mine.py`, and give `(.*?)`", page)[1]
    project.write(f"my_{role}/example.c", "int one = 1;\nint main(void) { return one - 1; }\n")
    # The starter packages have tests of their own.
    lines = re.findall(r"^c89 (?!plugins)(.*)", page, re.M)
    assert lines
    for line in lines:
        assert command(*re.sub(r"--(plugins|passes)=\S+", as_file, line).split()).err == ""
