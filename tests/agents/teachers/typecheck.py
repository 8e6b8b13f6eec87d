from functools import cache

from c89.contracts import typed
from c89.core.agent.definitions import load_definition
from c89.plugins.typecheck_agent.question import Question

# The definition has fewer codes than the default, to keep its prompt short.
_NEAREST = {
    "no-such-target-member": "no-such-member",
    "unknown-designator": "no-such-member",
    "invalid-prefix-operand": "invalid-assignment-target",
    "invalid-postfix-operand": "invalid-assignment-target",
    "address-of-bit-field": "lvalue-required",
    "address-of-register": "lvalue-required",
    "string-too-long": "excess-initializer",
    "braces-around-scalar": "excess-initializer",
    "pointer-integer-comparison": "int-conversion",
    "ordered-integer-comparison": "int-conversion",
}
_BY_KIND = {"error": "invalid-operands", "constraint": "incompatible-pointer-types"}


def answer(lesson):
    question = Question(lesson.request, None)
    question.piece()
    notation = question.notation

    def by_name(node):
        for name, given in notation.shorthands.items():
            if node is given or (_is_variable(node, given) and node.type is given.type):
                return name
        return None

    tree = lesson.default.expression or lesson.default.initializer
    errors = [
        {"code": code, "at": question.source.text_at(each.position), "message": each.message}
        for each in lesson.diagnostics
        if (code := code_for(each, "typecheck", _NEAREST, _BY_KIND))
    ]
    is_refused = any(each.kind == "error" for each in lesson.diagnostics)
    return {"errors": errors, "tree": "" if is_refused else notation.write(tree, spell=by_name)}


def code_for(diagnostic, role, nearest, by_kind):
    """The definition's code of the same kind that is nearest to the default's, or None."""
    code = nearest.get(diagnostic.code, diagnostic.code)
    known = _codes(role).get(code)
    is_same_kind = known is not None and known.kind == diagnostic.kind
    return code if is_same_kind else by_kind.get(diagnostic.kind)


@cache
def _codes(role):
    return load_definition(role).content.error_codes


def _is_variable(node, given):
    are_variables = isinstance(node, typed.Variable) and isinstance(given, typed.Variable)
    return are_variables and node.symbol == given.symbol
