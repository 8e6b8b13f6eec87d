"""The IR's checker: valid functions and modules, and what a pass must leave as it was."""

from __future__ import annotations

from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.ir_function import FunctionChecker, fault_in_symbol, is_alignment
from c89.contracts.ir import (
    NO_LOCATION,
    Data,
    DataAddress,
    DataBytes,
    Function,
    Module,
    Passed,
    Signature,
    unpack_location,
)
from c89.contracts.ir_ops import VALUE_SIZES
from c89.contracts.passes import (
    FunctionPassAnswer,
    FunctionPassRequest,
    ModulePassAnswer,
    ModulePassRequest,
)

RULES: Final = {
    "edges": "There is an entry block, and every edge leads to a block other than the entry.",
    "reachable": "The entry reaches every block.",
    "single-definition": "Each value has a type, and is defined at most once.",
    "dominance": "Every path to a use passes the value's definition first.",
    "phi": "A phi takes one value of its own type from each predecessor, and from no other block.",
    "operand-types": "Operands and result fit the shape of the operation.",
    "access": "Memory operations, and only they, have an access, which fits the value moved.",
    "signature": "Parameters, calls, va_start and va_arg agree with their signatures.",
    "aggregate": "An aggregate is passed as a ptr, and its scalars lie inside it.",
    "constant": "A constant is in the range of its type, and a stack address names an object.",
    "stack-object": "Stack objects have a size and an alignment, and lifetime markers name them.",
    "alignment": "A function's alignment is a power of two.",
    "terminator": "A terminator has the operands and the number of targets that its kind needs.",
    "switch-cases": "Cases are distinct and in range, each with a target, and there is a default.",
    "data": "Data has a size and an alignment, and its pieces lie inside it, in order and apart. "
    "Common data is external and writable, and has no pieces.",
    "symbol-names": "A symbol has only letters, digits, `_`, `.` and `$`, with no digit first. "
    "None is defined twice, and only internal names hold dots.",
    "dangling-symbol": "No code or data uses an internal symbol that is not defined.",
    "location": "Every location in a module names one of its files, or one of its function's "
    "inlined calls. Such a call comes only by an earlier one.",
    "same-interface": "A function pass keeps the name, linkage, visibility, alignment and "
    "signature.",
    "keeps-definitions": "A module pass keeps each definition that is external or `kept`, and its "
    "signature or size.",
    "keeps-cfg": "A pass that says it keeps the cfg leaves the blocks and edges as they were.",
}

LIMITS: Final = (
    "It cannot prove that a pass kept the meaning of the code, nor that no_wrap flags, alias tags, "
    "alignments and lifetimes tell the truth. It does not compare a call's signature with its "
    "callee's, since a C program may get that wrong in a call that never runs."
)


def check(
    request: FunctionPassRequest | ModulePassRequest,
    answer: FunctionPassAnswer | ModulePassAnswer,
) -> None:
    """Check a pass. `request` must be a snapshot from before it ran."""
    if isinstance(request, FunctionPassRequest) and isinstance(answer, FunctionPassAnswer):
        _check_function_pass(request.function, answer)
    elif isinstance(request, ModulePassRequest) and isinstance(answer, ModulePassAnswer):
        _check_module_pass(request.module, answer.module)
    else:
        raise Breach("same-interface", "the answer is for another kind of pass")


def check_function(function: Function) -> None:
    FunctionChecker(function).check()


def check_module(module: Module) -> None:
    defined: set[str] = set()
    for definition in _definitions(module):
        name = definition.name
        if name in defined:
            raise Breach("symbol-names", f"@{name} is defined twice")
        if not name or ("." in name and definition.linkage == "external"):
            raise Breach("symbol-names", f"'{name}' cannot name an {definition.linkage} symbol")
        defined.add(name)
    for data in module.data:
        _check_data(data)
    for function in module.functions:
        check_function(function)
        _check_locations(function, len(module.files))
    for name, user in used_symbols(module).items():
        if "." in name and name not in defined:
            raise Breach("dangling-symbol", f"@{user} uses @{name}, which is not defined")


def used_symbols(module: Module) -> dict[str, str]:
    """Each symbol that a valid module uses, and the name of a definition that uses it."""
    users: dict[str, str] = {}
    for data in module.data:
        for piece in data.pieces:
            if isinstance(piece, DataAddress):
                users[piece.symbol] = data.name
    for function in module.functions:
        used: set[int] = set()
        for block in function.blocks:
            for phi in block.phis:
                used.update(phi.incoming.values())
            for instruction in block.instructions:
                used.update(instruction.arguments)
            used.update(block.terminator.arguments)
        for value, constant in function.constants.items():
            if constant.kind == "global" and value in used:
                users[constant.symbol] = function.name
    return users


