"""What the tests share: the real command, a host to ask directly, and planted faults."""

import importlib.util
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from c89.contracts.base import Dialect, Target
from c89.contracts.breach import Breach
from c89.core.conformance import corpus
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.selection import DEFAULTS, Selection
from c89.core.verify.sandbox import find_sandbox

TESTS = Path(__file__).parent
CORPUS = corpus.FOLDER / "programs"
# By its full path, because Debian has a c89 of its own.
C89 = str(Path(sys.executable).with_name("c89"))

COMPILING_ROLES = [role for role in DEFAULTS if role != "verify"]

TARGET = Target()
DEFAULT = Dialect()
STRICT = Dialect("c89", pedantic=True)


def run(*command, **options):
    """Run a program, and return the finished process with its output as text."""
    settings = {"capture_output": True, "text": True, "timeout": 900, **options}
    return subprocess.run([str(word) for word in command], check=False, **settings)


def run_ok(*command, **options):
    """Run a program that must succeed, and return what it printed."""
    process = run(*command, **options)
    assert process.returncode == 0, (process.returncode, process.stdout, process.stderr)
    return process.stdout


def run_c89(*words, status=0, **options):
    """Run the real command, which must exit with `status` and show no traceback unasked."""
    process = run(C89, *words, **options)
    assert process.returncode == status, (process.stdout, process.stderr)
    assert "--traceback" in words or "Traceback" not in process.stderr
    return process


def eventually(condition):
    """Wait until the function gives something true, and return that."""
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def require(tool):
    """Skip without an optional program or file; in CI, fail."""
    if not shutil.which(tool) and not Path(tool).exists():
        _do_without(tool)


def require_module(name):
    """The same for an optional Python package."""
    if importlib.util.find_spec(name) is None:
        _do_without(name)


def require_sandbox():
    """bubblewrap must be there. That the kernel may forbid it is no fault of CI's."""
    require("bwrap")
    if find_sandbox() is None:
        pytest.skip("bubblewrap does not work here")


def _do_without(tool):
    if os.environ.get("CI"):
        pytest.fail(f"{tool} is missing")
    pytest.skip(f"{tool} is not installed")


def new_host(*plugins, level=0, check=True):
    """A host whose `call(request)` asks any role, and whose `diagnostics` are those reported."""
    from c89.core.host.session import Session

    return Session(Selection(plugins, level=level), check=check)


def exchanges(source, role, *flags):
    """Compile C text as far as `role`, and return copies of its (request, answer) pairs."""
    from tests.recording import record

    return record(source, role, flags)


class Faults:
    """Wrong answers for one checker, at least one for each of its rules.

    A fault is a function that returns a request and a well-formed but wrong answer to it.
    """

    def __init__(self, role):
        self.role = role
        self.checker = importlib.import_module(f"c89.contracts.checkers.{role}")
        self.planted = []

    def plant(self, rule, name, fault):
        self.planted.append(pytest.param(rule, fault, id=f"{rule}-{name}"))

    def breaks(self, rule):
        """`plant` as a decorator."""

        def register(fault):
            self.plant(rule, fault.__name__, fault)
            return fault

        return register

    def test(self):
        """The test of every fault. Bind it to a name that starts with `test_`."""
        covered = {case.values[0] for case in self.planted}
        missing = [
            pytest.param(rule, None, id=rule) for rule in self.checker.RULES if rule not in covered
        ]

        @pytest.mark.parametrize(("rule", "fault"), self.planted + missing)
        def test_fault_is_refused(rule, fault):
            from c89.contracts import wire

            assert fault is not None, f"no fault is planted for the rule {rule}"
            assert rule in self.checker.RULES
            request, answer = fault()
            well_formed = run_on_deep_stack(lambda: wire.decode(wire.encode(answer)))
            with pytest.raises(Breach) as refusal:
                self.checker.check(request, well_formed)
            assert refusal.value.rule == rule, refusal.value

        return test_fault_is_refused
