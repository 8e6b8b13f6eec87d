"""Refuses a build that makes no sense, before any work is done."""

from __future__ import annotations

import os
from typing import get_args

from c89.contracts.base import Standard
from c89.core.driver.options import Options, Product
from c89.core.errors import ToolError, UsageError
from c89.core.host.pass_table import PASSES_AT_LEVEL
from c89.core.host.selection import SELECTABLE_ROLES

FINAL_IR = "ir"
STANDARD_OUTPUT = "-"
OPERAND_SUFFIXES = (".c", ".o", ".a")


def is_source(operand: str) -> bool:
    return operand.endswith(".c") and not is_library(operand)


def is_library(operand: str) -> bool:
    return operand.startswith("-l")


def validate(inputs: list[str], output: str | None, options: Options) -> None:
    _require_choice("optimisation level", options.level, tuple(PASSES_AT_LEVEL))
    _require_choice("product", options.product, get_args(Product))
    _require_choice("standard", options.standard, get_args(Standard))
    _require_choice("format", options.format, ("text", "json"))
    _require_collections(options)
    if options.emit == "verify":
        raise UsageError("--emit=verify: a compile never asks that role; use c89 verify")
    if options.emit is not None:
        roles = [role for role in SELECTABLE_ROLES if role != "verify"]
        _require_choice("role", options.emit, (*roles, FINAL_IR))
    elif options.format != "text":
        raise UsageError("--format goes with --emit=ROLE")
    files = [operand for operand in inputs if not is_library(operand)]
    if not files:
        raise UsageError("no input files")
    for path in files:
        if not os.path.exists(path):
            raise ToolError(f"{path}: no such file")
        if not path.endswith(OPERAND_SUFFIXES):
            raise UsageError(f"{path}: the input files are {', '.join(OPERAND_SUFFIXES)}")
    if options.emit == "link" or (options.emit is None and options.product == "executable"):
        return
    for path in files:
        if not is_source(path):
            raise UsageError(
                f"{path}: only the linker takes this file, and nothing is to be linked"
            )
    if options.emit is None and options.product != "preprocessed":
        _require_one_output_each(files, output)


def _require_choice(what: str, given: object, choices: tuple[object, ...]) -> None:
    if given not in choices:
        listed = ", ".join(map(str, choices))
        raise UsageError(f"unknown {what} '{given}'; the choices are: {listed}")


def _require_collections(options: Options) -> None:
    """Slips that Python would let by: a string is a sequence too, of its letters."""
    for name in ("include_directories", "library_directories", "plugins", "passes"):
        if isinstance(getattr(options, name), str | os.PathLike):
            raise UsageError(f"the option {name} takes a list")
    for key, value in (*options.macros.items(), *options.plugin_options.items()):
        if not isinstance(value, str | None):
            raise UsageError(f"the value of '{key}' must be a string")


def _require_one_output_each(sources: list[str], output: str | None) -> None:
    if output is not None and len(sources) > 1:
        raise UsageError("-o names one file, but with -c or -S each source makes its own")
    seen: dict[str, str] = {}
    for source in sources:
        other = seen.setdefault(os.path.basename(source), source)
        if other != source:
            raise UsageError(f"the outputs of '{other}' and '{source}' would have the same name")
