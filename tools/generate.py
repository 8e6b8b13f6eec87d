"""Writes the files that are derived from the contracts: the schemas and docs/checkers.md."""

from __future__ import annotations

import json
from pathlib import Path

from c89.contracts import wire
from c89.contracts.roles import ROLES
from c89.core.host.checking import checker_of

ROOT = Path(__file__).parent.parent

_CHECKERS_INTRODUCTION = """\
# Checkers

<!-- Written by `make generate` from contracts/checkers. -->

A checker always runs on the answers of a plugin that is not built in, and on all answers under
`--check`. A breach names the role, the plugin, the function and one of the rules below. An answer
that comes with an error diagnostic is neither checked nor used.
"""


def generated_files() -> dict[Path, str]:
    files = {ROOT / "contracts" / "schemas" / f"{role}.json": _schema_text(role) for role in ROLES}
    files[ROOT / "docs" / "checkers.md"] = _checkers_page()
    return files


def _schema_text(role: str) -> str:
    """One definition to a line, so that a change to a class is a change to a line."""
    schema = wire.schema(role)
    definitions = schema.pop("$defs")
    lines = [f"  {json.dumps(name)}: {json.dumps(body)}" for name, body in definitions.items()]
    return json.dumps(schema)[:-1] + ', "$defs": {\n' + ",\n".join(lines) + "\n}}\n"


def _checkers_page() -> str:
    roles_by_checker: dict[object, list[str]] = {}
    for role in ROLES.values():
        roles_by_checker.setdefault(checker_of(role), []).append(role.name)
    sections = [_CHECKERS_INTRODUCTION]
    for roles in roles_by_checker.values():
        checker = checker_of(ROLES[roles[0]])
        rows = "".join(
            f"| `{rule}` | {_cell(meaning)} |\n" for rule, meaning in checker.RULES.items()
        )
        table = f"| rule | what it proves |\n|---|---|\n{rows}"
        sections.append(f"## {', '.join(roles)}\n\n{table}\n{checker.LIMITS}\n")
    return "\n".join(sections)


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
