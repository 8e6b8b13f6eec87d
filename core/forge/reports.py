"""What a run leaves in the plugin's folder: a report, or a post-mortem."""

from __future__ import annotations

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from c89.core.agent.faults import quoted
from c89.core.errors import ToolError
from c89.core.forge.judging import novelty
from c89.core.forge.judging.acceptance import Proof
from c89.core.forge.judging.measuring import RUN_SECONDS, RUNS, Comparison
from c89.core.forge.log import Examined, Journal, Replied
from c89.core.forge.order import Order
from c89.core.forge.tools.folder import Folder
from c89.core.host.selection import DEFAULTS_AT_O2

REPORT_FILE = "FORGE.md"
POST_MORTEM_FILE = "POSTMORTEM.md"

_COMPARED = ("code_bytes", "frame_bytes", "spills", "reloads", "moves", "slot_operands")


@dataclass(frozen=True)
class Facts:
    """`before` is the folder as the model was given it."""

    run: str
    order: Order
    model: str
    spent: str
    log: Journal
    before: Folder


def report(facts: Facts, proof: Proof) -> str:
    order = facts.order
    last_words = next((each.text for each in facts.log.every(Replied)[::-1] if each.text), "")
    parts = [
        f"# {order.name}: accepted as {order.role}",
        "## What was built",
        *_size(facts),
        *(["In the model's words:", _quotation(last_words)] if last_words else []),
        "## The kit",
        f"With delegation off, the count {order.count} and the seed {proof.seed}, which was drawn "
        "after the last edit:",
        fenced(proof.kit),
        f"Its {len(proof.tests)} boundary tests pass at -O2, with it and with the default plugin.",
        *(["So do the cases that it was to repair."] if order.repair else []),
        "## Against the default",
        *_comparison(order, proof.comparison),
        "\n".join(f"- {each}" for each in proof.requirements),
        *_cost(facts),
        "## Using it",
        "Read it first. Once it is installed, it runs with your rights.",
        fenced(
            f"python -m pip install {shlex.quote(order.folder)}\nc89 --plugins={order.name} a.c"
        ),
    ]
    return joined(parts)


def post_mortem(facts: Facts, reason: str, account: str) -> str:
    failures = [each for each in facts.log.since_last_stop(Examined) if not each.has_passed]
    calls = Counter(call.tool for reply in facts.log.every(Replied) for call in reply.calls)
    used = ", ".join(f"{quoted(tool, 20)} {count}" for tool, count in calls.most_common())
    parts = [
        f"# {facts.order.name}: not accepted as {facts.order.role}",
        f"The run stopped because {reason}.",
        "## What was done",
        *_size(facts),
        f"Tool calls: {used or 'none'}.",
        *(["In the model's words:", _quotation(account)] if account else []),
        *(["## What failed"] if failures else []),
        "\n".join(f"{number}. {headline(each.text)}" for number, each in enumerate(failures, 1)),
        *(["The last failure in full:", fenced(failures[-1].text)] if failures else []),
        *_cost(facts),
        "## Going on",
        f"`c89 forge --resume {facts.run}` gives it new tries, and takes another `--model`, a "
        "larger `--budget`, or advice in `--brief`.",
    ]
    return joined(parts)


def headline(refusal: str) -> str:
    """The kit's error, or else the start of what was said."""
    error = re.search(r"^error: (.*)", refusal, re.MULTILINE)
    return quoted(error[1] if error else refusal.removeprefix("- "), 160)


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def joined(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def line_counts(order: Order, before: Folder) -> tuple[int, int]:
    """The plugin's lines of code, and how many of them the model was not given."""
    try:
        code = novelty.code_of(Folder(order.folder), order.source).values()
        given = novelty.code_of(before, order.source).values()
    except ToolError:
        return 0, 0
    return len(novelty.lines_of(code)), novelty.new_line_count(given, code)


def _size(facts: Facts) -> Iterator[str]:
    lines, new = line_counts(facts.order, facts.before)
    if facts.order.brief:
        yield f"The brief: {facts.order.brief}"
    yield f"The plugin has {lines:,} lines of code, of which {facts.model} wrote {new:,}."


def _comparison(order: Order, comparison: Comparison | None) -> Iterator[str]:
    default = DEFAULTS_AT_O2[order.role]
    if comparison is None:
        yield f"A verifier makes no code. Its verdicts on the boundary tests are `{default}`'s."
        return
    theirs, ours = comparison.sides[:2]
    yield (
        f"At -O2, summed over these programs of `c89 bench`: {', '.join(comparison.programs)}. "
        f"They print the same under both. The time is the best of {RUNS} runs; `c89 bench --ab "
        f"{order.name}` gives one with its margin."
    )
    yield table(
        ("measure", default, order.name, "ratio"),
        (
            (
                name,
                f"{theirs[name]:{form}}",
                f"{ours[name]:{form}}",
                _ratio(ours[name], theirs[name]),
            )
            for name, form in [*((name, ",.0f") for name in _COMPARED), (RUN_SECONDS, ".2f")]
        ),
    )


def _ratio(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.2f}" if theirs else "-"


def _cost(facts: Facts) -> Iterator[str]:
    runs = facts.log.every(Examined)
    failed = sum(not each.has_passed for each in runs)
    yield "## Cost"
    yield (
        f"{facts.spent}. Kit runs: {len(runs)}, of which {failed} failed. "
        f"`c89 trace {facts.run}` shows every step."
    )


def _quotation(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.strip().splitlines())


def fenced(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in ["", *re.findall("`+", text)]))
    return f"{fence}\n{text.strip()}\n{fence}"
