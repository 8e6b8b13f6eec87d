"""Every starter works with no edit."""

import contextlib
import os
import shutil
import site
import sys
import tomllib
import venv

import pytest

import c89
from c89.contracts.roles import ROLES
from tests.support import require_module, run_ok

NAMES = {role: f"my_{role}" for role in ROLES}
EXAMPLE_OUTPUT = "871 takes 178 steps to reach 1\n"


def make_packages(folder, names):
    with contextlib.chdir(folder):
        for role, name in names.items():
            assert c89.main(["plugins", "new", role, name]) == 0


def test_each_passes_its_own_tests(project):
    """They are laid out as pip would, which is quicker than asking it."""
    make_packages(project.folder, NAMES)
    for name in NAMES.values():
        package = project.folder / name
        shutil.copytree(package / "src" / name, project.folder / "site" / name)
        settings = tomllib.loads((package / "pyproject.toml").read_text())
        ((group, entries),) = settings["project"]["entry-points"].items()
        entry_points = f"[{group}]\n{name} = {entries[name]}\n"
        project.write(f"site/{name}-0.1.0.dist-info/entry_points.txt", entry_points)
    tests = [f"{name}/tests/test_{name}.py" for name in NAMES.values()]
    run_ok(
        sys.executable, "-m", "pytest", "-q", *tests, cwd=project.folder, env=project.environment
    )


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs a module in a new environment, which borrows c89 and the tools and has every starter.

    It runs beside the packages' folders, which must not be imported in their place.
    """
    for tool in ("pip", "hatchling"):
        require_module(tool)
    folder = tmp_path_factory.mktemp("starters")
    venv.create(folder / "environment", symlinks=True)
    (packages,) = folder.glob("environment/lib/python*/site-packages")
    borrowed = [f"import site; site.addsitedir({each!r})\n" for each in site.getsitepackages()]
    (packages / "borrowed.pth").write_text("".join(borrowed))
    variables = {key: value for key, value in os.environ.items() if key != "C89_PLUGINS"}

    def run_module(*words):
        return run_ok(folder / "environment/bin/python", "-m", *words, cwd=folder, env=variables)

    make_packages(folder, NAMES)
    make_packages(folder, {"regalloc": "Edited-Often"})
    plain = [f"./{name}" for name in NAMES.values()]
    run_module("pip", "install", "--no-index", "--no-build-isolation", *plain, "-e./Edited-Often")
    return run_module


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES.values())
def test_each_conforms(python, name):
    python("c89", "plugins", "check", name, "--count=3")


@pytest.mark.slow
@pytest.mark.parametrize("role", [role for role in ROLES if role != "verify"])
def test_each_compiles_its_example(python, role):
    name = NAMES[role]
    chosen = f"--passes=default,{name}" if ROLES[role].kind == "pass" else f"--plugins={name}"
    assert python("c89", "run", "-O2", chosen, f"{name}/example.c") == EXAMPLE_OUTPUT


@pytest.mark.slow
def test_an_editable_one_passes_all_its_tests(python):
    assert "3 passed" in python("pytest", "-q", "Edited-Often")


@pytest.mark.slow
def test_strict_mypy_accepts_them_all(python):
    require_module("mypy")
    assert python("mypy", "--strict", *NAMES.values()).startswith("Success")
