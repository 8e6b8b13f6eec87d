"""`c89 replay`. As in `c89 verify`, the compiler's flags are the words that typer leaves."""

from __future__ import annotations

import contextlib
import sys

import typer

from c89.core.driver import flags
from c89.core.driver.interrupts import signals_as_exceptions
from c89.core.driver.operands import STANDARD_STREAM, is_flag
from c89.core.driver.outputs import STANDARD_OUTPUT, Outputs, refuse_overwriting
from c89.core.driver.sources import read_standard_input
from c89.core.driver.streams import complain, print_bytes
from c89.core.errors import UsageError
from c89.core.host.files import read_file
from c89.core.host.messages import render
from c89.core.host.stats import render_stats

TAKEN_FLAGS = (
    "--plugins, --passes, --plugin-opt, --plugin-timeout, --config, --registers, --fallback, "
    "--broker, --format, --stats, --traceback, -O, -o and those for diagnostics"
)
_SETTINGS = """
    plugins passes plugin_options plugin_timeout config registers fallback check format level
    warnings warning_flags broker
"""


def replay(context: typer.Context) -> None:
    """Have one role answer a saved request.

    The answer is checked and printed. The request comes from --save-requests or from `c89 plugins
    check`; - is standard input. With no selection, the role's default answers. A pass is named
    with --passes.

    Try: c89 replay regalloc-000001.json --plugins=regalloc=./mine.py
    """
    from c89.core.replay.playing import replay_document

    line = flags.parse(context.args)
    _require_taken(line)
    path = line.inputs[0]
    is_piped = path == STANDARD_STREAM
    output = line.output or STANDARD_OUTPUT
    refuse_overwriting([path], [output])
    document = read_standard_input() if is_piped else read_file(path)
    name = "<stdin>" if is_piped else path
    # What a plugin prints must not get into the answer.
    with signals_as_exceptions(), contextlib.redirect_stdout(sys.stderr):
        result = replay_document(document, name, line.options(), line.settings.get("level"))
    with Outputs() as outputs:
        outputs.write(output, result.printed)
        outputs.install()
        print_bytes(outputs.printed())
    complain(render(result.messages, line.display_flags))
    if line.shows_stats:
        complain(render_stats(result.stats).splitlines())


def _require_taken(line: flags.CommandLine) -> None:
    if line.query or any(map(is_flag, line.inputs)) or set(line.settings) - set(_SETTINGS.split()):
        raise UsageError(
            f"the request says what to compile and how, so c89 replay takes only {TAKEN_FLAGS}"
        )
    if len(line.inputs) != 1:
        raise UsageError("name one saved request, as in: c89 replay regalloc-000001.json")
    if line.settings.get("format", "text") not in ("text", "json"):
        raise UsageError(f"unknown format '{line.settings['format']}'; the choices are: text, json")
