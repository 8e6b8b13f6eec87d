"""Refuses a build that makes no sense, before any work is done."""

from __future__ import annotations

import os
from typing import get_args

from c89.contracts.base import Standard
from c89.contracts.link import Linkage
from c89.core.driver.operands import STANDARD_STREAM, Operand
from c89.core.driver.options import Dependencies, Options, Product
from c89.core.errors import ToolError, UsageError
from c89.core.host.pass_table import PASSES_AT_LEVEL
from c89.core.host.selection import SELECTABLE_ROLES
from c89.core.host.warning_policy import is_warning_flag

FINAL_IR = "ir"


def validate(operands: list[Operand], output: str | None, options: Options) -> None:
    _require_collections(options)
    _require_choices(options)
    _require_dependencies(options)
    if not operands or not (options.links or any(map(_is_file, operands))):
        raise UsageError("no input files")
    for operand in operands:
        _require_usable(operand, options)
    if sum(_is_file(each) and each.name == STANDARD_STREAM for each in operands) > 1:
        raise UsageError("standard input can be read only once")
    if makes_a_file_each(options):
        _require_one_output_each([each for each in operands if not each.is_for_linker], output)


def makes_a_file_each(options: Options) -> bool:
    """Whether every source has an output of its own, as with -c and -S."""
    return options.emit is None and options.product in ("assembly", "object")


def _is_file(operand: Operand) -> bool:
    return operand.kind not in ("library", "option")


def _require_choices(options: Options) -> None:
    _require_choice("optimisation level", options.level, tuple(PASSES_AT_LEVEL))
    _require_choice("product", options.product, get_args(Product))
    _require_choice("standard", options.standard, get_args(Standard))
    _require_choice("linkage", options.linkage, get_args(Linkage))
    _require_choice("kind of dependencies", options.dependencies, get_args(Dependencies))
    _require_choice("PIC level", options.pic_level, (0, 1, 2))
    _require_choice("format", options.format, ("text", "json"))
    for name, count in (("jobs", options.jobs), ("registers", options.registers)):
        if count is not None and not (isinstance(count, int) and count > 0):
            raise UsageError(f"the option {name} takes a number, 1 or more, not {count!r}")
    seconds = options.plugin_timeout
    if seconds is not None and not (isinstance(seconds, int | float) and 0 < seconds < 1e9):
        raise UsageError(f"the option plugin_timeout takes seconds, above 0, not {seconds!r}")
    if options.emit == "verify":
        raise UsageError("--emit=verify: a compile never asks that role; use c89 verify")
    if options.emit is not None:
        roles = [role for role in SELECTABLE_ROLES if role != "verify"]
        _require_choice("role", options.emit, (*roles, FINAL_IR))
    elif options.format != "text":
        raise UsageError("--format goes with --emit=ROLE")
    for word in options.warning_flags:
        if not is_warning_flag(word):
            raise UsageError(f"'{word}' is not a warning flag, such as -Wall")


def _require_choice(what: str, given: object, choices: tuple[object, ...]) -> None:
    if given not in choices:
        listed = ", ".join(map(str, choices))
        raise UsageError(f"unknown {what} '{given}'; the choices are: {listed}")


def _require_collections(options: Options) -> None:
    """Slips that Python would let by: a string is a sequence too, of its letters."""
    for name, annotation in Options.__annotations__.items():
        is_single = isinstance(getattr(options, name), str | os.PathLike)
        if is_single and annotation.startswith("Sequence"):
            raise UsageError(f"the option {name} takes a list")
    for key, value in (*options.macros.items(), *options.plugin_options.items()):
        if not isinstance(value, str | None):
            raise UsageError(f"the value of '{key}' must be a string")


def _require_dependencies(options: Options) -> None:
    if options.product == "dependencies":
        return
    if options.generated_headers:
        raise UsageError("-MG may only be used with -M or -MM")
    has_targets = options.literal_targets or options.quoted_targets or options.phony_targets
    if options.dependencies == "none" and (has_targets or options.dependency_file is not None):
        raise UsageError("-MF, -MT, -MQ and -MP need one of -M, -MM, -MD and -MMD")


def _require_usable(operand: Operand, options: Options) -> None:
    if operand.is_path and not os.path.exists(operand.name):
        raise ToolError(f"{operand.name}: no such file")
    if operand.is_path and os.path.isdir(operand.name):
        raise ToolError(f"{operand.name}: this is a folder, not a file")
    makes_code = options.emit is None and options.product in ("object", "executable")
    if operand.kind == "c-header" and makes_code:
        raise UsageError(
            f"{operand.name}: precompiled headers are not supported; -fsyntax-only checks a header"
        )


def _require_one_output_each(sources: list[Operand], output: str | None) -> None:
    if output is not None and len(sources) > 1:
        raise UsageError("-o names one file, but with -c or -S each source makes its own")
    seen: dict[str, str] = {}
    for source in sources:
        other = seen.setdefault(source.stem, source.name)
        if other != source.name:
            raise UsageError(
                f"the outputs of '{other}' and '{source.name}' would have the same name"
            )
