"""The grammar of the notation.

term     = words ["#" number] ["(" items ")"] | "#" number | string | "[" items "]"
items    = [name "="] term, separated by commas
"""

from __future__ import annotations

import re
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, Final, TypeAlias, TypeVar

from c89.contracts.breach import Breach

RULE: Final = "notation"

ResultT = TypeVar("ResultT")
Steps: TypeAlias = Generator[Any, Any, ResultT]
"""A function that yields each of its recursive calls, and is sent the result."""

_WORD = r"""[^\s(),\[\]"'\#]+"""
_START = re.compile(
    rf"""\s*(?:(?P<key>[a-z_]+)\s*=\s*)?
    (?: (?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
      | (?P<list>\[)
      | (?P<words>{_WORD}(?:[ ]+{_WORD})*)? (?:\#(?P<number>[0-9]{{1,9}}))? (?P<call>\s*\()? )""",
    re.VERBOSE | re.DOTALL,
)
_MARK = re.compile(r"\s*(.?)", re.DOTALL)


@dataclass(eq=False)
class Term:
    """`head` is the words, or a string with its quotes. `closer` ends `items`, if it has any."""

    head: str
    key: str = ""
    number: int | None = None
    closer: str = ""
    items: list[Term] = field(default_factory=list, repr=False)

    def is_string(self) -> bool:
        return self.head[:1] in ("'", '"')

    def is_list(self) -> bool:
        return self.closer == "]"

    def is_word(self, word: str) -> bool:
        return self.head == word and not self.closer

    def __str__(self) -> str:
        number = "" if self.number is None else f"#{self.number}"
        return self.head[:60] + number + {"": "", ")": "(...)", "]": "[...]"}[self.closer]


def parse(text: str) -> Term:
    whole = Term("")
    unclosed = [whole]
    at = 0
    while True:
        term, at = _start_of_term(text, at)
        unclosed[-1].items.append(term)
        if term.closer:
            unclosed.append(term)
            if _mark(text, at)[0] != term.closer:
                continue
        while True:
            mark, after = _mark(text, at)
            inner = unclosed[-1]
            if mark == inner.closer:
                if inner is whole:
                    return whole.items[0]
                unclosed.pop()
                at = after
            elif mark == "," and inner is not whole:
                at = after
                if _mark(text, at)[0] != inner.closer:
                    break
            else:
                wanted = f"',' or '{inner.closer}' in {inner}" if inner.closer else "the end"
                raise _unexpected(text, at, wanted)


def finish(steps: Steps[ResultT]) -> ResultT:
    """Run a recursion of any depth."""
    stack: list[Steps[Any]] = [steps]
    result: Any = None
    while stack:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as done:
            stack.pop()
            result = done.value
    return result  # type: ignore[no-any-return]


def _start_of_term(text: str, at: int) -> tuple[Term, int]:
    found = _START.match(text, at)
    assert found is not None
    head = found["string"] or " ".join((found["words"] or "").split())
    if not (head or found["list"] or found["number"]):
        raise _unexpected(text, at, "a value")
    number = int(found["number"]) if found["number"] else None
    closer = "]" if found["list"] else ")" if found["call"] else ""
    return Term(head, found["key"] or "", number, closer), found.end()


def _mark(text: str, at: int) -> tuple[str, int]:
    found = _MARK.match(text, at)
    assert found is not None
    return found[1], found.end()


def _unexpected(text: str, at: int, wanted: str) -> Breach:
    found = repr(text[at : at + 20]) if text[at:].strip() else "the end"
    return Breach(
        RULE, f"after {text[max(at - 40, 0) : at]!r}, expected {wanted} but found {found}"
    )
