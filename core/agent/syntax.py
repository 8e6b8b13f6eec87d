"""Tokens and syntax trees as a model reads and writes them: `(call f '(' x ')')`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from c89.contracts.base import Dialect
from c89.contracts.breach import Breach
from c89.contracts.lex import KEYWORDS, Token, keywords_of
from c89.contracts.parse import Branch
from c89.core.agent.pieces import as_text

DIALECT_KEYWORDS = keywords_of(Dialect()) - KEYWORDS
"""The words that are names under `-std=c89`, and otherwise keywords."""

_WORD = re.compile(r"""(?a)L?"(?:\\.|[^"\\])*"|L?'(?:\\.|[^'\\])*'|[()]|[^\s()]+""")
_EXCERPT_TOKENS = 6
_EXCERPT_LENGTH = 60


def leaves(node: Branch | Token) -> list[Token]:
    return [each for each in _parents_first(node) if isinstance(each, Token)]


def branches(node: Branch | Token) -> list[Branch]:
    """In source order, each before its children."""
    return [each for each in _parents_first(node) if isinstance(each, Branch)]


def is_extension_keyword(token: Token) -> bool:
    return token.kind == "keyword" and (token.text[0] == "_" or token.text in DIALECT_KEYWORDS)


def write_tokens(tokens: Sequence[Token]) -> str:
    return " ".join(as_text(token.text) for token in tokens)


def write_tree(node: Branch | Token) -> str:
    if isinstance(node, Branch):
        return f"({' '.join([node.rule, *[write_tree(child) for child in node.children]])})"
    return f"'{node.text}'" if node.text in ("(", ")") else as_text(node.text)


def read_trees(text: str, tokens: Sequence[Token]) -> list[Branch | Token]:
    """The trees in `text`, whose leaves must spell `tokens`. Any token may be in quotes."""
    unclosed = [Branch("", [])]
    words = iter(_WORD.findall(text))
    count = 0
    for word in words:
        if word == "(":
            branch = Branch(next(words, ""), [])
            if not branch.rule.isidentifier():
                raise Breach("vocabulary", "a rule's name must follow each (; the token is '('")
            unclosed[-1].children.append(branch)
            unclosed.append(branch)
        elif word == ")":
            if len(unclosed) == 1:
                raise Breach("shape", f"a ) after token {count} closes no branch")
            unclosed.pop()
        elif count == len(tokens):
            raise Breach("leaves", f"the leaf `{word}` comes after the last token")
        elif as_text(tokens[count].text) in (word, word.removeprefix("'").removesuffix("'")):
            unclosed[-1].children.append(tokens[count])
            count += 1
        else:
            rest = excerpt(tokens[count:])
            raise Breach("leaves", f"leaf {count + 1} is `{word}`, but the source has `{rest}`")
    if count < len(tokens):
        raise Breach("leaves", f"the tree ends before `{excerpt(tokens[count:])}`")
    if len(unclosed) > 1:
        raise Breach("shape", f"the {unclosed[-1].rule} is never closed")
    return unclosed[0].children


def excerpt(tokens: Sequence[Token]) -> str:
    """The first few, fit for a message."""
    text = write_tokens(tokens[:_EXCERPT_TOKENS])
    shown = "".join(each if each.isprintable() else "?" for each in text[:_EXCERPT_LENGTH])
    is_whole = len(tokens) <= _EXCERPT_TOKENS and len(text) <= _EXCERPT_LENGTH
    return shown if is_whole else f"{shown} ..."


def position_of(quotation: str, tokens: Sequence[Token]) -> int:
    """Where the tokens that a model quotes first stand, or else where all start."""
    wanted = "".join(quotation.split())
    spellings = ["".join(as_text(token.text).split()) for token in tokens]
    whole, offset = "".join(spellings), 0
    for token, spelling in zip(tokens, spellings):
        if len(wanted) >= len(spelling) and whole.startswith(wanted, offset):
            return token.position
        offset += len(spelling)
    return tokens[0].position


def with_excerpts(breach: Breach, tokens: Sequence[Token]) -> Breach:
    """A model is shown no position, so those in a checker's words become the text there."""
    indices = {str(token.position): index for index, token in enumerate(tokens)}

    def quote(found: re.Match[str]) -> str:
        index = indices.get(found[2])
        return found[0] if index is None else f"{found[1]} `{excerpt(tokens[index:])}`"

    return Breach(breach.rule, re.sub(r"\b(at|near) (\d+)", quote, breach.detail))


def _parents_first(root: Branch | Token) -> Iterator[Branch | Token]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Branch):
            pending += reversed(node.children)
