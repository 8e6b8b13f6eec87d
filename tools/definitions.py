"""Lays the agents' definitions out in one way: whatever fits on a line stays on one."""

from __future__ import annotations

import json

from c89.core.agent.definitions import AGENT_ROLES, shipped_path

_WIDTH = 100


def laid_out(value: object, indent: int = 0, taken: int = 0) -> str:
    line = json.dumps(value, ensure_ascii=False)
    if indent + taken + len(line) < _WIDTH or not isinstance(value, dict | list):
        return line
    inner = indent + 2
    if isinstance(value, dict):
        keys = [f"{json.dumps(key)}: " for key in value]
        parts = [key + laid_out(part, inner, len(key)) for key, part in zip(keys, value.values())]
    else:
        parts = [laid_out(part, inner) for part in value]
        if max(map(len, parts)) < _WIDTH // 5:
            parts = _filled(parts, _WIDTH - inner)
    body = ",\n".join(" " * inner + part for part in parts)
    return f"{line[0]}\n{body}\n{' ' * indent}{line[-1]}"


def _filled(words: list[str], width: int) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        if len(lines[-1]) + len(word) + 3 <= width:
            lines[-1] += f", {word}"
        else:
            lines.append(word)
    return lines


if __name__ == "__main__":
    for path in filter(lambda path: path.exists(), map(shipped_path, AGENT_ROLES)):
        path.write_text(laid_out(json.loads(path.read_bytes())) + "\n", encoding="utf-8")
