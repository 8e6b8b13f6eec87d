"""Type the subject of a request, and give it what its context wants."""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.host import Host
from c89.contracts.typecheck import TypecheckAnswer, TypecheckRequest
from c89.contracts.types import IntegerType
from c89.plugins.typecheck_std.assignment import RETURN, convert_as_assigned
from c89.plugins.typecheck_std.conversions import promote
from c89.plugins.typecheck_std.expressions import type_discarded, type_expression, type_value
from c89.plugins.typecheck_std.initializers import type_initializer
from c89.plugins.typecheck_std.job import Failure, Job, Refusal, quoted
from c89.plugins.typecheck_std.objects import is_bit_field
from c89.plugins.typecheck_std.operators import require_scalar


def answer(request: TypecheckRequest, host: Host) -> TypecheckAnswer:
    job = Job(request, host)
    subject = request.subject
    try:
        if request.context == "initializer":
            assert request.expected is not None
            return TypecheckAnswer(None, type_initializer(job, subject, request.expected))
        assert isinstance(subject, ast.Expression)
        return TypecheckAnswer(_in_context(job, subject))
    except Failure as failure:
        job.note_failure(failure)
        return TypecheckAnswer(None)


def _in_context(job: Job, subject: ast.Expression) -> typed.Expression:
    context = job.request.context
    if context == "discarded":
        return type_discarded(job, subject)
    if context == "operand":
        operand = type_expression(job, subject)
        if is_bit_field(operand):
            raise Refusal("typeof-bit-field", "'typeof' applied to a bit-field", subject.position)
        return operand
    value = type_value(job, subject)
    if context == "condition":
        code = "non-scalar-if" if job.request.statement == "if" else "non-scalar-loop"
        return require_scalar(value, code)
    if context == "return":
        assert job.request.expected is not None
        return convert_as_assigned(job, value, job.request.expected, RETURN, subject.position)
    if context == "integer":
        if not isinstance(value.type, IntegerType):
            message = f"switch quantity not an integer (have {quoted(value.type)})"
            raise Refusal("integer-required", message, subject.position)
        return promote(job, value)
    return value
