"""Several functions on their way through the back end at once."""

import json
import re
import threading

import pytest

from tests.agents.scripted import Fail, Say

AGENTS = "--plugins=isel_agent,regalloc_agent,emit_agent"
NAMES = ("first", "second", "third")
SOURCE = """
int first(void) { return 1; }
int second(int a) { return a + 2; }
int third(int a, int b) { return a * b; }
"""
PATIENCE = 20


def concurrency(count):
    return f"--plugin-opt=agent.concurrency={count}"


@pytest.fixture
def run(studio):
    studio.write("a.c", SOURCE)
    studio.teach(AGENTS, "-S", "a.c")
    return lambda *words, status=0: studio.quick(
        AGENTS, *studio.model(), *words, "-S", "-o", "-", "a.c", status=status
    )


def spoil_in_reverse(studio, role, spoil):
    """`first` and `second` get spoiled answers, but `first` only when `third` has been asked for.

    With two at a time, that is when all is over for `second`.
    """
    has_passed = threading.Event()

    def intercept(call):
        if "third" in call.piece:
            has_passed.set()
        elif call.role == role:
            assert "second" in call.piece or has_passed.wait(PATIENCE)
            return spoil(call)
        return None

    studio.server.intercept = intercept


def test_calls_overlap_and_the_bytes_are_those_of_one_at_a_time(studio, run):
    barrier = threading.Barrier(len(NAMES), timeout=PATIENCE)

    def meet(call):
        barrier.wait()

    studio.server.intercept = meet
    together = run(concurrency(3)).stdout
    assert len(studio.server.calls) == 9 and not barrier.broken
    studio.server.intercept = lambda call: None
    studio.environment["C89_AGENT_HOME"] += "-fresh"
    assert run(concurrency(1)).stdout == together
    assert [call.role for call in studio.server.calls[9:]] == ["isel", "regalloc", "emit"] * 3


def test_the_first_functions_failure_is_reported_though_it_comes_last(studio, run):
    is_second_lost = threading.Event()

    def intercept(call):
        if "second" in call.piece and len(call.objections) == 2:
            is_second_lost.set()
        if "first" in call.piece:
            assert is_second_lost.wait(PATIENCE)
        return Say({"lines": []})

    studio.server.intercept = intercept
    process = run(concurrency(2), status=3)
    assert "function 'first'" in process.stderr and "second" not in process.stderr
    assert not any("third" in call.piece for call in studio.server.calls)
    assert process.stdout == ""


def test_hand_overs_and_statistics_are_as_if_in_order(studio, run):
    studio.teach("--plugins=regalloc_agent,emit_agent", "-S", "a.c")
    spoil_in_reverse(studio, "isel", lambda call: Fail(400))
    process = run(concurrency(2), "--fallback", "--stats")
    assert re.findall(r"^(\w+):$", process.stdout, re.MULTILINE) == list(NAMES)
    notes = [line for line in process.stderr.splitlines() if "handed to" in line]
    assert [re.search(r"function '(\w+)'", note)[1] for note in notes] == ["first", "second"] * 2
    rows = {tuple(line.split()[:2]): line.split()[2:] for line in process.stderr.splitlines()}
    assert rows["isel", "x86_asm"][0] == "2"
    assert rows["isel", "isel_agent"][0] == "3" and "calls=1" in rows["isel", "isel_agent"]
    assert rows["emit", "emit_agent"][0] == "4" and "calls=3" in rows["emit", "emit_agent"]


def test_diagnostics_are_in_the_order_of_the_functions(studio, run):
    def wrong_constant(call):
        return Say(json.loads(re.sub(r'(constant32 |\+|, )[12](["\]])', r"\g<1>7\2", call.right)))

    spoil_in_reverse(studio, "isel", wrong_constant)
    studio.teach("--plugins=isel_agent", "-S", "a.c")
    words = ["--plugins=isel_agent", *studio.model(), concurrency(2), "--shadow", "-S", "a.c"]
    stderr = studio.quick(*words).stderr
    assert re.findall(r"differs from x86_asm: in function '(\w+)'", stderr) == ["first", "second"]
