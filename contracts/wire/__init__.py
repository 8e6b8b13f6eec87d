"""The JSON form of every contract, and its JSON Schema.

A document is `{"format": 1, "contract": "lex.LexRequest", "version": 1, "body": ..., "nodes": []}`.

- Tree nodes lie in `nodes`, children first, and are referred to by index.
- A node, or a member of a union, names its class in the field "class".
- `Wide` integers are decimal strings, `bytes` are base64, and a dictionary is a list of
  `{"key": ..., "value": ...}`.
- A reader ignores fields that it does not know, and gives missing ones their defaults.
"""

from c89.contracts.wire.codec import WireError, decode, encode
from c89.contracts.wire.schema import schema

__all__ = ["WireError", "decode", "encode", "schema"]
