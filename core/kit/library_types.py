"""The types with which gcc calls the standard library's functions where they are undeclared."""

from __future__ import annotations

from typing import Final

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


def standard_type(name: str) -> FunctionType | None:
    signature = _SIGNATURES.get(name)
    if signature is None:
        return None
    parameters = [_TYPES[letter] for letter in signature[2:]]
    return FunctionType(_TYPES[signature[0]], parameters, False, True)
