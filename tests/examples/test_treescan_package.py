"""The example allocator, examples/treescan."""

import importlib
import shutil
from types import SimpleNamespace

import pytest

from c89.contracts.checkers.regalloc import check
from c89.core.kit.move_counts import MoveTally
from tests.machine_functions import random_request
from tests.real_programs.test_duktape import outputs
from tests.support import TESTS, exchanges, require, run_ok
from tests.user_environment import activate_new_environment

PACKAGE = TESTS.parent / "examples" / "treescan"


@pytest.fixture
def allocate(monkeypatch):
    """Its host can only count, so it cannot hand a request on."""
    monkeypatch.syspath_prepend(PACKAGE / "src")
    hook = importlib.import_module("treescan").c89_regalloc
    return lambda request: hook(request, SimpleNamespace(count=lambda name, amount: None))


@pytest.mark.parametrize("register_count", [2, 3, 5, 12])
def test_random_functions(allocate, register_count):
    for seed in range(40):
        request = random_request(seed, register_count)
        check(request, allocate(request))


def test_it_keeps_up_with_linear_scan(allocate):
    def traffic(request, answer):
        tally = MoveTally(request.function, answer, request.frequencies)
        return tally.spills + tally.reloads + tally.remakes + tally.moves

    source = (PACKAGE.parent / "primes.c").read_text()
    pairs = exchanges(source, "regalloc", "-O2", "--plugins=regalloc_linear")
    ours = sum(traffic(request, allocate(request)) for request, _ in pairs)
    assert 0 < ours <= sum(traffic(*pair) for pair in pairs)


@pytest.fixture
def installed(project):
    shutil.copytree(PACKAGE, project.folder / "treescan")
    activate_new_environment(project)
    run_ok(
        "python", "-m", "pip", "install", "./treescan", cwd=project.folder, env=project.environment
    )
    return project


@pytest.mark.slow
def test_its_own_tests_pass(installed):
    folder = installed.folder / "treescan"
    run_ok("python", "-m", "pytest", cwd=folder, env=installed.environment)


@pytest.mark.slow
def test_it_builds_a_duktape_that_runs(installed):
    require("gcc")
    folder = installed.folder
    command = '.venv/bin/c89 -O2 --plugins=treescan --stats "$@" 2> stats'
    compiler = installed.write("cc", f'#!/bin/sh\ncd "{folder}" && {command}\n')
    compiler.chmod(0o755)
    assert outputs(compiler, [], folder) == outputs("gcc", [], folder)
    rows = [line.split() for line in (folder / "stats").read_text().splitlines()]
    assert [row[1] for row in rows if row[:1] == ["regalloc"]] == ["treescan"]
