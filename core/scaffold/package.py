"""The files of a new plugin's package, and putting them in a new folder."""

from __future__ import annotations

import os
import shutil
import textwrap
import tomllib
from pathlib import Path
from string import Template

from c89.contracts.roles import Role
from c89.core.driver.interrupts import signals_as_exceptions, uninterrupted
from c89.core.errors import ToolError, UsageError
from c89.core.host.selection import PASS
from c89.core.scaffold.names import module_of

_HERE = Path(__file__).parent
_NAME_IN_TESTS = 'PLUGIN = "starter"'
_README_WIDTH = 100


def source_path(name: str) -> str:
    """Under src, so that neither the folder nor a test can be imported in the package's place."""
    return f"src/{module_of(name)}/__init__.py"


def trial_command(role: Role, name: str, program: str) -> str:
    """A command that puts the plugin to work on the C file `program`."""
    if role.name == "verify":
        return f"c89 verify --plugins={name} {program}"
    return f"c89 run -O2 --stats {_selector(role, name)} {program}"


def package_files(role: Role, name: str, is_for_forge: bool = False) -> dict[str, str]:
    """The text of each file, by its path in the package's folder.

    A model replaces the starter, so its package says and tests nothing of that.
    """
    module = module_of(name)
    words = _template_words(role, name, "forge" if is_for_forge else role.name)

    def filled(template: str) -> str:
        return Template(_read(f"templates/{template}.in")).substitute(words)

    def named(test: str) -> str:
        return _read(f"starter_tests/{test}.py").replace(_NAME_IN_TESTS, f'PLUGIN = "{name}"')

    tests = {f"tests/test_{module}.py": named("forged" if is_for_forge else role.name)}
    if not is_for_forge:
        tests[f"tests/test_{module}_conforms.py"] = named("conforms")
    return {
        "pyproject.toml": filled("pyproject.toml"),
        "README.md": filled("README.md"),
        ".gitignore": _read("templates/gitignore"),
        "example.c": _read("templates/example.c"),
        source_path(name): _read(f"starters/{role.name}.py"),
        f"src/{module}/py.typed": "",
        **tests,
    }


def write_folder(folder: Path, files: dict[str, str]) -> None:
    """Make all of the folder, or none of it. Nothing that exists is touched."""
    try:
        with signals_as_exceptions(), uninterrupted():
            _claim(folder)
            try:
                for path, text in files.items():
                    (folder / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / path).write_text(text, encoding="utf-8")
            except OSError:
                shutil.rmtree(folder, ignore_errors=True)
                raise
    except OSError as error:
        raise ToolError(f"cannot create '{folder}': {error.strerror}") from None


def _claim(folder: Path) -> None:
    try:
        os.mkdir(folder)
    except FileExistsError:
        raise UsageError(f"'{folder}' exists already: move it, or choose another name") from None


def _template_words(role: Role, name: str, topic: str) -> dict[str, str]:
    guide = tomllib.loads(_read("starters.toml"))[topic]
    return {
        "name": name,
        "module": module_of(name),
        "source": source_path(name),
        "group": PASS if role.kind == PASS else role.name,
        "role": role.name,
        "contract": role.request.__module__,
        "summary": textwrap.fill(guide["summary"], _README_WIDTH),
        "trial": trial_command(role, name, "example.c"),
        "comparison": _comparison(role, name),
        "ideas": "\n".join(
            textwrap.fill(idea, _README_WIDTH, initial_indent="- ", subsequent_indent="  ")
            for idea in guide["ideas"]
        ),
    }


def _selector(role: Role, name: str) -> str:
    return f"--passes=default,{name}" if role.kind == PASS else f"--plugins={name}"


def _comparison(role: Role, name: str) -> str:
    if role.name == "verify":
        return "c89 verify example.c"
    side = f"'default {_selector(role, name)}'" if role.kind == PASS else name
    return f"c89 bench --ab default --ab {side}"


def _read(path: str) -> str:
    return (_HERE / path).read_text(encoding="utf-8")
