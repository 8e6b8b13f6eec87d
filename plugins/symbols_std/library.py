"""Calls to functions of the standard library that were never declared.

C89 declares such a function as `int name()`, which clashes with the library's own type, so the call
is undefined (6.1.2.6). gcc gives it the library's type, and old code relies on that to get a whole
pointer or a double back. Here the declaration stays as C89 has it, and the callee is cast.
"""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.type_rules import compatible
from c89.contracts.types import INT, FunctionType
from c89.core.kit.library_types import standard_type
from c89.plugins.symbols_std.context import Context


def library_type(context: Context, name: str) -> FunctionType | None:
    """None if the name is not the library's, or the program has taken it for its own use."""
    type = standard_type(name)
    return None if type is None or _is_defined_as_called(context, name) else type


def _is_defined_as_called(context: Context, name: str) -> bool:
    """Whether the unit goes on to define the function as returning int, or nothing."""
    definition = context.definitions.get(name)
    if definition is None or len(definition.declarator.derivations) != 1:
        return False
    specifiers = definition.specifiers
    for named in specifiers.named:
        binding = context.names.visible(named.name) if isinstance(named, ast.TypedefName) else None
        return binding is None or compatible(binding.type, INT)
    return all(word in ("int", "signed", "void") for word in specifiers.keywords)
