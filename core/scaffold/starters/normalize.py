"""A normaliser that takes the built-in one's AST, and points out old-style function definitions.

To write a whole one, replace the call of `ask_default` with your own walk over `request.tree`,
whose rules are in `c89.contracts.grammar`, and build the nodes of `c89.contracts.ast`.
"""

from c89.contracts import ast
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest

contract_versions = {"normalize": 1}


@hookimpl
def c89_normalize(request: NormalizeRequest, host: Host) -> NormalizeAnswer:
    answer = host.ask_default(request)
    for item in answer.unit.items:
        if isinstance(item, ast.FunctionDefinition):
            inspect(item, host)
    return answer


def inspect(function: ast.FunctionDefinition, host: Host) -> None:
    """This is the part to change. Advice is shown under -Wall."""
    host.count("functions")
    declarator = function.declarator
    # Derivations go from the specifiers' type to the declared one, so the function's own is last.
    if declarator.derivations and isinstance(declarator.derivations[-1], ast.IdentifierList):
        message = f"'{declarator.name}' is defined without a prototype"
        host.report(Diagnostic("advice", "old-style-definition", message, declarator.position))
