"""The msgspec types that validate a document, derived from the contract classes."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, Final, Literal, Union

import msgspec

from c89.contracts import model
from c89.contracts.model import Shape
from c89.contracts.roles import ROLES

FORMAT_VERSION: Final = 1
CLASS_FIELD: Final = "class"
SCHEMA_DIALECT: Final = "https://json-schema.org/draft/2020-12/schema"

VERSIONS: Final = {
    contract: role.version
    for role in reversed(ROLES.values())
    for contract in (role.request, role.answer)
}
"""Every request and answer class, with the version of its role's contract."""

_NodeIndex = Annotated[int, msgspec.Meta(ge=0, description="An index into `nodes`.")]
_Wide = Annotated[str, msgspec.Meta(pattern="^-?[0-9]+$")]
ByteText = Annotated[str, msgspec.Meta(pattern=r"^[\x00-\xff]*$")]


def _object_shapes(shape: Shape) -> list[Shape]:
    if shape.kind == "objects":
        return [shape]
    return [inner for part in shape.parts for inner in _object_shapes(part)]


@cache
def classes_under(root: type) -> tuple[type, ...]:
    """Every class that a document of `root` can hold."""
    found = [root]
    bases: set[type] = set()
    for contract in found:
        for field in model.fields_of(contract):
            for shape in _object_shapes(field.shape):
                for base in (base for base in shape.classes if base not in bases):
                    bases.add(base)
                    finals = model.final_classes(base, root.__module__)
                    found += [final for final in finals if final not in found]
    return tuple(found)


@cache
def tagged_classes() -> frozenset[type]:
    """The classes that name themselves, because others can stand in their place."""
    tagged = set()
    for contract in {contract for root in VERSIONS for contract in classes_under(root)}:
        if model.is_node(contract):
            tagged.add(contract)
        for field in model.fields_of(contract):
            for shape in _object_shapes(field.shape):
                inline = [member for member in shape.classes if not model.is_node(member)]
                if len(inline) > 1:
                    tagged.update(inline)
    return frozenset(tagged)


@cache
def document_struct(root: type) -> type[msgspec.Struct]:
    name = model.name_of(root)
    fields: list[Any] = [
        ("format", Literal[FORMAT_VERSION]),
        ("contract", Literal[name]),
        ("version", Literal[VERSIONS[root]]),
        ("body", struct_of(root)),
    ]
    nodes = [struct_of(contract) for contract in classes_under(root) if model.is_node(contract)]
    if nodes:
        fields.append(("nodes", _list_of(_union(nodes)), []))
    return msgspec.defstruct(f"{name}.Document", fields)


@cache
def struct_of(contract: type) -> type[msgspec.Struct]:
    """The struct's `contract` attribute leads back to the class."""
    fields: list[Any] = []
    for field in model.fields_of(contract):
        entry: tuple[Any, ...] = (field.name, _wire_type(field.shape))
        if field.default is not model.REQUIRED:
            entry += (str(field.default) if field.shape.kind == "wide" else field.default,)
        fields.append(entry)
    name = model.name_of(contract)
    is_tagged = contract in tagged_classes()
    return msgspec.defstruct(
        name,
        fields,
        namespace={"__doc__": model.description_of(contract), "contract": contract},
        tag=name if is_tagged else None,
        tag_field=CLASS_FIELD if is_tagged else None,
        gc=False,
    )


@cache
def _wire_type(shape: Shape) -> Any:
    if shape.kind == "plain":
        return shape.python
    if shape.kind == "optional":
        return _union([_wire_type(shape.parts[0]), None])
    if shape.kind in ("list", "tuple"):
        return _list_of(_wire_type(shape.parts[0]))
    if shape.kind in ("dict", "view"):
        return _list_of(_entry_struct(*shape.parts))
    if shape.kind == "objects":
        return _union(
            [_NodeIndex if model.is_node(member) else struct_of(member) for member in shape.classes]
        )
    return {"wide": _Wide, "byte-text": ByteText, "id": int}[shape.kind]


@cache
def _entry_struct(key: Shape, value: Shape) -> type[msgspec.Struct]:
    name = model.name_of(value.classes[0]) if value.classes else value.python.__name__
    key_type = _wire_type(key)
    prefix = "" if key_type is int else f"{key_type.__name__}."
    fields = [("key", key_type), ("value", _wire_type(value))]
    return msgspec.defstruct(f"{prefix}{name}.Entry", fields)


def _list_of(item: Any) -> Any:
    return list[item]


def _union(members: list[Any]) -> Any:
    return Union[tuple(members)]  # noqa: UP007
