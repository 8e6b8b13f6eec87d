"""Notes the arrays of a program. Were shrinking to shorten one, reads could run off its end."""

from __future__ import annotations

from typing import Any

from c89.contracts.roles import Role
from c89.contracts.symbols import SymbolsAnswer
from c89.contracts.type_rules import spell
from c89.contracts.typecheck import TypecheckAnswer
from c89.contracts.types import ArrayType, Type


class ArrayObserver:
    """`arrays` holds objects, typedefs and members, each as in "int grid[3][4]"."""

    def __init__(self) -> None:
        self.arrays: set[str] = set()

    def asked(self, role: Role, request: Any) -> None:
        """Only answers have types."""

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        if isinstance(answer, TypecheckAnswer) and answer.initializer is not None:
            # A symbol's own type lacks a length that only its initialiser gives.
            self._note("", answer.initializer.type)
        elif isinstance(answer, SymbolsAnswer):
            for symbol in answer.unit.symbols.values():
                self._note(symbol.name, symbol.type)
            for layout in answer.unit.records.values():
                for field in layout.fields:
                    self._note(field.name, field.type)

    def _note(self, name: str, type: Type) -> None:
        if isinstance(type, ArrayType):
            self.arrays.add(spell(type, name))
