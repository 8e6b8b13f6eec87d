"""Asks the `link` role for a plan, and has `ld` carry it out."""

from __future__ import annotations

import os
import re

from c89.contracts.link import LinkInput, LinkPlan, LinkRequest
from c89.core.driver import toolchain
from c89.core.driver.binutils import Binutils, as_operand
from c89.core.driver.operands import Operand
from c89.core.driver.options import Options
from c89.core.driver.outputs import Outputs
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.session import Session

_MODULE_HANDLE = f"{toolchain.HOME}/module_handle.s"
# The words for ld that bring a script, or may, or that ask for something other than an executable.
_SETTLES_LAYOUT = r"@|-T(?!(text|data|bss)\b)|--?(script|dT|default-script|shared|relocatable)|-r$"
_GNU_LINKERS = ("ld", "ld.bfd")
# GNU ld's tables grow as they fill. Clearing ones of its usual size is a quarter of a small link.
_SMALL_TABLES = "--hash-size=251"


def link_request(
    session: Session, operands: list[Operand], options: Options, binutils: Binutils
) -> LinkRequest:
    """`operands` are all for the linker."""
    before = ["-s"] if options.strips else []
    if options.exports_symbols and options.linkage not in ("static", "static-pie"):
        before.append("--export-dynamic")
    before += options.linker_arguments
    after = [word for script in options.linker_scripts for word in ("-T", os.fspath(script))]
    inputs = [
        *(LinkInput("option", to_byte_text(word)) for word in before),
        *map(_link_input, operands),
        *(LinkInput("option", to_byte_text(word)) for word in after),
    ]
    runtime = toolchain.find_runtime(session.target, options)
    wants_script = _wants_script(inputs, options)
    if runtime.start_files and not wants_script:
        handle = binutils.assemble("module_handle", b"", [_MODULE_HANDLE])
        runtime.start_files.append(to_byte_text(handle))
    folders = [to_byte_text(os.fspath(folder)) for folder in options.library_directories]
    return LinkRequest(
        session.target, session.dialect, inputs, folders, runtime, options.linkage, wants_script
    )


def run_linker(
    plan: LinkPlan, destination: str, options: Options, binutils: Binutils, outputs: Outputs
) -> None:
    arguments = [to_native(argument) for argument in plan.arguments]
    if options.linker in _GNU_LINKERS:
        arguments.insert(0, _SMALL_TABLES)
    if plan.script:
        arguments += ["-T", outputs.scratch_file("script.ld", plan.script.encode("latin-1"))]
    # Without a soname, ld names a library's symbol versions after the file.
    name = os.path.basename(destination).strip(".") if options.linkage == "shared" else ""
    linked = outputs.scratch_file(name or "a.out")
    binutils.run(options.linker, [*arguments, "-o", linked])
    # After a question, such as -Wl,--version, there is no file.
    if os.path.exists(linked):
        outputs.add(destination, linked)


def _link_input(operand: Operand) -> LinkInput:
    if operand.kind == "library" or operand.kind == "option":
        return LinkInput(operand.kind, to_byte_text(operand.name))
    return LinkInput("file", to_byte_text(as_operand(operand.name)))


def _wants_script(inputs: list[LinkInput], options: Options) -> bool:
    # Of the linkers, only GNU ld has a default script to add to.
    if options.linkage in ("shared", "relocatable") or options.linker not in _GNU_LINKERS:
        return False
    return not any(
        item.kind == "option" and re.match(_SETTLES_LAYOUT, item.name) for item in inputs
    )
