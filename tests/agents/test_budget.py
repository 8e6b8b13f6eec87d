"""Budgets, the ledger, the rate limit and `c89 usage`."""

import json
import sqlite3
import subprocess
import threading

import pytest

from tests.agents.scripted import Say
from tests.agents.studio import WIRES
from tests.support import C89

LEX = "--plugins=lex_agent"


def write_lines(studio, name, count):
    studio.write(f"{name}.c", "".join(f"int {name}{number};\n" for number in range(count)))
    studio.teach(LEX, "-S", f"{name}.c")


def total(studio, *flags):
    return json.loads(studio.quick("usage", "--json", *flags).stdout)["total"]


def served(server):
    return sum(call.tokens for call in server.calls)


@pytest.mark.slow
def test_eight_parallel_compiles_cannot_overspend_one_budget(studio, server):
    names = "abcdefgh"
    for name in names:
        write_lines(studio, name, 10)
    # No call is answered until all that the budget has room for are under way.
    is_crowded = threading.Event()
    server.intercept = lambda call: (
        (is_crowded.set() if len(server.calls) >= 9 else is_crowded.wait(60)) and None
    )
    compiles = [
        subprocess.Popen(
            [C89, LEX, *studio.model(wire), "--budget=25k", "-c", f"{name}.c"],
            cwd=studio.folder,
            env=studio.environment,
            stderr=subprocess.PIPE,
            text=True,
        )
        for name, wire in zip(names, WIRES * 4)
    ]
    ends = [(each.communicate()[1], each.returncode) for each in compiles]
    assert 20_000 < served(server) <= 25_000
    spent = total(studio)
    assert spent["input_tokens"] + spent["output_tokens"] == served(server)
    assert any(status == 3 for _, status in ends)
    for name, (errors, status) in zip(names, ends):
        assert (status, "[agent-budget]" in errors) in [(0, False), (3, True)], errors
        assert (f"{name}.o" in studio.files()) == (status == 0)


def test_a_spent_budget_stops_cleanly_and_a_larger_one_resumes(studio, server):
    write_lines(studio, "a", 10)
    process = studio.quick(LEX, *studio.model(), "--budget=4000", "-c", "a.c", status=3)
    assert "tokens left of 4,000 tokens, and the next call could take" in process.stderr
    assert 0 < served(server) <= 4000
    assert "a.o" not in studio.files()
    studio.quick(LEX, *studio.model(), "--budget=1M", "-c", "a.c")
    assert len(server.calls) == 10


def test_under_a_tenth_there_is_one_warning(studio, server):
    write_lines(studio, "a", 90)
    process = studio.quick(LEX, *studio.model(), "--budget=35k", "-c", "a.c", status=3)
    [warning] = [line for line in process.stderr.splitlines() if "warning" in line]
    assert warning.endswith("of 35,000 tokens, which is under 10%; optional calls are dropped")


def test_a_budget_in_dollars_goes_by_the_price_given(studio, server):
    write_lines(studio, "a", 10)
    words = [LEX, *studio.model(), "--budget=4usd", "-c", "a.c"]
    assert "give it with --model-price IN,OUT" in studio.quick(*words, status=2).stderr
    assert server.calls == []
    assert "left of $4.00" in studio.quick(*words, "--model-price=1000,1000", status=3).stderr
    assert total(studio)["cost"] == pytest.approx(served(server) / 1000)
    assert 0 < served(server) <= 4000


def test_a_known_model_has_its_list_price(studio):
    studio.teach(LEX, "a.c")
    studio.quick(LEX, *studio.model(), "--model=openai:gpt-4o-mini", "--budget=$1", "a.c")
    spent = total(studio)
    listed = (spent["input_tokens"] * 0.15 + spent["output_tokens"] * 0.6) / 1e6
    assert spent["cost"] == pytest.approx(listed)


def test_a_server_that_reports_no_usage_is_still_counted(studio, server):
    studio.teach(LEX, "a.c")
    server.intercept = lambda call: Say(call.right, reports_usage=False)
    studio.quick(LEX, *studio.model(), "a.c")
    spent = total(studio)
    assert spent["input_tokens"] + spent["output_tokens"] >= served(server)


def test_usage_shows_calls_retries_tokens_and_cost(studio, server):
    assert studio.c89("usage").stdout == "No call has been made.\n"
    assert not studio.home.exists()
    studio.teach(LEX, "a.c")
    server.intercept = lambda call: Say("?") if len(server.calls) == 1 else None
    studio.quick(LEX, *studio.model(), "--model-price=1000,1000", "a.c")
    heading, lex, _ = (line.split() for line in studio.c89("usage").stdout.splitlines())
    assert heading == "role model calls retries tokens in tokens out cost".split()
    assert lex[:4] == ["lex", "openai:scripted", "3", "1"]
    assert sum(int(cell.replace(",", "")) for cell in lex[4:6]) == served(server)
    assert lex[6] == f"${served(server) / 1000:.2f}"


def test_a_reset_lets_a_budget_count_afresh_and_deletes_nothing(studio):
    write_lines(studio, "a", 10)
    words = [LEX, *studio.model(), "--budget=6500", "-c", "a.c"]
    studio.quick(*words, status=3)
    studio.c89("usage", "--reset")
    studio.quick(*words)
    assert total(studio)["calls"] < total(studio, "--all")["calls"] == 10


def test_pieces_go_out_side_by_side_up_to_a_limit(studio, server):
    write_lines(studio, "a", 9)
    together, under_way, counts = threading.Barrier(3), [], []

    def meet(call):
        under_way.append(call)
        together.wait(60)
        counts.append(len(under_way))
        under_way.pop()

    server.intercept = meet
    studio.quick(LEX, *studio.model(), "--plugin-opt=agent.concurrency=3", "-c", "a.c")
    assert (len(counts), max(counts)) == (9, 3)


def test_the_rate_limit_holds_across_compiles(studio):
    for name in "ab":
        write_lines(studio, name, 3)
        studio.quick(LEX, *studio.model(), "--model-rate=3/s", "-c", f"{name}.c")
    store = sqlite3.connect(studio.home / "agents.sqlite")
    starts = [start for (start,) in store.execute("SELECT started FROM calls ORDER BY started")]
    store.close()
    assert len(starts) == 6
    assert all(later >= earlier + 1 for earlier, later in zip(starts, starts[3:]))
