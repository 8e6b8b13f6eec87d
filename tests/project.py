"""A user's scratch project, and the real command run in it."""

import os
import shutil
import textwrap

from tests.support import run, run_c89

PLUGIN_HEADER = "from c89.contracts.hooks import hookimpl\n"

ANSWER_42 = "int twice(int n) { return n + n; }\nint main(void) { return twice(21); }\n"


class Project:
    """A scratch folder with `a.c` in it, where the real command runs."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {**os.environ, "PYTHONPATH": str(folder / "site")}
        self.environment.pop("C89_PLUGINS", None)
        self.environment.pop("C89_BROKER", None)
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

    def c89(self, *words, **options):
        return run_c89(*words, cwd=self.folder, env=self.environment, **options)

    def keep_only(self, *tools):
        """Leave nothing else on PATH. A later call adds to them."""
        programs = self.folder / "bin"
        programs.mkdir(exist_ok=True)
        for tool in tools:
            (programs / tool).symlink_to(shutil.which(tool))
        self.environment["PATH"] = str(programs)

    def status_of(self, program="a.out"):
        return self.run(self.folder / program).returncode

    def files(self):
        return sorted(path.name for path in self.folder.iterdir() if path.name != "__pycache__")

    def calls(self, *words):
        """How often each (role, plugin) was called in a compile, by `--stats`."""
        rows = [line.split() for line in self.c89("--stats", *words).stderr.splitlines()]
        return {(row[0], row[1]): int(row[2]) for row in rows if len(row) > 3 and row[2].isdigit()}
