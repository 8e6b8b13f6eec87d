"""One function: its frame, its blocks and the edges between them."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import NO_LOCATION, Function, Instruction, Terminator
from c89.plugins.llvm.abi import Prototype
from c89.plugins.llvm.builder import Builder
from c89.plugins.llvm.calls import receive_parameters, write_call, write_return
from c89.plugins.llvm.debug_info import CompileUnit, Scopes
from c89.plugins.llvm.operations import write_operation
from c89.plugins.llvm.varargs import write_va_arg

_FUNCTION_ALIGNMENT: Final = 16
_INLINING: Final = {"auto": "", "hint": " inlinehint", "never": " noinline"}


def write_function(
    builder: Builder,
    linkage: str,
    definitions: dict[str, Prototype],
    unit: CompileUnit | None,
) -> str:
    function, symbols, body = builder.function, builder.symbols, builder.lines
    prototype = definitions[function.name]
    scopes = None if unit is None else Scopes(unit, function)
    for index, each in enumerate(function.stack_objects):
        builder.emit(f"%stack{index} = alloca [{each.size} x i8], align {each.alignment}")
    parameters = ", ".join(receive_parameters(builder, prototype))
    if function.calls_setjmp:
        _keep_in_memory(builder, prototype)
    builder.emit("br label %b0")
    predecessors = _predecessors(function)
    unlocated = (NO_LOCATION, function.location)
    for index, block in enumerate(function.blocks):
        body.append(f"b{index}:")
        for phi in block.phis:
            entries = [
                f"[{builder.operands[phi.incoming[source]]}, %b{source}]"
                for source in predecessors[index]
            ]
            builder.define(phi.result, f"phi {builder.types[phi.result]} {', '.join(entries)}")
        for instruction in block.instructions:
            start = len(body)
            _write_instruction(builder, instruction, definitions)
            # LLVM ends the prologue at the first line that it is given, and needs one for a call.
            if instruction.op == "call" or instruction.location not in unlocated:
                _locate(body, start, instruction.location, scopes)
        start = len(body)
        _write_terminator(builder, block.terminator, prototype)
        if block.terminator.location != NO_LOCATION:
            _locate(body, start, block.terminator.location, scopes)
    inlining = _INLINING["never" if function.calls_setjmp else function.inlining]
    alignment = max(_FUNCTION_ALIGNMENT, function.alignment)
    debug = "" if scopes is None else f" !dbg {scopes.subprogram}"
    head = f"{linkage} {prototype.result_type} {symbols.name(function.name)}({parameters})"
    return "\n".join(
        [f"define {head} #0{inlining} align {alignment}{debug} {{", *builder.frame, *body, "}"]
    )


def _locate(body: list[str], start: int, location: int, scopes: Scopes | None) -> None:
    if scopes is not None:
        mark = f", !dbg {scopes.location(location)}"
        for index in range(start, len(body)):
            body[index] += mark


def _keep_in_memory(builder: Builder, prototype: Prototype) -> None:
    """Let each object's address escape, so that it is up to date at every call."""
    for index in range(len(builder.function.stack_objects)):
        builder.hide("ptr", f"%stack{index}")
    for value, parameter in zip(builder.function.parameters, prototype.parameters):
        if parameter.shape.is_aggregate:
            builder.hide("ptr", builder.operands[value])


def _predecessors(function: Function) -> list[list[int]]:
    """A block is listed once for each of its edges, as LLVM's phis need."""
    predecessors: list[list[int]] = [[] for _ in function.blocks]
    for index, block in enumerate(function.blocks):
        for target in block.terminator.targets:
            predecessors[target].append(index)
    return predecessors


def _write_instruction(
    builder: Builder, instruction: Instruction, definitions: dict[str, Prototype]
) -> None:
    signature = instruction.signature
    if instruction.op == "call":
        assert signature is not None
        write_call(builder, instruction, signature, definitions)
    elif instruction.op == "va_arg":
        assert signature is not None and signature.result is not None
        write_va_arg(builder, instruction, signature.result)
    elif instruction.op == "va_start":
        builder.emit(f"call void @llvm.va_start.p0({builder.typed(instruction.arguments[0])})")
    else:
        write_operation(builder, instruction)


def _write_terminator(builder: Builder, terminator: Terminator, prototype: Prototype) -> None:
    op, arguments = terminator.op, terminator.arguments
    labels = [f"label %b{target}" for target in terminator.targets]
    if op == "jump":
        builder.emit(f"br {labels[0]}")
    elif op == "branch":
        holds = builder.compute(f"icmp ne {builder.typed(arguments[0])}, 0")
        builder.emit(f"br i1 {holds}, {labels[0]}, {labels[1]}")
    elif op == "return":
        write_return(builder, prototype, arguments)
    elif op == "switch":
        type = builder.types[arguments[0]]
        arms = [f"{type} {case}, {label}" for case, label in zip(terminator.cases or [], labels)]
        builder.emit(f"switch {builder.typed(arguments[0])}, {labels[-1]} [{' '.join(arms)}]")
    else:
        builder.emit("unreachable")
