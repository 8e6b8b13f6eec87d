"""`c89 explore`. As in `c89 verify`, the compiler's flags are the words that typer leaves."""

from __future__ import annotations

import contextlib
import os
import shlex
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from c89.core.bench.sides import DEFAULT, distinct_labels, split_selection
from c89.core.commands.judging import require_writable
from c89.core.driver import flags
from c89.core.driver.build import Result
from c89.core.driver.interrupts import signals_as_exceptions
from c89.core.driver.operands import read_operands
from c89.core.driver.outputs import STANDARD_OUTPUT, Outputs, refuse_overwriting
from c89.core.driver.streams import complain, print_bytes
from c89.core.errors import Error, PluginError, UsageError
from c89.core.host.byte_text import to_native
from c89.core.host.messages import Message, render
from c89.core.host.stats import render_stats
from c89.core.urls import without_secrets

_OTHER_OUTPUTS = {"emit": "--emit", "save_requests": "--save-requests", "dependencies": "-MD"}


def explore(
    context: typer.Context,
    selections: Annotated[
        list[str] | None,
        typer.Option(
            "--ab",
            metavar="SELECTION",
            help=f"A side: what --plugins= takes, or '{DEFAULT}', with any flags of its own. "
            "Two stand side by side; one stands beside the default.",
        ),
    ] = None,
) -> None:
    """Write one self-contained page that shows every phase of a compile.

    It has the source, tokens, tree, symbols, the IR after each pass, the control flow, the live
    ranges and the assembly. FLAGS are the compiler's. Without -o, NAME.c gives NAME.html.

    Try: c89 explore -O2 a.c --ab regalloc_linear --ab regalloc_color
    """
    from c89.core.explore.page import render_page
    from c89.core.explore.recording import record
    from c89.core.explore.sources import ShownFiles

    line = flags.parse(context.args, command_options=["--ab"])
    source, stem = _source_of(line)
    sides = _sides(context.args, line, selections or [])
    output = _usual_output(stem) if line.output is None else line.output
    if output != STANDARD_OUTPUT:
        configs = [side.settings["config"] for side in sides.values() if "config" in side.settings]
        require_writable([output], [source, *configs])

    shown = ShownFiles()
    # What a plugin prints must not get into the page.
    with signals_as_exceptions(), contextlib.redirect_stdout(sys.stderr):
        recorded = {
            without_secrets(label): record(side.inputs, side.options(), shown)
            for label, side in sides.items()
        }
    read = [to_native(path) for recording in recorded.values() for path in recording.paths]
    refuse_overwriting(read, [output])
    shared = [word for word in context.args if word not in (source, "-o", output, f"-o{output}")]
    with Outputs() as outputs:
        outputs.write(
            output, render_page(recorded, shown, shlex.join(map(without_secrets, shared)))
        )
        outputs.install()
        print_bytes(outputs.printed())
    _report([recording.ending for recording in recorded.values()], line, output)


def _report(endings: Sequence[Result | Error], line: flags.CommandLine, output: str) -> None:
    """As a compile would, but that what both sides say is said once."""
    messages: list[Message] = []
    for ending in endings:
        messages += [each for each in ending.messages if each not in messages]
    failures = [ending for ending in endings if isinstance(ending, Error)]
    if failures:
        note = Message("note", "explore", f"'{output}' shows the phases that were reached")
        *others, last = sorted(failures, key=lambda failure: failure.exit_status)
        messages += [
            Message("error", each.code, str(each))
            for each in others
            if isinstance(each, PluginError)
        ]
        last.messages = [*messages, note]
        raise last
    complain(render(messages, line.display_flags))
    for ending in endings:
        if line.shows_stats and isinstance(ending, Result):
            complain(render_stats(ending.stats).splitlines())


def _usual_output(stem: str) -> str:
    """Unlike NAME.o, a NAME.html may well be someone's own work."""
    from c89.core.explore.page import is_page

    path = f"{stem}.html"
    if os.path.exists(path) and not is_page(path):
        raise UsageError(
            f"'{path}' exists, and c89 explore did not write it; name the page with -o"
        )
    return path


def _source_of(line: flags.CommandLine) -> tuple[str, str]:
    """The file's path and stem. Libraries and the linker's flags are let by."""
    operands = read_operands(line.inputs, False)
    files = [each for each in operands if each.kind not in ("library", "option")]
    if len(files) != 1 or not files[0].is_path:
        raise UsageError("name one C file, as in: c89 explore -O2 a.c -o a.html")
    if files[0].kind not in ("c", "cpp-output"):
        raise UsageError(f"c89 explore starts from C source, which '{files[0].name}' is not")
    return files[0].name, files[0].stem


def _sides(
    words: list[str], line: flags.CommandLine, selections: list[str]
) -> dict[str, flags.CommandLine]:
    """Each side's whole command line, by its label."""
    if len(selections) > 2:
        raise UsageError(f"a page has room for two selections, not {len(selections)}")
    chosen = [DEFAULT, *selections] if len(selections) < 2 else selections
    sides = {}
    for label, selection in zip(distinct_labels(chosen), chosen):
        side = sides[label] = flags.parse([*words, *split_selection(selection)])
        if side.output != line.output:
            raise UsageError(f"--ab '{selection}': both sides go in one page, so it takes no -o")
        _require_a_whole_compile(side)
    return sides


def _require_a_whole_compile(line: flags.CommandLine) -> None:
    product = line.settings.get("product", "assembly")
    if line.query or product not in ("assembly", "object", "executable"):
        raise UsageError("c89 explore shows every phase, so it takes no flag that stops early")
    for setting, flag in _OTHER_OUTPUTS.items():
        if setting in line.settings:
            raise UsageError(f"c89 explore writes only its page, so it takes no {flag}")
