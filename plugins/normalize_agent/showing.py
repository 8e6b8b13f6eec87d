"""What the model is shown: a declaration's tree, and each `#pragma pack` that bears on it."""

from __future__ import annotations

from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.core.agent import DIALECT_KEYWORDS, branches, leaves, write_tokens, write_tree


def packs_for(external: Branch, packs: list[Token]) -> list[Token]:
    """Those before the last closing brace of a struct or union in it."""
    if not packs:
        return []
    ends = [branch.children[-1] for branch in branches(external) if _is_record(branch)]
    braces = [end.position for end in ends if isinstance(end, Token) and end.text == "}"]
    last = max(braces, default=-1)
    return [pragma for pragma in packs if pragma.position < last]


def shown(external: Branch, packs: list[Token]) -> str:
    tokens = leaves(external)
    lines = [write_tokens([each]) for each in packs if each.position < tokens[0].position]
    inside = packs[len(lines) :][::-1]
    lines.append(write_tree(_with_pragmas(external, inside) if inside else external))
    names = {token.text for token in tokens if token.kind == "identifier"}
    if not_keywords := sorted(names & DIALECT_KEYWORDS):
        lines.append(f"These are no keywords here: {' '.join(not_keywords)}")
    return "\n".join(lines)


def _is_record(branch: Branch) -> bool:
    return branch.rule == "record_specifier"


def _with_pragmas(branch: Branch, last_first: list[Token]) -> Branch:
    """A copy in which each pragma stands before the token that follows it."""
    children: list[Branch | Token] = []
    for child in branch.children:
        while isinstance(child, Token) and last_first and last_first[-1].position < child.position:
            children.append(Branch("pragma", [last_first.pop()]))
        children.append(child if isinstance(child, Token) else _with_pragmas(child, last_first))
    return Branch(branch.rule, children)
