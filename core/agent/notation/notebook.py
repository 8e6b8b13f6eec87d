"""The notation as one piece uses it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from c89.contracts.diagnostics import NO_POSITION
from c89.contracts.model import Shape
from c89.contracts.types import IntegerType, Layout, RecordId
from c89.core.agent.notation.names import Names
from c89.core.agent.notation.reading import Place, Reader
from c89.core.agent.notation.terms import finish, parse
from c89.core.agent.notation.writing import Writer

NodeT = TypeVar("NodeT")


class Notation(Names):
    """Writes a piece's input, and reads the answer to it under the same names."""

    def write(
        self,
        node: object,
        *,
        numbered: Callable[[Any], bool] | None = None,
        numbers: Mapping[int, int] | None = None,
        spell: Callable[[Any], str | None] | None = None,
        float_size: int = 8,
    ) -> str:
        """A type or a tree.

        - numbered: which nodes get a number, by which an answer can refer to them.
        - numbers: or else, the number to write for each position.
        - spell: the caller's own text for a node, or None for the usual one.
        - float_size: the format of a floating value with no type round it.
        """
        return finish(Writer(self, numbered, numbers or {}, spell).node(node, float_size))

    def read(
        self,
        text: str,
        expected: type[NodeT],
        position: int = NO_POSITION,
        *,
        refer: Callable[[Any], Any] | None = None,
        is_resolved: bool = False,
        float_size: int = 8,
    ) -> NodeT:
        """A type or a tree of the class `expected`, or else a `Breach`.

        `Class#2(...)` is at `positions[2]`, and a node without a number is where its parent is.
        `#2` alone is `nodes[2]`, or what `refer` makes of that. If the tree `is_resolved`, it may
        hold the nodes that `contracts.typecheck` adds to the AST.
        """
        node: NodeT = self.read_any(
            text, (expected,), position, refer=refer, is_resolved=is_resolved, float_size=float_size
        )
        return node

    def read_any(
        self,
        text: str,
        expected: tuple[type, ...],
        position: int = NO_POSITION,
        *,
        refer: Callable[[Any], Any] | None = None,
        is_resolved: bool = False,
        float_size: int = 8,
    ) -> Any:
        """The same, for any of several classes."""
        shape = Shape("objects", classes=expected)
        place = Place("the answer", position, float_size)
        return finish(Reader(self, is_resolved, refer).value(parse(text), shape, place))

    def describe_tags(
        self, records: Mapping[RecordId, Layout], spell: Callable[[Layout], str] | None = None
    ) -> dict[str, str]:
        """Each tag written so far, and each that those reach: its layout, or its integer type."""
        described: dict[str, str] = {}
        while len(described) < len(self.tags):
            for name, tagged in list(self.tags.items())[len(described) :]:
                if isinstance(tagged, IntegerType):
                    described[name] = tagged.name
                elif tagged.record in records:
                    described[name] = (spell or self.write)(records[tagged.record])
                else:
                    described[name] = "incomplete"
        return described
