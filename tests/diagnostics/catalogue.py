r"""The cases in cases/ROLE.txt: for each code, a small input and all that the command says of it.

    === CODE FLAGS...
    the text of a.c
    +++ NAME
    the text of another file, if any is needed
    ---
    standard error

In a file's text, `\x{1b}` stands for a byte and `\repeat{3}{text}` for a repetition. A Python
file hides the module of its name.

`python -m tools.diagnostics --rewrite` replaces the expected text by what the compiler says now.
"""

import contextlib
import io
import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import c89
from tests.support import C89, run

FOLDER = Path(__file__).with_name("cases")

_CASE = re.compile(r"^=== ([^\n]*)\n(.*?)^---\n(.*?)\n*(?=^=== |\Z)", re.MULTILINE | re.DOTALL)
_HEADLINE = re.compile(r"^\S+ (error|warning): (.*) \[(?:-W(?:error=)?)?([\w-]+)\]$", re.MULTILINE)


@dataclass
class Case:
    role: str
    code: str
    flags: list[str]
    source: str
    expected: str

    def __str__(self):
        return f"=== {' '.join([self.code, *self.flags])}\n{self.source}---\n{self.expected}"

    def headlines(self):
        """The severity, text and code of each expected message."""
        return _HEADLINE.findall(self.expected)

    def compile(self):
        """The command's exit status and standard error."""
        parts = re.split(r"^\+\+\+ (.*)\n", f"+++ a.c\n{self.source}", flags=re.MULTILINE)
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for name, text in zip(parts[1::2], parts[2::2]):
                Path(name).write_bytes(_as_bytes(text))
            words = ["-S", *self.flags, "a.c"]
            if not any(Path().glob("*.py")):
                return run_in_process(*words)
            process = run(C89, *words, env={**os.environ, "PYTHONPATH": folder})
            return process.returncode, process.stderr


def run_in_process(*words):
    """The exit status and standard error of the command, without the cost of starting it."""
    with contextlib.redirect_stderr(io.StringIO()) as errors:
        status = c89.main(words)
    return status, errors.getvalue()


def cases_in(path):
    text = path.read_text(encoding="utf-8")
    cases = [
        Case(path.stem, header.split()[0], header.split()[1:], source, f"{said}\n".lstrip("\n"))
        for header, source, said in _CASE.findall(text)
    ]
    assert len(cases) == len(re.findall("^=== ", text, re.MULTILINE)), f"{path}: a case lacks ---"
    return cases


def all_cases():
    return [case for path in sorted(FOLDER.glob("*.txt")) for case in cases_in(path)]


def rewrite():
    for path in FOLDER.glob("*.txt"):
        cases = cases_in(path)
        for case in cases:
            _, case.expected = case.compile()
        path.write_text("\n".join(map(str, cases)), encoding="utf-8")


def _as_bytes(text):
    data = re.sub(rb"\\x{(\w\w)}", lambda match: bytes([int(match[1], 16)]), text.encode())
    return re.sub(rb"\\repeat{(\d+)}{([^}]*)}", lambda match: match[2] * int(match[1]), data)
