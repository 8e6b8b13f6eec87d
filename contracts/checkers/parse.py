"""Checks a syntax tree against the tokens and the shapes in `grammar`.

Each kind of child is given a letter, so that a shape becomes an ordinary regular expression over
the word that a branch's children spell.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Final

from c89.contracts import grammar
from c89.contracts.breach import Breach
from c89.contracts.lex import Token
from c89.contracts.parse import Branch, ParseAnswer, ParseRequest

RULES: Final = {
    "root": "There is a tree, and its root is a translation unit.",
    "leaves": "The leaves are the request's tokens, less the pragmas, unchanged and in order.",
    "depth": "The tree is within the limits on depth and nesting that later roles rely on.",
    "vocabulary": "Every branch names a rule of the grammar.",
    "shape": "The children of every branch fit its rule.",
    "precedence": "No operand binds more loosely than its operator allows.",
    "dangling-else": "Every `else` belongs to the nearest `if` that can take it.",
}
LIMITS: Final = (
    "It does not track scopes, so where the reading depends on whether an identifier is a typedef"
    " name, as in `a * b;` or `(a) - b`, it accepts either. `symbols` then looks the name up."
)

_SYMBOL: Final = re.compile(r"'[^']+'|\w+")
_SYMBOLS: Final = {
    *grammar.RULES,
    *_SYMBOL.findall(" ".join([*grammar.RULES.values(), *grammar.CLASSES.values()])),
}
_LETTERS: Final = {symbol: chr(0x100 + index) for index, symbol in enumerate(sorted(_SYMBOLS))}
_UNKNOWN: Final = "?"

# The statements that end with another statement.
_OPEN_ENDED: Final = frozenset(
    """
    if_statement switch_statement while_statement for_statement labeled_statement case_statement
    default_statement
    """.split()
)
_IF_ELSE_LENGTH: Final = 7


def check(request: ParseRequest, answer: ParseAnswer) -> None:
    tree = answer.tree
    if tree is None:
        raise Breach("root", "there is no tree, and no error was reported")
    if tree.rule != grammar.ROOT:
        raise Breach("root", f"the root is a {tree.rule}")
    branches = _check_leaves(tree, [token for token in request.tokens if token.kind != "pragma"])
    for branch in branches:
        if branch.rule not in grammar.RULES:
            raise Breach("vocabulary", f"{_describe(branch)} is no rule of the grammar")
    _check_depth(branches)
    proven: set[str] = set()
    for branch in branches:
        word = "".join([_LETTERS.get(_symbol(child), _UNKNOWN) for child in branch.children])
        if branch.rule + word not in proven:
            _check_shape(branch, word)
            proven.add(branch.rule + word)
    for branch in branches:
        if branch.rule == "if_statement" and len(branch.children) == _IF_ELSE_LENGTH:
            _check_else(branch)


def _check_leaves(tree: Branch, tokens: list[Token]) -> list[Branch]:
    """Compare the leaves with the tokens, and return all the branches."""
    branches: list[Branch] = []
    seen: set[int] = set()
    pending: list[Branch | Token] = [tree]
    count = 0
    while pending:
        node = pending.pop()
        if isinstance(node, Branch):
            if id(node) in seen:
                raise Breach("leaves", f"one {node.rule} stands in the tree twice")
            seen.add(id(node))
            branches.append(node)
            pending.extend(node.children[::-1])
            continue
        if count == len(tokens):
            raise Breach("leaves", f"the leaf {_describe(node)} comes after the last token")
        token = tokens[count]
        if node.position != token.position or node.text != token.text or node.kind != token.kind:
            raise Breach("leaves", f"{_describe(node)} stands in place of {_describe(token)}")
        count += 1
    if count < len(tokens):
        raise Breach("leaves", f"the tree ends before {_describe(tokens[count])}")
    return branches


def _check_depth(parents_first: list[Branch]) -> None:
    levels = {id(parents_first[0]): (1, 1)}
    for branch in parents_first:
        depth, nesting = levels.pop(id(branch))
        if depth > grammar.MOST_DEPTH or nesting > grammar.MOST_NESTING:
            raise Breach("depth", f"{_describe(branch)} is at depth {depth}, nesting {nesting}")
        count = len(branch.children)
        link = grammar.CHAINS.get(branch.rule, count)
        for index, child in enumerate(branch.children):
            if isinstance(child, Branch):
                is_link = link in (index, index - count)
                levels[id(child)] = (depth + 1, nesting if is_link else nesting + 1)


def _check_shape(branch: Branch, word: str) -> None:
    shape = grammar.RULES[branch.rule]
    if _pattern(shape, False).fullmatch(word):
        return
    found = " ".join([_symbol(child) for child in branch.children[:20]])
    rule = "precedence" if _pattern(shape, True).fullmatch(word) else "shape"
    raise Breach(rule, f"{_describe(branch)} holds [{found}], which does not fit [{shape}]")


def _check_else(branch: Branch) -> None:
    last = branch.children[4]
    while isinstance(last, Branch) and last.rule in _OPEN_ENDED:
        if last.rule == "if_statement" and len(last.children) < _IF_ELSE_LENGTH:
            owner = _describe(last)
            raise Breach("dangling-else", f"{_describe(branch.children[5])} belongs to {owner}")
        last = last.children[-1]


def _symbol(node: Branch | Token) -> str:
    if isinstance(node, Branch):
        return node.rule
    if node.kind == "punctuator" or node.kind == "keyword":
        return f"'{grammar.PLAIN_SPELLINGS.get(node.text, node.text)}'"
    return node.kind.upper()


@cache
def _pattern(shape: str, ignore_precedence: bool) -> re.Pattern[str]:
    pieces = []
    for piece in re.findall(r"'[^']+'|\w+|\S", shape):
        if piece in _LETTERS:
            letters = _letters(piece)
            if ignore_precedence and _LETTERS["parenthesized"] in letters:
                letters = _letters("Expression")
            pieces.append(f"[{letters}]")
        else:
            pieces.append("(?:" if piece == "(" else piece)
    return re.compile("".join(pieces))


def _letters(symbol: str) -> str:
    if symbol not in grammar.CLASSES:
        return _LETTERS[symbol]
    return "".join([_letters(member) for member in grammar.CLASSES[symbol].split()])


def _describe(node: Branch | Token) -> str:
    name = node.rule if isinstance(node, Branch) else f"{node.kind} {node.text!r}"
    while isinstance(node, Branch) and node.children:
        node = node.children[0]
    return f"{name} at {node.position}" if isinstance(node, Token) else name
