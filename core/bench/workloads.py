"""Turns the operands into workloads: programs, and folders of saved requests."""

from __future__ import annotations

import dataclasses
import os
import re
from collections.abc import Sequence

from c89.core.bench import SHIPPED
from c89.core.bench.plan import Program, SavedRequests, Workload
from c89.core.bench.sides import distinct_labels
from c89.core.driver.operands import is_flag, is_source
from c89.core.errors import ToolError, UsageError

# Rounds of a shipped program: about a fifth of a second, or a few seconds under valgrind.
TIMED_ROUNDS = "60"
COUNTED_ROUNDS = "8"

# Some compilers drop an unused library and some keep it, and loading it would count as run time.
_MATH_LIBRARY = ("-Wl,--as-needed", "-lm")

_SAVED_REQUEST = re.compile(r"([a-z_]+)-[0-9]+\.json")


def find_workloads(operands: Sequence[str], flags: Sequence[str], together: bool) -> list[Workload]:
    """Each C file is a program, or all are one `together`. The other operands go into every one."""
    sources: list[str] = []
    shared: list[str] = []
    workloads: list[Workload] = []
    for word in operands:
        if is_flag(word):
            shared.append(word)
        elif os.path.isdir(word):
            saved = _saved_requests(word)
            workloads += [saved] if saved.files else []
            sources += [] if saved.files else _sources_in(word)
        elif not os.path.exists(word):
            raise ToolError(f"cannot read '{word}': there is no such file or folder")
        elif is_source(word):
            sources.append(word)
        elif re.search(r"\.([aosS]|so[.0-9]*)$", word):
            shared.append(word)
        else:
            raise UsageError(
                f"'{word}' is no C file, object or library; give a program's arguments with --args"
            )
    if not sources and not all(map(is_flag, shared)):
        raise UsageError("name the C files that go with the objects and libraries")
    for files in [sources] if together and sources else [[source] for source in sources]:
        name = os.path.basename(files[0]).removesuffix(".c")
        workloads.append(Program(name, (*flags, *files, *shared, *_MATH_LIBRARY)))
    names = distinct_labels([workload.name for workload in workloads])
    return [dataclasses.replace(each, name=name) for each, name in zip(workloads, names)]


def shipped_programs(flags: Sequence[str] = (), arguments: Sequence[str] = ()) -> list[Program]:
    return [
        Program(path.stem, (str(path), *flags, *_MATH_LIBRARY), tuple(arguments))
        for path in sorted(SHIPPED.glob("*.c"))
    ]


def with_input(workload: Workload, arguments: Sequence[str] | None, path: str | None) -> Workload:
    if arguments is None and path is None:
        return workload
    if isinstance(workload, SavedRequests):
        raise UsageError(f"'{workload.name}' holds saved requests, which take no --args or --input")
    if path is not None and not (os.path.isfile(path) and os.access(path, os.R_OK)):
        raise ToolError(f"--input: '{path}' is not a file that can be read")
    given = workload.arguments if arguments is None else tuple(arguments)
    return dataclasses.replace(workload, arguments=given, input_file=path)


def files_of(workload: Workload) -> list[str]:
    """All the words that may name a file which it reads."""
    if isinstance(workload, SavedRequests):
        return [path for paths in workload.files.values() for path in paths]
    return [*workload.words, *workload.arguments, *filter(None, [workload.input_file])]


def only_named(workloads: Sequence[Workload], lists: Sequence[str]) -> list[Workload]:
    known = [workload.name for workload in workloads]
    names = [name.strip() for each in lists for name in each.split(",")]
    for name in names:
        if name not in known:
            raise UsageError(f"--only: there is no '{name}'; the names are: {', '.join(known)}")
    return [workload for workload in workloads if not names or workload.name in names]


def _listing(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError as error:
        raise ToolError(f"cannot read '{folder}': {error.strerror}") from None


def _saved_requests(folder: str) -> SavedRequests:
    files: dict[str, list[str]] = {}
    for match in filter(None, map(_SAVED_REQUEST.fullmatch, _listing(folder))):
        files.setdefault(match[1], []).append(os.path.join(folder, match[0]))
    return SavedRequests(os.path.basename(os.path.abspath(folder)), files)


def _sources_in(folder: str) -> list[str]:
    sources = [os.path.join(folder, name) for name in _listing(folder) if name.endswith(".c")]
    if not sources:
        raise ToolError(f"'{folder}' holds neither C files nor saved requests")
    return sources
