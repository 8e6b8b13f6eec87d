import os
import textwrap

import pytest

from c89.core.host.selection import DEFAULTS
from tests.support import C89, run

COMPILING_ROLES = [role for role in DEFAULTS if role != "verify"]

PLUGIN_HEADER = "from c89.contracts.hooks import hookimpl\n"

ANSWER_42 = "int twice(int n) { return n + n; }\nint main(void) { return twice(21); }\n"


class Project:
    """A scratch folder with `a.c` in it, where the real command runs."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {**os.environ, "PYTHONPATH": str(folder / "site")}
        self.environment.pop("C89_PLUGINS", None)
        self.write("a.c", ANSWER_42)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return path

    def plugin(self, name, source):
        self.write(name, PLUGIN_HEADER + textwrap.dedent(source))

    def install(self, name, roles, source, package=None):
        """Lay a plugin out as pip would."""
        package = package or name
        self.plugin(f"site/{package}.py", source)
        groups = "".join(f"[c89.{role}]\n{name} = {package}\n" for role in roles)
        self.write(f"site/{package}-1.2.dist-info/entry_points.txt", groups)

    def run(self, *command, **options):
        return run(*command, cwd=self.folder, env=self.environment, **options)

    def c89(self, *words, status=0, **options):
        process = self.run(C89, *words, **options)
        assert process.returncode == status, process.stderr
        assert "--traceback" in words or "Traceback" not in process.stderr
        return process

    def status_of(self, program="a.out"):
        return self.run(self.folder / program).returncode

    def files(self):
        return sorted(path.name for path in self.folder.iterdir() if path.name != "__pycache__")

    def calls(self, *words):
        """How often each (role, plugin) was called in a compile, by `--stats`."""
        rows = [line.split() for line in self.c89("--stats", *words).stderr.splitlines()]
        return {(row[0], row[1]): int(row[2]) for row in rows if len(row) > 3 and row[2].isdigit()}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
