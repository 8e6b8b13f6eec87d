"""Each role's JSON Schema. The copies in `schemas/` are made from here."""

from __future__ import annotations

from typing import Any

import msgspec

from c89.contracts.roles import ROLES
from c89.contracts.wire.structs import SCHEMA_DIALECT, document_struct


def schema(role: str) -> dict[str, Any]:
    """A schema that the role's requests and answers match. `$defs` names each of the two."""
    contract = ROLES[role]
    (request, answer), definitions = msgspec.json.schema_components(
        [document_struct(contract.request), document_struct(contract.answer)]
    )
    return {
        "$schema": SCHEMA_DIALECT,
        "title": f"c89 {role}, version {contract.version}",
        "anyOf": [{"$ref": "#/$defs/request"}, {"$ref": "#/$defs/answer"}],
        "$defs": {"request": request, "answer": answer, **dict(sorted(definitions.items()))},
    }
