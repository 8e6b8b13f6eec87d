"""A whole module as LLVM's text IR: its functions, its data, and the symbols that it only uses."""

from __future__ import annotations

from typing import Final

from c89.contracts.base import Target
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.ir import Data, DataAddress, Linkage, Module, Visibility
from c89.plugins.llvm.abi import Prototype
from c89.plugins.llvm.builder import Builder
from c89.plugins.llvm.debug_info import CompileUnit, Metadata
from c89.plugins.llvm.function import write_function
from c89.plugins.llvm.spelling import Symbols, quote
from c89.plugins.llvm.support import SUPPORT, attributes

_LARGEST_FRAME: Final = 0x7E00_0000
_CALLED_BY_LLVM: Final = ("memcpy", "memmove", "memset")


def refusals(module: Module) -> list[Diagnostic]:
    """LLVM ends the process on what it cannot compile, so that must be found beforehand."""
    found: list[Diagnostic] = []
    for function in module.functions:
        size = sum([each.size for each in function.stack_objects])
        if size > _LARGEST_FRAME:
            message = (
                f"total size of local objects in '{function.name}', {size} bytes, "
                f"exceeds maximum {_LARGEST_FRAME}"
            )
            found.append(Diagnostic("error", "frame-too-large", message))
    return found


def may_optimise(module: Module) -> bool:
    """The optimiser may add calls to a few library functions, so those must be the library's."""
    names = [each.name for each in module.functions] + [each.name for each in module.data]
    return not any(name in _CALLED_BY_LLVM for name in names)


def write_module(module: Module, target: Target, level: int) -> str:
    symbols = Symbols(module)
    definitions = {function.name: Prototype(function.signature) for function in module.functions}
    metadata = Metadata()
    unit = None
    if module.files and target.debug_directory is not None:
        unit = CompileUnit(metadata, module, target.debug_directory)
    parts = [f"source_filename = {quote(file)}" for file in module.files[:1]] + SUPPORT
    parts.append(attributes(level == 0 or target.frame_pointers))
    for data in module.data:
        linkage = _linkage(data.name, data.linkage, data.visibility, target)
        kind = "constant" if data.is_read_only else "global"
        content = _content(data, symbols)
        if data.is_common:
            linkage = "common " + linkage
        parts.append(
            f"{symbols.name(data.name)} = {linkage} {kind} {content}, align {data.alignment}"
        )
    stack_alignment = _stack_alignment(module)
    for function in module.functions:
        linkage = _linkage(function.name, function.linkage, function.visibility, target)
        builder = Builder(function, symbols, stack_alignment)
        parts.append(write_function(builder, linkage, definitions, unit))
    kept = [each.name for each in module.functions if each.is_kept]
    kept += [each.name for each in module.data if each.is_kept]
    if kept:
        items = ", ".join([f"ptr {symbols.name(name)}" for name in kept])
        parts.append(
            f"@llvm.compiler.used = appending global [{len(kept)} x ptr] [{items}], "
            'section "llvm.metadata"'
        )
    # Even a function is declared as bare bytes: each call has its own type, and none is a builtin.
    for name in symbols.undefined.values():
        parts.append(f"{name} = external global [0 x i8], align 1")
    parts.append(f"!llvm.module.flags = !{{{', '.join(_flags(metadata, target))}}}")
    if unit is not None:
        parts.append(f"!llvm.dbg.cu = !{{{unit.name}}}")
    return "\n".join(parts + metadata.lines) + "\n"


def _stack_alignment(module: Module) -> int:
    """What an `alloca` must leave, since LLVM does not align the stack again for an argument.

    Any function's calls count, because LLVM may inline it.
    """
    alignments = [
        passed.aggregate.alignment
        for function in module.functions
        for block in function.blocks
        for instruction in block.instructions
        if instruction.signature is not None
        for passed in instruction.signature.parameters
        if passed.aggregate is not None
    ]
    return max([16, *alignments])


def _flags(metadata: Metadata, target: Target) -> list[str]:
    """Each has a rule for merging modules, a name and a value."""
    flags = [(8, "PIC Level", 2)]
    flags.append((1, "SemanticInterposition", 1) if target.shared_code else (7, "PIE Level", 2))
    if target.debug_directory is not None:
        flags += [(7, "Dwarf Version", 4), (2, "Debug Info Version", 3)]
    return [
        metadata.node(f'!{{i32 {rule}, !"{name}", i32 {value}}}') for rule, name, value in flags
    ]


def _linkage(name: str, linkage: Linkage, visibility: Visibility, target: Target) -> str:
    if linkage == "internal":
        return "private" if name.startswith(".") else "internal"
    if visibility == "hidden":
        return "hidden"
    return "dso_preemptable" if target.shared_code else "dso_local"


def _content(data: Data, symbols: Symbols) -> str:
    """A packed struct, with its type, that has a member for each piece and each gap."""
    members: list[tuple[str, str]] = []
    end = 0
    for piece in data.pieces:
        if piece.offset > end:
            members.append((f"[{piece.offset - end} x i8]", "zeroinitializer"))
        if isinstance(piece, DataAddress):
            members.append(("ptr", symbols.address(piece.symbol, piece.addend)))
            end = piece.offset + 8
        else:
            members.append((f"[{len(piece.data)} x i8]", "c" + quote(piece.data.decode("latin-1"))))
            end = piece.offset + len(piece.data)
    if data.size > end:
        members.append((f"[{data.size - end} x i8]", "zeroinitializer"))
    types = ", ".join([type for type, _ in members])
    values = ", ".join([f"{type} {value}" for type, value in members])
    return "<{" + types + "}> <{" + values + "}>"
