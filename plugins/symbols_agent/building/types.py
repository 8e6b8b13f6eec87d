"""Gathers what `declarator` needs to know of specifiers, declarators and members, and asks it."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

from c89.contracts import ast
from c89.contracts.breach import Breach
from c89.contracts.declarator import (
    ArrayStep,
    DeclaratorAnswer,
    DeclaratorRequest,
    DeclaredMember,
    DeclaredType,
    FunctionStep,
    MemberList,
    PointerStep,
)
from c89.contracts.symbol_table import Storage
from c89.contracts.type_rules import wrap_integer
from c89.contracts.types import INT, UNSIGNED_INT, IntegerType, RecordType, Type, VoidType
from c89.core.kit.type_limits import MOST_DEPTH, TOO_DEEP, Complexity
from c89.plugins.symbols_agent.building.expressions import Expressions
from c89.plugins.symbols_agent.building.tables import Tables, given


@dataclass(frozen=True)
class Base:
    """Specifiers, and the type of the name, struct, union or enum among them."""

    specifiers: ast.Specifiers
    named: Type | None


class Types:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.expressions = Expressions(tables, self._type_name)
        self._tags: dict[ast.Syntax, Type] = {}
        self._tag_numbers = itertools.count()
        self._opened: set[int] = set()
        self._complexity = Complexity()

    def base(self, node: ast.Specifiers) -> Base:
        if len(node.named) > 1:
            message = "the specifiers name more than one type"
            self.tables.refuse("invalid-specifiers", message, node.named[1].position)
        return Base(node, self._named(node.named[0]) if node.named else None)

    def derive(
        self,
        base: Base,
        node: ast.Declarator,
        is_parameter: bool = False,
        body_scope: int | None = None,
    ) -> Type:
        """A definition's parameters go into its `body_scope`."""
        steps = [
            self._step(step, body_scope if step is node.derivations[-1] else None)
            for step in reversed(node.derivations)
        ]
        keywords, qualifiers = base.specifiers.keywords, base.specifiers.qualifiers
        subject = DeclaredType(
            node.position, node.name, keywords, base.named, qualifiers, steps[::-1], is_parameter
        )
        type = given(self._ask(subject).type)
        if fault := self._complexity.fault_in_type(type):
            self.tables.refuse("type-too-complex", fault, node.position)
        return type

    def parameter(self, base: Base, node: ast.Declarator) -> Type:
        type = self.derive(base, node, is_parameter=True)
        if node.name:
            is_register = self.tables.declared[node].kind == "register parameter"
            storage: Storage = "register" if is_register else "automatic"
            self.tables.add_symbol(node, "object", type, storage, is_parameter=True)
        return type

    def _type_name(self, node: ast.TypeName) -> Type:
        assert isinstance(node, ast.WrittenType)
        return self.derive(self.base(node.specifiers), node.declarator)

    def _step(
        self, node: ast.Derivation, body_scope: int | None
    ) -> PointerStep | ArrayStep | FunctionStep:
        if isinstance(node, ast.PointerTo):
            return PointerStep(node.qualifiers)
        if isinstance(node, ast.ArrayOf):
            return ArrayStep(self._number(node.length, "an array's length"), node.qualifiers)
        if not isinstance(node, ast.Prototype):
            return FunctionStep([], False, False)
        types = []
        with self.tables.inside(body_scope or self.tables.new_scope("prototype")):
            for each in node.parameters:
                type = self.parameter(self.base(each.specifiers), each.declarator)
                if each.declarator.name or not isinstance(type, VoidType):
                    types.append(type)
                elif len(node.parameters) + node.is_variadic > 1 or type.qualifiers:
                    message = "'void' must stand alone in a list of parameters"
                    self.tables.refuse("void-parameter", message, each.position)
        return FunctionStep(types, node.is_variadic, True)

    def _named(self, node: ast.NamedType) -> Type:
        if isinstance(node, ast.TypedefName):
            return self.tables.binding_of(node).type
        if isinstance(node, ast.TypeOf):
            if isinstance(node.operand, ast.TypeName):
                return self._type_name(node.operand)
            return self.expressions.type_of(node.operand)
        if isinstance(node, ast.RecordSpecifier):
            return self._record(node)
        assert isinstance(node, ast.EnumSpecifier)
        return self._enum(node)

    def _record(self, node: ast.RecordSpecifier) -> Type:
        meant = self.tables.meant.get(node)
        if meant is None:
            type: Type = RecordType(next(self._tag_numbers), node.is_union, node.tag)
        else:
            type = self._tags[meant]
        assert isinstance(type, RecordType)
        self._tags[node] = type
        if node.members is None:
            return type
        if type.record in self._opened:
            raise _defined_twice(node.tag)
        self._opened.add(type.record)
        members = [member for each in node.members for member in self._members(each)]
        subject = MemberList(node.position, node.is_union, members, 0, node.pack)
        self.tables.unit.records[type.record] = given(self._ask(subject).layout)
        if self._complexity.record_depth(type.record, members) > MOST_DEPTH:
            self.tables.refuse("type-too-complex", TOO_DEEP, node.position)
        return type

    def _members(self, node: ast.MemberDeclaration) -> list[DeclaredMember]:
        base, members = self.base(node.specifiers), []
        for each in node.declarators:
            name, type = each.declarator.name, self.derive(base, each.declarator)
            position = each.declarator.position if name else each.position
            width = self._number(each.width, "a bit-field's width")
            members.append(DeclaredMember(position, name, type, width))
        written = node.specifiers.named[0] if node.specifiers.named else None
        if not members and isinstance(written, ast.RecordSpecifier) and not written.tag:
            anonymous = self.derive(base, ast.Declarator(node.position, "", []))
            members.append(DeclaredMember(node.position, "", anonymous, None))
        return members

    def _enum(self, node: ast.EnumSpecifier) -> Type:
        tables, meant = self.tables, self.tables.meant.get(node)
        if node.enumerators is None:
            if meant is None or meant not in self._tags:
                tables.decline("a use of an enum before its end")
            return self._tags.setdefault(node, self._tags[meant])
        if meant is not None:
            raise _defined_twice(node.tag)
        number, value, underlying = next(self._tag_numbers), -1, UNSIGNED_INT
        for each in node.enumerators:
            written = self._number(each.value, f"the value of '{each.name}'")
            value = value + 1 if written is None else written
            if wrap_integer(value, INT) != value:
                tables.decline("an enumerator outside the range of int")
            tables.add_symbol(each, "enumerator", INT).value = value
            underlying = INT if value < 0 else underlying
        type = IntegerType(underlying.name, INT.size, underlying.is_signed, 0, number, 0, node.tag)
        return self._tags.setdefault(node, type)

    def _number(self, node: ast.Expression | None, what: str) -> int | None:
        return None if node is None else self.expressions.integer(node, what).value

    def _ask(self, subject: DeclaredType | MemberList) -> DeclaratorAnswer:
        request, records = self.tables.request, self.tables.unit.records
        question = DeclaratorRequest(request.target, request.dialect, subject, records)
        return self.tables.host.ask(question)


def _defined_twice(tag: str) -> Breach:
    return Breach("one-entity", f"the tag {tag} with braces cannot mean one that has had them")
