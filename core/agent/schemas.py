"""JSON Schemas: holding a value to one, and whether a provider can enforce one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from c89.core.agent.faults import quoted

Schema = dict[str, Any]

# What both Anthropic and OpenAI enforce in strict mode. References are left out, since neither
# takes every kind, and with them goes recursion.
_STRICT_KEYWORDS = frozenset(
    "type properties required additionalProperties items enum const anyOf description title".split()
)
_MOST_UNIONS = 16


def misfit(value: object, schema: Schema) -> str:
    """Where and how the value breaks the schema, or ""."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    # With an empty registry, no reference is ever fetched.
    validator = Draft202012Validator(schema, registry=Registry())
    try:
        error = best_match(validator.iter_errors(value))
    except Unresolvable as unresolvable:
        return f"the schema refers to '{unresolvable.ref}', which is not in it"
    return "" if error is None else f"at {error.json_path}: {quoted(error.message)}"


def flaw_in(schema: Schema) -> str:
    from jsonschema import Draft202012Validator

    return misfit(schema, Draft202012Validator.META_SCHEMA)


def with_codes(schema: Any, codes: list[str]) -> Any:
    """A copy in which each property named "code" is one of `codes`."""
    if isinstance(schema, list):
        return [with_codes(part, codes) for part in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: with_codes(part, codes) for key, part in schema.items()}
    properties = copy.get("properties")
    if codes and isinstance(properties, dict) and isinstance(properties.get("code"), dict):
        properties["code"]["enum"] = codes
    return copy


def fits_strict_mode(schema: Schema) -> bool:
    """Whether it has an object at the root, and only closed objects whose fields are required."""
    parts = list(_parts(schema))
    if schema.get("type") != "object" or not all(map(_is_strict, parts)):
        return False
    unions = sum("anyOf" in part or isinstance(part.get("type"), list) for part in parts)
    return unions <= _MOST_UNIONS


def _parts(schema: Any) -> Iterator[Any]:
    yield schema
    if isinstance(schema, dict):
        inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
        for part in inner + ([schema["items"]] if "items" in schema else []):
            yield from _parts(part)


def _is_strict(part: Any) -> bool:
    if not isinstance(part, dict) or not _STRICT_KEYWORDS.issuperset(part):
        return False
    kinds = part.get("type", ())
    if "object" in kinds:
        is_closed = part.get("additionalProperties") is False
        return is_closed and set(part.get("required", ())) == set(part.get("properties", ()))
    return "items" in part if "array" in kinds else bool(kinds) or "anyOf" in part
