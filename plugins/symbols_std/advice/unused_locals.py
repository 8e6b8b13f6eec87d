"""Variables and parameters of a function that are never named, or only ever assigned to.

As in gcc, any mention but the target of a plain `=` whose result is thrown away counts as a read:
`(void)x`, `sizeof x`, `x++` and `y = x = 0` all do.
"""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.symbol_table import SymbolId
from c89.plugins.symbols_std.advice.subject import Body, Subject
from c89.plugins.symbols_std.advice.trees import whole_object


def check_locals(subject: Subject, body: Body, uses: dict[SymbolId, list[int]]) -> None:
    """`uses` has the positions at which each symbol is named."""
    stores = _stores_in(body)
    parameters = {parameter.symbol for parameter in body.function.parameters}
    for symbol in sorted(parameters | _variables_in(subject, body)):
        declared = subject.symbols[symbol]
        if not declared.name or subject.attributes.excuses_disuse(symbol):
            continue
        is_parameter = symbol in parameters
        what = f"{'parameter' if is_parameter else 'variable'} '{declared.name}'"
        positions = uses.get(symbol)
        if positions is None:
            code = "unused-parameter" if is_parameter else "unused-variable"
            subject.advise(code, f"unused {what}", declared.position)
        elif stores.issuperset(positions):
            code = "unused-but-set-parameter" if is_parameter else "unused-but-set-variable"
            subject.advise(code, f"{what} set but not used", declared.position)


def _variables_in(subject: Subject, body: Body) -> set[SymbolId]:
    variables: set[SymbolId] = set()
    for node in body.syntax:
        if not isinstance(node, ast.InitDeclarator):
            continue
        symbol = subject.unlinked.get(node.declarator.position)
        if symbol is not None and subject.symbols[symbol].kind == "object":
            variables.add(symbol)
    return variables


def _stores_in(body: Body) -> set[int]:
    """The positions of the names that are assigned to, wholly or in part, and not read."""
    stores: set[int] = set()
    discarded = list(body.discarded)
    for node in discarded:
        if isinstance(node, typed.Comma):
            discarded += [node.left, node.right]
        elif isinstance(node, typed.Assign):
            stores.add(whole_object(node.target, body.subscripts).position)
    return stores
