"""Takes one function from the model, and checks it under the names of its piece."""

from __future__ import annotations

from c89.contracts import ir, unit
from c89.contracts.breach import Breach
from c89.contracts.irgen import IrgenAnswer, IrgenRequest
from c89.contracts.symbol_table import RETURNS_TWICE
from c89.core.agent import AgentHost, Json, read_ir_lines
from c89.plugins.irgen_agent.sheet import Sheet

_LARGEST_TABLE = 1 << 24


def read(request: IrgenRequest, host: AgentHost, sheet: Sheet, output: Json) -> ir.Module:
    """The function, and any tables of constants that the model made for it."""
    module = read_ir_lines(output["ir"])
    if [function.name for function in module.functions] != [sheet.name]:
        raise Breach("definitions", f"define the function @{sheet.name} once, and no other")
    [function] = module.functions
    _check_names(sheet, function, module.data)
    _check_promises(function, request.dialect.signed_overflow_wraps)
    _copy_attributes(sheet, function)
    place(function, ir.NO_LOCATION)

    source, whole = sheet.function, request.unit
    plain = unit.Function(
        source.symbol, source.type, source.parameters, source.body, 0, is_hidden=source.is_hidden
    )
    alone = unit.Unit([plain], [], whole.scopes, whole.symbols, whole.records)
    given = [name for name in (*sheet.globals, *sheet.strings) if "." in name]
    data = [*module.data, *(ir.Data(name, "internal", 0, 1, False, []) for name in given)]
    host.check(
        IrgenRequest(request.target, request.dialect, alone, request.source_map, request.level),
        IrgenAnswer(ir.Module([function], data, [])),
    )
    return module


def place(function: ir.Function, location: int) -> None:
    """The model sees no position, so all of a function's code is where its name is."""
    function.location = location
    function.inlined_calls = ()
    for block in function.blocks:
        block.terminator.location = location
        for instruction in block.instructions:
            instruction.location = location


def _check_names(sheet: Sheet, function: ir.Function, tables: list[ir.Data]) -> None:
    """Whatever the model is told, its code reaches only what the function itself names."""
    known = {*sheet.globals, *sheet.strings}
    used = [each.symbol for each in function.constants.values() if each.kind == "global"]
    for table in tables:
        if table.name in known or not table.name.startswith(".") or not table.is_read_only:
            raise Breach(
                "definitions",
                f"do not define @{table.name}: data may only be a new table, as in "
                "`data @.table size 8 align 4 internal read_only {`",
            )
        if table.size > _LARGEST_TABLE:
            raise Breach("object-layout", f"@{table.name} has over {_LARGEST_TABLE} bytes")
        known.add(table.name)
        used += [piece.symbol for piece in table.pieces if isinstance(piece, ir.DataAddress)]
    for name in used:
        if name not in known:
            raise Breach("valid-ir", f"@{sheet.name} uses @{name}, which its tree does not name")


def _check_promises(function: ir.Function, signed_overflow_wraps: bool) -> None:
    """The passes would believe these, and nothing could check them."""
    for block in function.blocks:
        for step in block.instructions:
            promises = {
                "no_wrap": step.no_wrap and signed_overflow_wraps,
                "alias": step.access is not None and step.access.alias_tag != ir.ANY_ALIAS,
                "pure, traps and reads": step.signature is not None
                and step.signature.effect != "writes",
                "lifetime markers": step.op.startswith("lifetime"),
            }
            for words, is_made in promises.items():
                if is_made:
                    raise Breach("valid-ir", f"@{function.name}, at a {step.op}: leave out {words}")


def _copy_attributes(sheet: Sheet, function: ir.Function) -> None:
    source = sheet.function
    is_external = sheet.table[source.symbol].linkage == "external"
    function.linkage = "external" if is_external else "internal"
    function.visibility = "hidden" if source.is_hidden else "default"
    function.alignment = source.alignment or 1
    function.is_kept = source.is_kept
    function.calls_setjmp = not RETURNS_TWICE.isdisjoint(sheet.globals)
    function.inlining = "hint" if source.is_inline else "auto"
    if source.is_never_inlined:
        function.inlining = "never"
