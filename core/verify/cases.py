"""Finds the cases under some paths, with what each is expected to do."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from typing import NoReturn

from c89.contracts.trials import Case
from c89.core.driver import flags
from c89.core.driver.options import Path
from c89.core.errors import ToolError, UsageError
from c89.core.host.byte_text import to_byte_text
from c89.core.verify.case_flags import operands, program_flags
from c89.core.verify.directives import Directives, read_directives

_WITH_EXIT_LINE = ".reference_output"
_EXPECTED_SUFFIXES = (".out", ".expected", ".expect", _WITH_EXIT_LINE)
# It follows the output directly, even if that does not end its last line.
_EXIT_LINE = re.compile(rb"exit ([0-9]{1,3})\r?\n?\Z")
_EXECUTABLE_MAGIC = b"\x7fELF"


def find_cases(paths: Sequence[Path], extra_flags: Sequence[str] = ()) -> list[Case]:
    """Each .c file named or in a folder named, in order of path. A case's own flags win."""
    extra = flags.parse(extra_flags)
    found: dict[str, tuple[str, str, Directives]] = {}
    named: set[str] = set()
    parts: set[str] = set()
    for root in map(_as_operand, paths):
        named.add(os.path.realpath(root))
        for path in _sources_under(root):
            source = _read(path).decode("latin-1")
            directives = read_directives(path, source)
            found.setdefault(os.path.realpath(path), (path, source, directives))
            parts.update(map(os.path.realpath, directives.operands))
    cases = [
        _case(path, source, directives, extra)
        for real_path, (path, source, directives) in found.items()
        if real_path in named or real_path not in parts
    ]
    return sorted(cases, key=lambda case: case.path)


def _case(path: str, source: str, directives: Directives, extra: flags.CommandLine) -> Case:
    output, status = _expected(path) if directives.refused_at is None else (None, None)
    words = program_flags(extra) + directives.flags + directives.operands + operands(extra, "")
    return Case(
        to_byte_text(path),
        source,
        [to_byte_text(word) for word in words],
        output,
        status if directives.status is None else directives.status,
        directives.refused_at,
        directives.roles,
        [to_byte_text(feature) for feature in directives.features],
    )


def _expected(path: str) -> tuple[bytes | None, int | None]:
    """The output and exit status that a file beside the case gives, byte for byte."""
    for stem in (path.removesuffix(".c"), path):
        for suffix in _EXPECTED_SUFFIXES:
            if not os.path.isfile(stem + suffix):
                continue
            output = _read(stem + suffix)
            # Beside a.c, a.out is as likely to be the program.
            if suffix == ".out" and output.startswith(_EXECUTABLE_MAGIC):
                continue
            exit_line = _EXIT_LINE.search(output) if suffix == _WITH_EXIT_LINE else None
            if exit_line is None:
                return output, 0
            return output[: exit_line.start()], int(exit_line[1])
    return None, None


def _sources_under(root: str) -> Iterator[str]:
    if os.path.isdir(root):
        for folder, subfolders, names in os.walk(root, onerror=_cannot_read):
            subfolders.sort()
            paths = [os.path.join(folder, name) for name in sorted(names) if name.endswith(".c")]
            yield from filter(os.path.isfile, paths)
    elif not os.path.exists(root):
        raise ToolError(f"{root}: no such file or folder")
    elif root.endswith(".c"):
        yield root
    else:
        raise UsageError(f"{root}: a case is a .c file")


def _as_operand(path: Path) -> str:
    """The path, spelled so that no compiler takes it for a flag or a response file."""
    text = os.fspath(path)
    return f"./{text}" if text.startswith(("-", "@")) else text


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        _cannot_read(error)


def _cannot_read(error: OSError) -> NoReturn:
    raise ToolError(f"cannot read '{error.filename}': {error.strerror}") from None
