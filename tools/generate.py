"""Writes the files that are derived from the contracts: the schemas and docs/roles."""

from __future__ import annotations

import json
from pathlib import Path

import c89
from c89.contracts.roles import ROLES
from c89.contracts.wire import messages
from tools.reference.pages import reference_pages

ROOT = Path(__file__).parent.parent
REFERENCE = ROOT / "docs" / "roles"


def generated_files() -> dict[Path, str]:
    names = [*ROLES, messages.NAME]
    files = {ROOT / "contracts" / "schemas" / f"{name}.json": _schema_text(name) for name in names}
    return files | {REFERENCE / path: text for path, text in reference_pages().items()}


def _schema_text(name: str) -> str:
    """One definition to a line, so that a change to a class is a change to a line."""
    schema = c89.schema(name)
    definitions = schema.pop("$defs")
    lines = [f"  {json.dumps(key)}: {json.dumps(body)}" for key, body in definitions.items()]
    return json.dumps(schema)[:-1] + ', "$defs": {\n' + ",\n".join(lines) + "\n}}\n"


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
