"""Requests and answers to and from JSON."""

from __future__ import annotations

from typing import Any

import msgspec

from c89.contracts import model
from c89.contracts.base import Node
from c89.contracts.model import Shape
from c89.contracts.wire import structs

_ROOTS = {model.name_of(root): root for root in structs.VERSIONS}


class WireError(ValueError):
    """A document is not a well-formed request or answer of a version that is known here."""


def encode(message: object) -> bytes:
    """A request or an answer as one line of JSON."""
    root = type(message)
    if root not in structs.VERSIONS:
        raise TypeError(f"{root.__name__} is neither a request nor an answer")
    encoder = _Encoder()
    document = {
        "format": structs.FORMAT_VERSION,
        "contract": model.name_of(root),
        "version": structs.VERSIONS[root],
        "body": encoder.fields(message),
    }
    encoder.fill_views()
    if encoder.nodes:
        document["nodes"] = encoder.nodes
    return msgspec.json.encode(document)


def decode(document: bytes | str) -> Any:
    """The request or answer that a document holds."""
    try:
        root = _root_of(msgspec.json.decode(document, type=_Header))
        parsed: Any = msgspec.json.decode(document, type=structs.document_struct(root))
    except msgspec.DecodeError as error:
        raise WireError(str(error)) from None
    decoder = _Decoder()
    for node in getattr(parsed, "nodes", ()):
        decoder.nodes.append(decoder.build(node))
    return decoder.build(parsed.body)


def to_fields(part: object) -> dict[str, Any]:
    """A contract that holds no nodes, such as a Diagnostic, as the fields of a bare object."""
    return _Encoder().fields(part)


def from_struct(struct: object) -> Any:
    """The contract for a bare object, which its `structs.struct_of` has validated."""
    return _Decoder().build(struct)


class _Header(msgspec.Struct):
    format: int
    contract: str = ""
    version: int = 0


def _root_of(header: _Header) -> type:
    if header.format != structs.FORMAT_VERSION:
        raise WireError(
            f"format {header.format} is not known: this c89 reads {structs.FORMAT_VERSION}"
        )
    root = _ROOTS.get(header.contract)
    if root is None:
        raise WireError(f"there is no contract named '{header.contract}'")
    if header.version != structs.VERSIONS[root]:
        raise WireError(
            f"version {header.version} of {header.contract} is not known: "
            f"this c89 reads {structs.VERSIONS[root]}"
        )
    return root


class _Encoder:
    def __init__(self) -> None:
        self.nodes: list[dict[str, Any]] = []
        self._tagged = structs.tagged_classes()
        self._node_index: dict[int, int] = {}
        self._mentioned: dict[tuple[str, int], None] = {}
        self._views: dict[str, tuple[dict[int, object], list[dict[str, Any]]]] = {}

    def fields(self, instance: object) -> dict[str, Any]:
        contract: type = type(instance)
        result = {structs.CLASS_FIELD: model.name_of(contract)} if contract in self._tagged else {}
        for field in model.fields_of(contract):
            value = getattr(instance, field.name)
            result[field.name] = (
                value if field.shape.kind == "plain" else self._value(field.shape, value)
            )
        return result

    def fill_views(self) -> None:
        """Copy the table entries that have been mentioned, and those that they mention in turn."""
        done: set[tuple[str, int]] = set()
        while self._mentioned:
            mention, _ = self._mentioned.popitem()
            table, key = mention
            if mention not in done and table in self._views:
                done.add(mention)
                entries, copied = self._views[table]
                if key in entries:
                    copied.append({"key": key, "value": self.fields(entries[key])})
        for _, copied in self._views.values():
            copied.sort(key=lambda entry: entry["key"])

    def _value(self, shape: Shape, value: Any) -> Any:
        kind = shape.kind
        if kind == "objects":
            return self._node(value) if isinstance(value, Node) else self.fields(value)
        if kind == "optional":
            return None if value is None else self._value(shape.parts[0], value)
        if kind in ("list", "tuple"):
            return [self._value(shape.parts[0], item) for item in value]
        if kind == "wide":
            return str(value)
        if kind == "dict":
            return [
                {"key": key, "value": self._value(shape.parts[1], item)}
                for key, item in value.items()
            ]
        if kind == "view":
            self._views[shape.python] = (value, [])
            return self._views[shape.python][1]
        if kind == "id":
            self._mentioned[shape.python, value] = None
        return value

    def _node(self, node: Node) -> int:
        index = self._node_index.get(id(node))
        if index is None:
            entry = self.fields(node)
            index = self._node_index[id(node)] = len(self.nodes)
            self.nodes.append(entry)
        return index


class _Decoder:
    def __init__(self) -> None:
        self.nodes: list[Node] = []

    def build(self, struct: Any) -> Any:
        values = zip(model.fields_of(struct.contract), msgspec.structs.astuple(struct))
        return struct.contract(
            *[
                value if field.shape.kind == "plain" else self._value(field.shape, value)
                for field, value in values
            ]
        )

    def _value(self, shape: Shape, value: Any) -> Any:
        kind = shape.kind
        if kind == "objects":
            return self._node(shape, value) if isinstance(value, int) else self.build(value)
        if kind == "optional":
            return None if value is None else self._value(shape.parts[0], value)
        if kind in ("list", "tuple"):
            items = [self._value(shape.parts[0], item) for item in value]
            return items if kind == "list" else tuple(items)
        if kind == "wide":
            return int(value)
        if kind in ("dict", "view"):
            return {entry.key: self._value(shape.parts[1], entry.value) for entry in value}
        return value

    def _node(self, shape: Shape, index: int) -> Node:
        if index >= len(self.nodes):
            raise WireError(f"node {index} is used before it is given: children come first")
        node = self.nodes[index]
        if not isinstance(node, shape.classes):
            wanted = " or ".join(model.name_of(contract) for contract in shape.classes)
            raise WireError(
                f"node {index} is {model.name_of(type(node))}, where {wanted} is needed"
            )
        return node
