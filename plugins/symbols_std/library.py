"""Calls to functions of the standard library that were never declared.

C89 declares such a function as `int name()`, which clashes with the library's own type, so the call
is undefined (6.1.2.6). gcc gives it the library's type, and old code relies on that to get a whole
pointer or a double back. Here the declaration stays as C89 has it, and the callee is cast.
"""

from __future__ import annotations

from typing import Final

from c89.contracts import ast
from c89.contracts.type_rules import compatible
from c89.contracts.types import (
    CHAR,
    CONST,
    DOUBLE,
    INT,
    LONG,
    UNSIGNED_LONG,
    VOID,
    VOLATILE,
    FunctionType,
    PointerType,
    Type,
    VoidType,
)
from c89.plugins.symbols_std.context import Context

# A parameter takes any pointer, so as to refuse no call that a declaration `int name()` allows.
_TYPES: Final[dict[str, Type]] = {
    "i": INT,
    "l": LONG,
    "z": UNSIGNED_LONG,
    "d": DOUBLE,
    "s": PointerType(CHAR),
    "v": PointerType(VOID),
    "p": PointerType(VoidType(CONST | VOLATILE)),
}

# The result, then the parameters, of each function that gcc knows. A void result is left as int,
# which costs nothing and keeps `done || exit(1)` valid.
_FUNCTIONS: Final = {
    "d d": "acos asin atan ceil cos cosh exp fabs floor log log10 sin sinh sqrt tan tanh",
    "d dd": "atan2 fmod pow",
    "d di": "ldexp",
    "d dp": "frexp modf",
    "i ": "abort",
    "i i": "exit",
    "i p": "free",
    "i ppz": "memcmp strncmp",
    "l l": "labs",
    "s pi": "strchr strrchr",
    "s pp": "strcat strcpy strpbrk strstr",
    "s ppz": "strncat strncpy",
    "v piz": "memchr memset",
    "v ppz": "memcpy memmove",
    "v pz": "realloc",
    "v z": "malloc",
    "v zz": "calloc",
    "z p": "strlen",
    "z pp": "strcspn strspn",
    "z pzpp": "strftime",
    "z pzzp": "fwrite",
}
_SIGNATURES: Final = {
    name: signature for signature, names in _FUNCTIONS.items() for name in names.split()
}


def library_type(context: Context, name: str) -> FunctionType | None:
    """None if the name is not the library's, or the program has taken it for its own use."""
    signature = _SIGNATURES.get(name)
    if signature is None or _is_defined_as_called(context, name):
        return None
    parameters = [_TYPES[letter] for letter in signature[2:]]
    return FunctionType(_TYPES[signature[0]], parameters, False, True)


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
