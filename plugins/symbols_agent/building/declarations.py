"""Makes of each declarator what its plan says that it declares."""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.breach import Breach
from c89.contracts.symbol_table import Storage
from c89.contracts.type_rules import compatible, composite, is_scalar, lacks_length, spell
from c89.contracts.types import Type
from c89.contracts.unit import Block, Initialize, Local, StaticObject
from c89.plugins.symbols_agent.building.entities import link, require_size
from c89.plugins.symbols_agent.building.tables import Binding, require_kind
from c89.plugins.symbols_agent.building.types import Types

_STORAGE: dict[str, Storage] = {
    "automatic": "automatic",
    "register": "register",
    "static local": "static",
}


class Declarations:
    def __init__(self, types: Types) -> None:
        self._types = types
        self._tables = types.tables
        self._typedefs: dict[tuple[int, str], Binding] = {}

    def declare(self, node: ast.Declaration, block: Block) -> None:
        """Automatic objects, and the statements that initialise them, go to `block`."""
        base = self._types.base(node.specifiers)
        for item in node.declarators:
            declared = self._tables.declared[item.declarator]
            type = self._types.derive(base, item.declarator)
            if declared.kind == "typedef":
                self._typedef(item.declarator, type)
            elif declared.linkage != "none":
                self._linked(item, type, node.specifiers)
            else:
                require_kind(declared, type)
                self._local(item, type, _STORAGE[declared.kind], block)

    def _typedef(self, node: ast.Declarator, type: Type) -> None:
        tables, key = self._tables, (self._tables.scope, node.name)
        first = self._typedefs.get(key)
        if first is None:
            self._typedefs[key] = tables.add_symbol(node, "typedef", type)
            return
        message = f"the typedef '{node.name}' is declared again"
        if not compatible(first.type, type) or spell(first.type) != spell(type):
            tables.refuse("redeclaration", f"{message}, as '{spell(type)}'", node.position)
        tables.report("extension", "repeated-typedef", message, node.position)
        tables.bindings[node] = first

    def _linked(self, item: ast.InitDeclarator, type: Type, specifiers: ast.Specifiers) -> None:
        tables, node = self._tables, item.declarator
        entity, declared = link(tables, node, type), tables.declared[node]
        entity.is_inline |= specifiers.is_inline
        if item.initializer is None:
            if declared.linkage == "internal" and lacks_length(entity.type):
                message = f"the static array '{node.name}' has no length"
                tables.report("extension", "incomplete-object", message, node.position)
            return
        if declared.kind == "function":
            raise Breach("definitions", f"{declared.label} is a function, and takes no initialiser")
        binding = tables.bindings[node]
        binding.type = entity.type
        self._define_static(binding, self._initializer(item, binding))
        entity.type = binding.type

    def _local(self, item: ast.InitDeclarator, type: Type, storage: Storage, block: Block) -> None:
        tables, node = self._tables, item.declarator
        binding = tables.add_symbol(node, "object", type, storage)
        initializer = self._initializer(item, binding)
        if storage == "static":
            self._define_static(binding, initializer)
            return
        block.locals.append(Local(binding.symbol, binding.type))
        if initializer is None:
            return
        if initializer.flexible_size:
            message = "only a static object can fill a flexible array member"
            tables.refuse("invalid-initializer", message, node.position)
        is_aggregate = isinstance(item.initializer, ast.InitializerList) and not is_scalar(type)
        if is_aggregate and tables.request.dialect.standard == "c89":
            self._types.expressions.note_variable_items(initializer)
        block.statements.append(Initialize(node.position, binding.symbol, initializer))

    def _initializer(self, item: ast.InitDeclarator, binding: Binding) -> typed.Initializer | None:
        """It may give the binding's array its length."""
        if item.initializer is None or not lacks_length(binding.type):
            node = item.declarator
            require_size(self._tables, node.name, binding.type, node.position)
        if item.initializer is None:
            return None
        initializer = self._types.expressions.initializer(item.initializer, binding.type)
        binding.type = composite(binding.type, initializer.type)
        return initializer

    def _define_static(self, binding: Binding, initializer: typed.Initializer | None) -> None:
        definition = StaticObject(binding.symbol, binding.type, [], False)
        if initializer is not None:
            definition.values = self._types.expressions.static_values(initializer)
            definition.flexible_size = initializer.flexible_size
        self._tables.unit.objects.append(definition)
