"""One part of a unit's assembly: functions, then data, and at the very end the closing notes."""

from __future__ import annotations

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.emit import EmitRequest
from c89.contracts.host import Host
from c89.contracts.machine import MachineFunction
from c89.plugins.x86_asm.emit.data import write_data
from c89.plugins.x86_asm.emit.frame import LARGEST_FRAME, Frame
from c89.plugins.x86_asm.emit.function import write_function
from c89.plugins.x86_asm.emit.line_table import LineTable
from c89.plugins.x86_asm.emit.symbols import quote


def write_part(request: EmitRequest, host: Host) -> str:
    files = request.files
    directory = request.target.debug_directory if files else None
    if directory is not None:
        from c89.plugins.x86_asm.emit.dwarf import declare_files, describe_function, describe_unit
    lines: list[str] = []
    for allocated in request.functions:
        frame = Frame(allocated.function, allocated.allocation)
        refusal = _refusal(allocated.function, frame)
        if refusal is not None:
            host.report(refusal)
            continue
        if directory is None:
            write_function(allocated, frame, lines, None)
        else:
            lines.extend(declare_files(allocated.function, files))
            line_table = LineTable(allocated.function, lines)
            write_function(allocated, frame, lines, line_table)
            lines.extend(describe_function(allocated.function, line_table))
        write_data(allocated.function.data, lines)
    write_data(request.data, lines)
    if request.is_last:
        if files:
            lines.append(f"\t.file {quote(files[0].rpartition('/')[2])}")
        if directory is not None:
            lines.append(describe_unit(files, directory))
        # Without this note the linker makes the stack executable.
        lines.append('\t.section .note.GNU-stack,"",@progbits')
    lines.append("")
    return "\n".join(lines)


def _refusal(function: MachineFunction, frame: Frame) -> Diagnostic | None:
    if frame.reach > LARGEST_FRAME:
        message = (
            f"total size of local objects in '{function.name}', {frame.reach} bytes, "
            f"exceeds maximum {LARGEST_FRAME}"
        )
        return Diagnostic("error", "frame-too-large", message)
    return None
