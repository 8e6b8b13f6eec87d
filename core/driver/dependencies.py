"""Rules for make, as gcc's -M flags write them, down to where the lines break."""

from __future__ import annotations

import os
import re

from c89.contracts.base import ByteText
from c89.contracts.source_map import NO_PARENT, SourceMap
from c89.core.driver.operands import STANDARD_STREAM, Operand
from c89.core.driver.options import Options
from c89.core.driver.sources import MISSING_HEADERS
from c89.core.errors import UsageError
from c89.core.host.byte_text import to_byte_text, to_native

_LAST_COLUMN = 72


def rule(source: Operand, source_map: SourceMap, output: str | None, options: Options) -> ByteText:
    main_file = [_quoted(to_byte_text(source.name))] if source.is_path else []
    headers = [_quoted(path) for path in _headers(source_map, options.dependencies == "user")]
    headers = [header for header in dict.fromkeys(headers) if header not in main_file]
    if not main_file and not headers:
        return ""
    text = _wrapped(_targets(source, output, options), main_file + headers)
    return text + "".join(f"{header}:\n" for header in headers if options.phony_targets)


def destination(source: Operand, output: str | None, options: Options, is_alone: bool) -> str:
    """Where the source's rule goes. `is_alone` says that the build has no other file."""
    if options.dependency_file is not None:
        return os.fspath(options.dependency_file)
    if options.product == "dependencies":
        return output or STANDARD_STREAM
    if output is not None:
        return f"{os.path.splitext(output)[0]}.d"
    # Like gcc's other by-products, it takes the name of a.out, if no object is kept.
    keeps_nothing = options.product in ("executable", "messages")
    is_prefixed = keeps_nothing and not (is_alone and source.stem == "a")
    return f"{'a-' if is_prefixed else ''}{source.stem}.d"


def _targets(source: Operand, output: str | None, options: Options) -> list[ByteText]:
    targets = [_without_dot(to_byte_text(target)) for target in options.literal_targets]
    targets += [_quoted(to_byte_text(target)) for target in options.quoted_targets]
    if targets:
        return targets
    if output is None or options.product in ("dependencies", "preprocessed"):
        output = f"{source.stem}.o" if source.is_path else STANDARD_STREAM
    return [_quoted(to_byte_text(output))]


def _headers(source_map: SourceMap, omits_system: bool) -> list[ByteText]:
    """The files included. Whatever a system header includes counts as the system's too."""
    paths = []
    is_system: list[bool] = []
    for inclusion in source_map.inclusions:
        is_nested = inclusion.parent != NO_PARENT
        is_system.append(inclusion.is_system or (is_nested and is_system[inclusion.parent]))
        if is_nested and not (omits_system and is_system[-1]):
            paths.append(inclusion.path.removeprefix(f"{MISSING_HEADERS}/"))
    return paths


def _without_dot(path: ByteText) -> ByteText:
    return re.sub(r"^(\./+)+", "", path)


def _quoted(path: ByteText) -> ByteText:
    if "\n" in path:
        raise UsageError(f"make cannot name a file with a newline in it: {to_native(path)!r}")
    # Before a blank, and only there, make takes two backslashes for one.
    spaced = re.sub(r"(\\*)([ \t])", r"\1\1\\\2", _without_dot(path))
    return spaced.replace("$", "$$").replace("#", "\\#")


def _wrapped(targets: list[ByteText], prerequisites: list[ByteText]) -> ByteText:
    lines = [targets[0]]
    for index, word in enumerate(targets[1:] + prerequisites, 1):
        if index == len(targets):
            lines[-1] += ":"
        if len(lines[-1]) + len(word) > _LAST_COLUMN:
            lines.append("")
        lines[-1] += f" {word}"
    return " \\\n".join(lines) + "\n"
