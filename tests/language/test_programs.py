"""The programs of the suite, under each level, allocator and back end."""

import pytest

from c89.core.verify.cases import find_cases
from tests.language.choices import CHOICES
from tests.language.features import FEATURES
from tests.language.suite import PROGRAMS, programs_in, verified
from tests.support import require_module

TOPICS = sorted(folder for folder in PROGRAMS.iterdir() if programs_in(folder))

# The test of docs/conformance.md runs every program at -O0 with linear scan.
CONFIGURATIONS = [
    pytest.param("-O2 --plugins=regalloc_color --check", id="O2-color"),
]
FOR_THE_MAIN_PROGRAMS = [
    pytest.param("-O0 --plugins=regalloc_linear --check", id="O0-linear"),
    pytest.param("-O0 --plugins=regalloc_color --check", id="O0-color", marks=pytest.mark.slow),
    pytest.param("-O2 --plugins=regalloc_linear --check", id="O2-linear", marks=pytest.mark.slow),
    pytest.param("-O1 -fPIC", id="O1-shared-code", marks=pytest.mark.slow),
    pytest.param("-O0 --plugins=llvm --check", id="O0-llvm", marks=pytest.mark.slow),
    pytest.param("-O2 --plugins=llvm --check", id="O2-llvm", marks=pytest.mark.slow),
]


def flags_of(configuration):
    if "llvm" in configuration:
        require_module("llvmlite")
    return configuration.split()


@pytest.mark.parametrize("configuration", CONFIGURATIONS + FOR_THE_MAIN_PROGRAMS)
def test_the_main_programs_pass_and_reach_every_grammar_rule(configuration, tmp_path):
    report = verified(programs_in(PROGRAMS), flags_of(configuration), tmp_path)
    assert report["coverage"]["rules"]["missed"] == []


@pytest.mark.slow
@pytest.mark.parametrize("configuration", CONFIGURATIONS)
@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
def test_the_programs_of_a_topic_pass(topic, configuration, tmp_path):
    verified(programs_in(topic), flags_of(configuration), tmp_path)


def test_every_program_is_run_and_there_are_300():
    run_above = [str(path) for folder in [PROGRAMS, *TOPICS] for path in programs_in(folder)]
    assert [case.path for case in find_cases([PROGRAMS])] == sorted(run_above)
    assert len(run_above) >= 300


def test_every_program_is_labelled_and_every_feature_has_one():
    cases = find_cases([PROGRAMS])
    assert [case.path for case in cases if not case.roles or not case.features] == []
    assert {feature for case in cases for feature in case.features} == set(FEATURES)


def test_every_choice_has_its_program():
    shown = [path.stem for path in programs_in(PROGRAMS / "choices")]
    assert sorted(choice.case for choice in CHOICES) == sorted(shown)