def _definitions(module: Module) -> list[Function | Data]:
    return [*module.functions, *module.data]


def _check_data(data: Data) -> None:
    addressed = [piece.symbol for piece in data.pieces if isinstance(piece, DataAddress)]
    for name in [data.name, *addressed]:
        if fault := fault_in_symbol(name):
            raise Breach("symbol-names", f"@{data.name}: {fault}")
    if data.size < 0 or not is_alignment(data.alignment):
        raise Breach("data", f"@{data.name} has size {data.size}, align {data.alignment}")
    if data.is_common and (data.pieces or data.is_read_only or data.linkage == "internal"):
        raise Breach("data", f"@{data.name} is common, but not external, writable and all zero")
    end = 0
    for piece in data.pieces:
        if piece.offset < end:
            raise Breach("data", f"@{data.name}: the piece at {piece.offset} starts too early")
        size = len(piece.data) if isinstance(piece, DataBytes) else VALUE_SIZES["ptr"]
        end = piece.offset + size
    if end > data.size:
        raise Breach("data", f"@{data.name} has size {data.size}, but its pieces end at {end}")


def _check_locations(function: Function, file_count: int) -> None:
    locations = [function.location]
    for block in function.blocks:
        locations += [instruction.location for instruction in block.instructions]
        locations.append(block.terminator.location)
    for location in (min(locations), max(locations)):
        _check_location(function, location, len(function.inlined_calls), file_count)
    _check_location(function, function.location, 0, file_count)
    for number, call in enumerate(function.inlined_calls):
        _check_location(function, call.location, 0, file_count)
        _check_location(function, call.call_location, number, file_count)
        if not 0 <= call.file < file_count:
            raise Breach("location", f"@{function.name} has code of the unknown file {call.file}")


def _check_location(function: Function, location: int, call_count: int, file_count: int) -> None:
    file = unpack_location(location)[0]
    if location != NO_LOCATION and not -call_count <= file < file_count:
        raise Breach("location", f"@{function.name} has a location in the unknown file {file}")


def _describe_passed(passed: Passed | None) -> object:
    if passed is None:
        return None
    aggregate = passed.aggregate
    if aggregate is None:
        return passed.type
    scalars = [(scalar.offset, scalar.type) for scalar in aggregate.scalars]
    return aggregate.size, aggregate.alignment, scalars, aggregate.in_memory


def _describe_signature(signature: Signature) -> object:
    parameters = [_describe_passed(passed) for passed in signature.parameters]
    return parameters, _describe_passed(signature.result), signature.fixed_count


def _interface(definition: Function | Data) -> object:
    """What other modules rely on, in a form that compares by value."""
    shape = (
        _describe_signature(definition.signature)
        if isinstance(definition, Function)
        else (definition.size, definition.is_common)
    )
    return definition.name, definition.linkage, definition.visibility, definition.alignment, shape


def _check_function_pass(before: Function, answer: FunctionPassAnswer) -> None:
    after = answer.function
    if _interface(before) != _interface(after):
        raise Breach(
            "same-interface",
            f"@{before.name} has another name, linkage, visibility, alignment or signature",
        )
    check_function(after)
    if "cfg" not in answer.keeps:
        return
    if len(before.blocks) != len(after.blocks):
        raise Breach("keeps-cfg", f"@{before.name} has another number of blocks")
    for number, block in enumerate(before.blocks):
        old = block.terminator.targets
        new = after.blocks[number].terminator.targets
        if old != new and set(old) != set(new):
            raise Breach("keeps-cfg", f"@{before.name}: b{number} led to {old}, and now to {new}")


def _check_module_pass(before: Module, after: Module) -> None:
    check_module(after)
    kept = {definition.name: definition for definition in _definitions(after)}
    users = used_symbols(after)
    for definition in _definitions(before):
        name = definition.name
        if definition.linkage == "external" or definition.is_kept:
            if name not in kept or _interface(kept[name]) != _interface(definition):
                raise Breach("keeps-definitions", f"@{name} is gone or changed")
        elif name not in kept and name in users:
            raise Breach("dangling-symbol", f"@{users[name]} uses @{name}, which was dropped")
