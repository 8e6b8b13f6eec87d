"""`c89 verify`.

typer is told of no short option, since it would pick one out of a flag like `-Ijunk`. So `-j` and
the compiler's flags are read from the words that it leaves.
"""

from __future__ import annotations

import contextlib
import os
import sys
from typing import Annotated, cast

import typer

from c89.contracts.text.verify import render
from c89.core.commands.progress import progress_bar
from c89.core.driver import flags
from c89.core.driver.streams import print_bytes
from c89.core.driver.validation import is_library
from c89.core.errors import ToolError, UsageError
from c89.core.verify import reports
from c89.core.verify.campaign import verify_cases
from c89.core.verify.case_flags import program_flags
from c89.core.verify.cases import find_cases
from c89.core.verify.pool import TrialPool
from c89.core.verify.settings import Runner, Settings, processor_count

_OUTPUT_SETTINGS = ("product", "emit", "format", "save_requests")


def verify(
    context: typer.Context,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", help="Or -j N: trials at a time. By default, one per processor."),
    ] = None,
    json_file: Annotated[
        str | None, typer.Option("--json", metavar="FILE", help="Write the results as JSON.")
    ] = None,
    junit_file: Annotated[
        str | None, typer.Option("--junit", metavar="FILE", help="Write them as JUnit XML.")
    ] = None,
    static: Annotated[bool, typer.Option("--static", help="Add cppcheck's findings.")] = False,
    similarity: Annotated[
        bool, typer.Option("--similarity", help="Say how like the reference's the code is.")
    ] = False,
    cross_check: Annotated[
        bool, typer.Option("--cross-check", help="Run each case under both back ends.")
    ] = False,
    blame: Annotated[bool, typer.Option(help="Find who is at fault in each failure.")] = True,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="A program's time limit.")
    ] = Settings.timeout,
    compile_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="A compiler's time limit.")
    ] = Settings.compile_timeout,
    memory: Annotated[
        int, typer.Option(metavar="MB", help="A program's memory limit.")
    ] = Settings.memory_mb,
    runner: Annotated[
        str, typer.Option(metavar="NAME", help="What runs programs: native or qemu.")
    ] = Settings.runner,
    reference: Annotated[
        str, typer.Option(metavar="COMMAND", help="The compiler that settles what is expected.")
    ] = Settings.reference,
) -> None:
    """Compile, run and judge C cases, and say which role is to blame for each failure."""
    words, jobs = take_jobs(context.args, jobs)
    settings = Settings(
        jobs=jobs,
        runner=cast(Runner, runner),
        reference=reference,
        timeout=timeout,
        compile_timeout=compile_timeout,
        memory_mb=memory,
        cross_check=cross_check,
        static=static,
        similarity=similarity,
        blame=blame,
    )
    line = flags.parse(words)
    if line.output or line.shows_stats or any(name in line.settings for name in _OUTPUT_SETTINGS):
        raise UsageError(
            "c89 verify takes none of -c, -S, -E, -o, --emit, --format, --save-requests and --stats"
        )
    paths = [word for word in line.inputs if not is_library(word)]
    if not paths:
        raise UsageError("name the cases: .c files, or folders of them")
    cases = find_cases(paths, [*program_flags(line), *filter(is_library, line.inputs)])
    if not cases:
        raise ToolError(f"no case was found in {', '.join(paths)}")
    for path in (json_file, junit_file):
        if path is not None:
            _require_writable(path)

    # What a plugin prints must not get into the report.
    with (
        TrialPool(settings) as pool,
        progress_bar("trials") as on_progress,
        contextlib.redirect_stdout(sys.stderr),
    ):
        request, answer = verify_cases(cases, line.options(), settings, pool, on_progress)
    for path, as_document in ((json_file, reports.as_json), (junit_file, reports.as_junit)):
        if path is not None:
            _write(path, as_document(request, answer))
    print_bytes(render(request, answer).encode("latin-1", "backslashreplace"))
    verdicts = {result.verdict for result in answer.results}
    if verdicts == {"skip"}:
        raise ToolError("no case could be judged")
    raise typer.Exit(1 if "fail" in verdicts else 0)


def take_jobs(words: list[str], jobs: int | None) -> tuple[list[str], int]:
    """The words without `-j N` or `-jN`, and N, or else `jobs`, or else the default."""
    others = []
    remaining = iter(words)
    for word in remaining:
        if not word.startswith("-j"):
            others.append(word)
            continue
        number = word.removeprefix("-j") or next(remaining, "")
        try:
            jobs = int(number)
        except ValueError:
            raise UsageError(f"-j takes a number, not '{number}'") from None
    return others, processor_count() if jobs is None else jobs


def _require_writable(path: str) -> None:
    """So that a long run does not end with nowhere to put its report."""
    if path.endswith(".c"):
        raise UsageError(f"a report would overwrite the source file '{path}'")
    if os.path.isdir(path) or not path:
        raise ToolError(f"cannot write '{path}': it is not the name of a file")
    if not os.access(path if os.path.exists(path) else os.path.dirname(path) or ".", os.W_OK):
        raise ToolError(f"cannot write '{path}': its folder is missing, or it is read-only")


def _write(path: str, document: bytes) -> None:
    try:
        with open(path, "wb") as file:
            file.write(document)
    except OSError as error:
        raise ToolError(f"cannot write '{path}': {error.strerror}") from None
