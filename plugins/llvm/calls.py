"""Both sides of a call: giving and receiving arguments and results."""

from __future__ import annotations

from c89.contracts.ir import Instruction, Signature
from c89.plugins.llvm.abi import Prototype
from c89.plugins.llvm.builder import Builder


def receive_parameters(builder: Builder, prototype: Prototype) -> list[str]:
    """The function's LLVM parameters. Aggregates that come in pieces are put together again."""
    declared = [f"{prototype.result_pointer} %result"] if prototype.result_pointer else []
    for value, parameter in zip(builder.function.parameters, prototype.parameters):
        name = builder.operands[value]
        if parameter.pieces is None:
            declared.append(f"{parameter.types[0]} {name}")
            continue
        shape = parameter.shape
        builder.define(value, f"alloca [{shape.size} x i8], align {shape.alignment}")
        for piece in parameter.pieces:
            declared.append(f"{piece.type} {name}.{piece.offset}")
            builder.store_piece(piece, f"{name}.{piece.offset}", name)
    if prototype.is_variadic:
        declared.append("...")
    return declared


def write_return(builder: Builder, prototype: Prototype, arguments: list[int]) -> None:
    shape, type = prototype.result, prototype.result_type
    operand = "" if shape is None else builder.operands[arguments[0]]
    if shape is not None and shape.pieces is None:
        builder.copy("%result", operand, shape.size, 1)
    elif shape is not None and shape.pieces is not None and shape.is_aggregate:
        address, operand = operand, "zeroinitializer"
        for index, piece in enumerate(shape.pieces):
            typed = builder.load_piece(piece, address)
            operand = builder.compute(f"insertvalue {type} {operand}, {typed}, {index}")
    builder.emit("ret void" if type == "void" else f"ret {type} {operand}")


def write_call(
    builder: Builder, call: Instruction, signature: Signature, definitions: dict[str, Prototype]
) -> None:
    prototype = Prototype(signature)
    shape = prototype.result
    has_destination = shape is not None and shape.is_aggregate
    destination = builder.operands[call.arguments[1]] if has_destination else ""
    given = [f"{prototype.result_pointer} {destination}"] if prototype.result_pointer else []
    for value, parameter in zip(call.arguments[1 + has_destination :], prototype.parameters):
        operand = builder.operands[value]
        if parameter.pieces is None:
            passed = parameter.shape
            if passed.is_aggregate and passed.alignment > 8:
                # LLVM takes the source to be as aligned as the slot, but it may be a packed member.
                operand = builder.aligned_copy(operand, passed.size, passed.alignment)
            given.append(f"{parameter.types[0]} {operand}")
        else:
            given.extend([builder.load_piece(piece, operand) for piece in parameter.pieces])
    callee = _callee(builder, call.arguments[0], prototype, definitions)
    # The IR does not say which of the calls is the one that may come back again.
    attributes = " noinline returns_twice" if builder.function.calls_setjmp else ""
    text = f"call {callee}({', '.join(given)}){attributes}"
    if shape is None or not shape.pieces:
        builder.emit(text)
    elif not has_destination:
        builder.define(call.result, text)
    else:
        result = f"{prototype.result_type} {builder.compute(text)}"
        for index, piece in enumerate(shape.pieces):
            operand = builder.compute(f"extractvalue {result}, {index}")
            builder.store_piece(piece, operand, destination)


def _callee(
    builder: Builder, callee: int, call: Prototype, definitions: dict[str, Prototype]
) -> str:
    """The function's type and address.

    To LLVM, a call that does not match the definition is a fault. So it may see which definition is
    called only where the two are known to match.
    """
    operand = builder.operands[callee]
    constant = builder.function.constants.get(callee)
    if constant is not None and constant.kind == "global" and constant.number == 0:
        if not builder.symbols.is_defined(constant.symbol):
            return f"{call.function_type()} {operand}"
        definition = definitions.get(constant.symbol)
        if definition is not None and _matches(call, definition):
            return f"{definition.function_type()} {operand}"
    return f"{call.function_type()} {builder.hide('ptr', operand)}"


def _matches(call: Prototype, definition: Prototype) -> bool:
    if call.result_type != definition.result_type:
        return False
    if definition.is_variadic:
        return call.is_variadic and call.fixed_types == definition.fixed_types
    return call.result_pointer == definition.result_pointer and _types(call) == _types(definition)


def _types(prototype: Prototype) -> list[list[str]]:
    return [parameter.types for parameter in prototype.parameters]
