"""Every built-in passes the kit, and the kit's own programs are what they claim to be."""

import dataclasses

import pytest

import c89
from c89.core.conformance.corpus import FOLDER, invalid_programs, valid_programs
from c89.core.conformance.diagnosis.programs import SUSPICIONS
from c89.core.conformance.generated import generated_requests
from c89.core.conformance.text_report import render
from c89.core.driver import flags
from c89.core.host.selection import DEFAULTS
from tests.support import require, require_module, run, run_ok

BUILTINS = sorted(
    {each.name for each in c89.installed_plugins() if each.is_builtin and not each.is_agent}
)
INVALID = [program for programs in invalid_programs().values() for program in programs]


def write(program, folder):
    path = folder / program.name
    path.write_text(program.source, "latin-1")
    return path


def check_syntax(path, words):
    line = flags.parse([str(path), *words])
    return c89.build([path], options=dataclasses.replace(line.options(), product="messages"))


@pytest.mark.slow
@pytest.mark.parametrize("name", BUILTINS)
def test_a_builtin_conforms(name, check):
    if name == "llvm":
        require_module("llvmlite")
    for report in check(name):
        assert report.finding is None, render(report).plain
        assert report.requests.answered == report.requests.total > 0


@pytest.mark.slow
def test_the_whole_kit_passes_an_allocator(check):
    [report] = check(DEFAULTS["regalloc"], count=100)
    assert report.finding is None, render(report).plain
    summaries = {stage.name: stage.summary for stage in report.stages}
    assert summaries["programs"] == "15 ran correctly at -O0, -O2, -O2 --registers 5"


@pytest.mark.slow
def test_a_plugin_is_spared_the_features_that_it_lacks(check, project):
    source = "features = []\n@hookimpl\ndef c89_irgen(request, host):\n"
    project.plugin("plain.py", source + "    return host.ask_default(request)\n")
    [report] = check(f"irgen={project.folder}/plain.py", count=30)
    assert report.finding is None, render(report).plain
    assert "a feature it lacks: alignof, " in report.notes[0]


def test_invalid_programs_are_refused_at_their_line(tmp_path):
    misjudged = []
    for program in INVALID:
        try:
            check_syntax(write(program, tmp_path), program.flags)
            misjudged.append(program.title)
        except c89.CompileError as error:
            first = next(each for each in error.messages if each.severity == "error")
            if first.line != program.refused_at:
                misjudged.append(f"{program.title}: {first}")
    assert misjudged == []


@pytest.mark.slow
def test_gcc_agrees_with_the_corpus(tmp_path):
    require("gcc")
    for program in valid_programs():
        run_ok("gcc", "-w", write(program, tmp_path), *program.flags, "-o", tmp_path / "a.out")
        assert run_ok(tmp_path / "a.out").encode() == program.output, program.name
    accepted = [
        program.title
        for program in INVALID
        if run("gcc", "-fsyntax-only", *program.flags, write(program, tmp_path)).returncode == 0
    ]
    assert accepted == []


@pytest.mark.slow
def test_the_corpus_draws_no_suspicion_that_would_stop_its_shrinking(tmp_path):
    for program in valid_programs():
        built = check_syntax(write(program, tmp_path), [*program.flags, *SUSPICIONS])
        assert [each for each in built.messages if each.severity == "error"] == []


def test_no_program_is_left_out():
    with_output = {path.stem + ".c" for path in (FOLDER / "programs").glob("*.out")}
    assert {program.name for program in valid_programs()} == with_output


def test_requests_can_be_generated_in_batches():
    whole, late = generated_requests("cfg", 3, 6), generated_requests("cfg", 3, 2, first=4)
    assert [each.targets for each in whole[4:]] == [each.targets for each in late]
