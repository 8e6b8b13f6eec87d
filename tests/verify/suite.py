"""A scratch folder of cases, and `c89 verify` run on it."""

import json
from pathlib import Path

from tests.project import Project


class Suite(Project):
    def __init__(self, folder):
        super().__init__(folder)
        self.scratch = folder / "scratch"
        self.scratch.mkdir()
        self.environment["TMPDIR"] = str(self.scratch)

    def case(self, name, body, expected=None):
        """A case whose `main` has this body."""
        declarations = "int printf(const char *, ...); void *malloc(unsigned long);"
        self.write(
            f"cases/{name}.c",
            f"{declarations}\nint main(int argc, char **argv) {{ {body}; return 0; }}\n",
        )
        if expected is not None:
            self.write(f"cases/{name}.out", expected)

    def verify(self, *words, status=0):
        """The JSON report's cases, by name. `process` and `report` keep the rest."""
        self.process = self.c89("verify", "cases", "--json=report.json", *words, status=status)
        self.report = json.loads((self.folder / "report.json").read_text())
        assert not list(self.scratch.iterdir())
        return {Path(case["path"]).stem: case for case in self.report["cases"]}


def column(cases, field):
    return {name: case[field] for name, case in cases.items()}
