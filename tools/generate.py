"""Writes the files that are derived from the contracts: the schemas and docs/roles."""

from __future__ import annotations

import json
from pathlib import Path

from c89.contracts import wire
from c89.contracts.roles import ROLES
from tools.reference.pages import reference_pages

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "docs" / "roles"


def generated_files() -> dict[Path, str]:
    files = {ROOT / "contracts" / "schemas" / f"{role}.json": _schema_text(role) for role in ROLES}
    return files | {REFERENCE / path: text for path, text in reference_pages().items()}


def _schema_text(role: str) -> str:
    """One definition to a line, so that a change to a class is a change to a line."""
    schema = wire.schema(role)
    definitions = schema.pop("$defs")
    lines = [f"  {json.dumps(name)}: {json.dumps(body)}" for name, body in definitions.items()]
    return json.dumps(schema)[:-1] + ', "$defs": {\n' + ",\n".join(lines) + "\n}}\n"


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
