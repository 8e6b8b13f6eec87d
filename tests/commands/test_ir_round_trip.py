"""The programs of the language suite behave the same after a trip through IR text."""

import dataclasses

import pytest

import c89
from c89.core.verify.case_flags import command_line
from c89.core.verify.cases import find_cases
from tests.language.suite import PROGRAMS
from tests.support import run

# What is printed, at which level, and the level at which that is compiled.
TRIPS = [("irgen", 0, 2), ("ir", 2, 2), ("irgen", 2, 0), ("ir", 1, 0)]


def through_ir(case, trip, debug, folder):
    """Only the flags for linking are given again."""
    emit, first_level, second_level = trip
    line = command_line(case)
    options = dataclasses.replace(line.options(), emit=emit, level=first_level, debug=debug)
    inputs = []
    for number, word in enumerate(line.inputs):
        if word.endswith(".c"):
            c89.build([word], folder / f"{number}.ir", options)
        inputs.append(folder / f"{number}.ir" if word.endswith(".c") else word)
    later = c89.Options(
        level=second_level, debug=debug, linkage=options.linkage, threads=options.threads
    )
    c89.build(inputs, folder / "program", later)
    process = run(folder / "program", text=False, cwd=folder, input=b"")
    return process.stdout, process.returncode


@pytest.mark.slow
@pytest.mark.parametrize("trip", TRIPS, ids=str)
def test_half_the_suite_passes_through_ir_text(trip, tmp_path):
    cases = find_cases([PROGRAMS])[TRIPS.index(trip) :: 2 * len(TRIPS)]
    assert len(cases) >= 40
    failures = []
    for number, case in enumerate(cases):
        try:
            printed, status = through_ir(case, trip, number % 2 == 1, tmp_path)
        except c89.Error as error:
            failures.append((case.path, str(error)))
            continue
        if printed != case.expected_output or status != (case.expected_status or 0):
            failures.append((case.path, f"it printed something else, or exited with {status}"))
    assert failures == []
