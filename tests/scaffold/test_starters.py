"""Every starter works with no edit."""

import contextlib
import shutil
import sys
import tomllib

import pytest

import c89
from c89.contracts.roles import ROLES
from c89.core.conformance.text_report import render
from tests.project import Project
from tests.support import require_module, run_ok
from tests.user_environment import activate_new_environment

NAMES = {role: f"my_{role}" for role in ROLES}
SPILLS_ALL = "def choose_registers(request, *_): return [NONE] * len(request.function.values)\n"
EXAMPLE_OUTPUT = "871 takes 178 steps to reach 1\n"


def make_packages(folder, names):
    with contextlib.chdir(folder):
        for role, name in names.items():
            assert c89.main(["plugins", "new", role, name]) == 0


def python(project, *words):
    """Run a module with the environment's Python."""
    return run_ok("python", "-m", *words, cwd=project.folder, env=project.environment)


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
def user(tmp_path_factory):
    """A new environment with every starter in it, beside the folders that must not hide them."""
    require_module("hatchling")
    project = Project(tmp_path_factory.mktemp("starters"))
    activate_new_environment(project)
    make_packages(project.folder, NAMES)
    make_packages(project.folder, {"regalloc": "Edited-Often"})
    plain = [f"./{name}" for name in NAMES.values()]
    python(
        project, "pip", "install", "--no-index", "--no-build-isolation", *plain, "-e./Edited-Often"
    )
    return project


@pytest.mark.slow
@pytest.mark.parametrize("name", ["my_regalloc", "my_function_pass"])
def test_an_installed_one_conforms(user, name):
    assert f"{name} conforms" in python(user, "c89", "plugins", "check", name, "--count=1")


@pytest.mark.slow
@pytest.mark.parametrize(("role", "name"), NAMES.items())
def test_each_conforms(check, tmp_path, role, name):
    make_packages(tmp_path, {role: name})
    [report] = check(f"{role}={tmp_path}/{name}/src/{name}/__init__.py")
    assert report.finding is None, render(report).plain


@pytest.mark.slow
@pytest.mark.parametrize("left_out", [["backend"], ["isel", "regalloc", "emit"]])
def test_together_they_compile_the_example(user, left_out):
    names = [name for role, name in NAMES.items() if role not in left_out]
    passes = ",".join(name for name in names if name.endswith("_pass"))
    plugins = ",".join(name for name in names if not name.endswith("_pass"))
    chosen = [f"--plugins={plugins}", f"--passes=default,{passes}"]
    assert python(user, "c89", "run", "-O2", *chosen, "my_lex/example.c") == EXAMPLE_OUTPUT


@pytest.mark.slow
def test_an_edit_takes_effect_at_once(user):
    tests = ["pytest", "-q", "Edited-Often", "-k", "not conformance"]
    assert "2 passed, 1 deselected" in python(user, *tests)
    with (user.folder / "Edited-Often/src/edited_often/__init__.py").open("a") as source:
        source.write(SPILLS_ALL)
    assert "1 failed, 1 passed" in user.run("python", "-m", *tests).stdout


@pytest.mark.slow
def test_strict_mypy_accepts_them_all_and_sees_through_hookimpl(user):
    require_module("mypy")
    user.write("wrong.py", "from my_lex import c89_lex\nn: int = c89_lex\n")
    # The extras' libraries take most of mypy's time, and no plugin sees their types.
    extras = "pydantic_ai.*,anthropic.*,openai.*,genai_prices.*,celery.*,redis.*,rich.*,typer.*"
    user.write("mypy.ini", f"[mypy]\n[mypy-{extras}]\nfollow_imports = skip\n")
    found = user.run("python", "-m", "mypy", "--strict", "wrong.py", *NAMES.values()).stdout
    (error,) = [line for line in found.splitlines() if ": error: " in line]
    assert error.startswith("wrong.py:2:")
    assert "Callable[[LexRequest, Host], LexAnswer]" in error
