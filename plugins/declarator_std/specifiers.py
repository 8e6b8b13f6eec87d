"""Type specifiers and qualifiers → the type from which a declarator starts (6.5.2, 6.5.3)."""

from __future__ import annotations

from typing import Final

from c89.contracts import types
from c89.contracts.base import Dialect
from c89.contracts.declarator import DeclaredType
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.type_rules import QUALIFIERS, plain_char, qualifiers_of, with_qualifiers
from c89.contracts.types import ArrayType, FunctionType, PointerType, Type

# Keywords may come in any order, so each key has them sorted.
_TYPES: Final[dict[str, Type]] = {
    "": types.INT,
    "void": types.VOID,
    "_Bool": types.BOOL,
    "char": types.CHAR,
    "char signed": types.SIGNED_CHAR,
    "char unsigned": types.UNSIGNED_CHAR,
    "short": types.SHORT,
    "short signed": types.SHORT,
    "int short": types.SHORT,
    "int short signed": types.SHORT,
    "short unsigned": types.UNSIGNED_SHORT,
    "int short unsigned": types.UNSIGNED_SHORT,
    "int": types.INT,
    "signed": types.INT,
    "int signed": types.INT,
    "unsigned": types.UNSIGNED_INT,
    "int unsigned": types.UNSIGNED_INT,
    "long": types.LONG,
    "long signed": types.LONG,
    "int long": types.LONG,
    "int long signed": types.LONG,
    "long unsigned": types.UNSIGNED_LONG,
    "int long unsigned": types.UNSIGNED_LONG,
    "long long": types.LONG_LONG,
    "long long signed": types.LONG_LONG,
    "int long long": types.LONG_LONG,
    "int long long signed": types.LONG_LONG,
    "long long unsigned": types.UNSIGNED_LONG_LONG,
    "int long long unsigned": types.UNSIGNED_LONG_LONG,
    "float": types.FLOAT,
    "double": types.DOUBLE,
    "double long": types.LONG_DOUBLE,
}
_MOST_KEYWORDS: Final = 4
_MODIFIERS: Final = ("long", "short", "signed", "unsigned")
_TWO_TYPES: Final = "two or more data types in declaration specifiers"


def specified_type(subject: DeclaredType, dialect: Dialect, host: Host) -> Type | None:
    """The qualified type that the specifiers name, or None after an error."""
    keywords = subject.keywords
    type = subject.named
    if type is None:
        type = _TYPES.get(_key(keywords))
        if type is types.CHAR:
            type = plain_char(dialect)
        elif type is types.LONG_LONG or type is types.UNSIGNED_LONG_LONG:
            message = "ISO C90 does not support 'long long'"
            host.report(Diagnostic("extension", "long-long", message, subject.position))
    elif keywords:
        host.report(Diagnostic("error", "invalid-specifiers", _TWO_TYPES, subject.position))
        return None
    if type is None:
        clash = _clash(keywords[: _MOST_KEYWORDS + 1])
        host.report(Diagnostic("error", "invalid-specifiers", clash, subject.position))
        return None
    return qualify(type, subject.qualifiers, subject.position, host)


def qualify(type: Type, words: list[str], position: int, host: Host) -> Type | None:
    """`type` with these qualifiers added, or None after an error."""
    if not words:
        return type
    if "restrict" in words and not _may_be_restricted(type):
        host.report(Diagnostic("error", "invalid-restrict", "invalid use of 'restrict'", position))
        return None
    if isinstance(type, FunctionType):
        message = "ISO C forbids qualified function types"
        host.report(Diagnostic("extension", "qualified-function", message, position))
        return type
    qualifiers = qualifiers_of(type)
    for word in words:
        qualifier = QUALIFIERS[word]
        if qualifiers & qualifier:
            message = f"duplicate '{word}'"
            host.report(Diagnostic("extension", "duplicate-qualifier", message, position))
        qualifiers |= qualifier
    return with_qualifiers(type, qualifiers)


def _may_be_restricted(type: Type) -> bool:
    """Only a pointer to an object or to an incomplete type may (C99 6.7.3)."""
    while isinstance(type, ArrayType):
        type = type.element
    return isinstance(type, PointerType) and not isinstance(type.target, FunctionType)


def _key(keywords: list[str]) -> str:
    return keywords[0] if len(keywords) == 1 else " ".join(sorted(keywords))


def _clash(keywords: list[str]) -> str:
    """Why these keywords name no type."""
    for index, later in enumerate(keywords):
        for earlier in keywords[:index]:
            if _key([earlier, later]) in _TYPES:
                continue
            if earlier not in _MODIFIERS and later not in _MODIFIERS:
                return _TWO_TYPES
            if earlier == later:
                return f"duplicate '{later}'"
            return f"both '{earlier}' and '{later}' in declaration specifiers"
    if "double" in keywords:
        return "both 'long long' and 'double' in declaration specifiers"
    return "'long long long' is too long"
