"""Two trees that pass the checker differ only where they take different names for typedefs."""

from __future__ import annotations

from itertools import zip_longest

from c89.contracts.parse import Branch, ParseAnswer, ParseRequest
from c89.core.agent import syntax
from c89.core.agent.pieces import as_bytes
from c89.core.agent.shadow import Comparison, Difference


def compare(request: ParseRequest, agents: ParseAnswer, defaults: ParseAnswer) -> Comparison:
    assert agents.tree is not None and defaults.tree is not None
    differences = []
    pending = [(agents.tree, defaults.tree)]
    while pending:
        ours, theirs = pending.pop()
        pairs = list(zip_longest(ours.children, theirs.children))
        if ours.rule == theirs.rule and all(type(one) is type(other) for one, other in pairs):
            pending += [
                (one, other)
                for one, other in reversed(pairs)
                if isinstance(one, Branch) and isinstance(other, Branch)
            ]
            continue
        tokens = syntax.leaves(theirs)
        text = f"it reads `{syntax.excerpt(tokens)}` as {_shape(ours)}, not as {_shape(theirs)}"
        differences.append(Difference(as_bytes(text), tokens[0].position))
    return Comparison(differences)


def _shape(branch: Branch) -> str:
    parts = [
        child.rule if isinstance(child, Branch) else syntax.excerpt([child])
        for child in branch.children[:8]
    ]
    return f"{branch.rule} [{' '.join(parts)}]"
