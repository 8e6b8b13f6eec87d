"""Each planted fault gets the right finding, with a command that shows it again."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from c89.core.conformance.text_report import render
from tests.conformance.planted import PLANTED
from tests.support import run

pytestmark = pytest.mark.slow


@pytest.fixture
def find(check, tmp_path):
    def finding(name, **settings):
        planted, path = PLANTED[name], tmp_path / f"{name}.py"
        path.write_text(planted.source)
        [report] = check(f"{planted.role}={path}", planted.count, **settings)
        found = report.finding
        assert found is not None
        print(render(report).plain)
        assert (found.kind, planted.says in found.message) == (planted.kind, True)
        assert [stage.status for stage in report.stages].count("failed") == 1
        assert found.meaning
        assert found.rule == planted.rule
        for text, file in (found.request, found.request_file), (found.program, found.program_file):
            assert bool(text) == Path(file).is_file()
        return found

    return finding


def shell(command):
    return run("sh", "-c", command)


def of_kind(*kinds):
    return [name for name, planted in PLANTED.items() if planted.kind in kinds]


@pytest.mark.parametrize("name", of_kind("rule", "exception", "refused", "build", "load"))
def test_the_command_gives_the_same_error(name, find):
    finding = find(name)
    [command] = finding.commands
    again = shell(command)
    assert again.returncode != 0
    assert PLANTED[name].says in again.stdout + again.stderr
    assert finding.rule in again.stderr


@pytest.mark.parametrize("name", of_kind("wrong-behaviour"))
def test_a_wrong_program_is_shrunk(name, find):
    finding = find(name)
    assert "/" in finding.program
    assert len(finding.program.splitlines()) < 20
    # With fewer, the program would read past the end.
    assert "numbers[] = {7}" not in finding.program
    wrong, right = map(shell, finding.commands)
    assert right.returncode == 0
    assert finding.expected in right.stdout
    assert finding.actual in wrong.stdout
    assert wrong.stdout != right.stdout


@pytest.mark.parametrize("name", of_kind("accepted"))
def test_an_invalid_program_must_not_be_accepted(name, find):
    finding = find(name)
    [command] = finding.commands
    assert shell(command).returncode == 0
    assert shell(re.sub(r"--plugins=\S+", "", command)).returncode == 1


def test_an_error_must_be_on_the_right_line(find):
    finding = find("blames_the_start")
    assert "invalid.c:2:" in finding.expected
    assert f"{finding.program_file}:1:" in shell(*finding.commands).stderr


@pytest.mark.parametrize("name", ["loops_over_a_set", "throws_dice"])
def test_two_commands_show_different_answers(name, find):
    first, second = (json.loads(shell(command).stdout) for command in find(name).commands)
    assert first != second


def test_a_memory_of_earlier_requests_is_found(find):
    [command] = find("counts_requests").commands
    assert "those that came before" in shell(command).stdout


def test_a_crash_is_placed_and_shrunk(find):
    finding = find("fears_loops")
    assert re.search(r'fears_loops.py", line 6, in c89_parse$', finding.trace)
    assert "for" in finding.request
    assert "printf" not in finding.request
    assert shell(*finding.commands).returncode in (-11, 128 + 11)


def test_runaway_recursion_is_placed_and_shrunk(find):
    finding = find("recurses")
    assert finding.request == "b0 -> exit\n"
    assert "return c89_cfg(request, host)" in finding.trace
    assert len(finding.trace.splitlines()) <= 12


def test_an_exit_shows_the_last_words(find):
    finding = find("exits")
    assert finding.printed == "giving up"
    assert shell(*finding.commands).returncode == 7


def test_a_hang_is_placed(find):
    finding = find("hangs", timeout=1)
    assert "in c89_module_pass" in finding.trace
    with subprocess.Popen(shlex.split(*finding.commands), stderr=subprocess.PIPE) as again:
        said = again.stderr.readline()
        again.kill()
    assert said == b"asleep\n"


def test_a_services_request_comes_with_its_smallest_program(find):
    finding = find("fears_conditionals")
    assert "(Conditional" in finding.request
    assert "?" in finding.program
    assert len(finding.program.splitlines()) < 5
    assert "raise NotImplementedError" in finding.trace
