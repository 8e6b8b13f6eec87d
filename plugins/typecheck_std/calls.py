"""Function calls (6.3.2.2), and the built-in functions that are written as calls."""

from __future__ import annotations

from typing import Final

from c89.contracts import ast, typed
from c89.contracts.diagnostics import NO_POSITION, Note
from c89.contracts.type_rules import unqualified
from c89.contracts.types import VOID, FunctionType, PointerType
from c89.plugins.typecheck_std.assignment import Purpose, convert_as_assigned
from c89.plugins.typecheck_std.conversions import convert, promote_argument
from c89.plugins.typecheck_std.job import Failure, Job, Refusal
from c89.plugins.typecheck_std.objects import read, require_defined

_ALLOCA: Final = "__builtin_alloca"
_EXPECT: Final = "__builtin_expect"


def call(
    job: Job,
    node: ast.Call,
    designator: typed.Expression,
    values: list[typed.Expression | None],
) -> typed.Expression:
    """`values` are the arguments, with None for each that has been refused."""
    position = node.position
    name = job.name_of(designator)
    declared_at = NO_POSITION
    if isinstance(designator, typed.Variable) and not name.startswith("__builtin_"):
        declared_at = job.request.symbols[designator.symbol].position
    callee = read(job, designator)
    pointer = callee.type
    function = pointer.target if isinstance(pointer, PointerType) else None
    if not isinstance(function, FunctionType):
        message = f"called object{_mention(name)} is not a function or function pointer"
        raise Refusal("not-a-function", message, position, _declared_here(declared_at))
    parameters = function.parameters
    if len(values) < len(parameters):
        message = f"too few arguments to function{_mention(name)}"
        raise Refusal("too-few-arguments", message, position, _declared_here(declared_at))
    if len(values) > len(parameters) and function.has_prototype and not function.is_variadic:
        message = f"too many arguments to function{_mention(name)}"
        raise Refusal("too-many-arguments", message, position, _declared_here(declared_at))
    arguments: list[typed.Expression] = []
    for index, value in enumerate(values):
        if value is None:
            continue
        if index >= len(parameters):
            arguments.append(promote_argument(job, value))
        elif value.type is parameters[index]:
            arguments.append(value)
        else:
            purpose = Purpose("passing argument", index + 1, name, declared_at)
            at = node.arguments[index].position
            try:
                arguments.append(convert_as_assigned(job, value, parameters[index], purpose, at))
            except Refusal as refusal:
                job.note_failure(refusal)
    if len(arguments) < len(values):
        raise Failure
    require_defined(job, function.result, position, "incomplete-result")
    type = unqualified(function.result)
    if name == _ALLOCA:
        return typed.Alloca(type, position, arguments[0])
    if name == _EXPECT:
        return _expect(job, arguments[0], arguments[1], position)
    return typed.Call(type, position, callee, arguments)


def _expect(
    job: Job, value: typed.Expression, likely: typed.Expression, position: int
) -> typed.Expression:
    """Just `value`, which so stays a constant expression if it is one."""
    if job.integral_constant(likely) is not None:
        return value
    return typed.Comma(value.type, position, convert(likely, VOID), value)


def _mention(name: str) -> str:
    return f" '{name}'" if name else ""


def _declared_here(position: int) -> tuple[Note, ...]:
    return () if position == NO_POSITION else (Note("declared here", position),)
