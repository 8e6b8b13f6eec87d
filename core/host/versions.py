"""Whether a plugin was written for the contracts that this c89 has."""

from __future__ import annotations

from collections.abc import Iterable

from c89.contracts import grammar, x86
from c89.contracts.roles import ROLES

_UNSTATED = 1
_VOCABULARIES = {"grammar": grammar.VERSION, "x86": x86.VERSION}


def current_versions() -> dict[str, int]:
    return {role.name: role.version for role in ROLES.values()} | _VOCABULARIES


def mismatch(stated: object, roles: Iterable[str]) -> str | None:
    """Why a plugin that plays `roles` cannot be used with this `contract_versions`, or None.

    All that is stated must match, played or not: a plugin also depends on the services that it
    asks. A role that is played but not stated counts as version 1.
    """
    if not isinstance(stated, dict):
        return 'its `contract_versions` must be a dictionary, such as {"regalloc": 1}'
    current = current_versions()
    played = {role: _UNSTATED for role in roles if role in ROLES}
    for name, version in (played | stated).items():
        if name not in current:
            return (
                f"its `contract_versions` names {name!r}, which this c89 does not know: correct "
                f"the name, or upgrade c89; the names are: {', '.join(current)}"
            )
        if type(version) is not int or version < 1:
            return (
                f"its `contract_versions` gives {version!r} for {name}, "
                "but a version is a whole number from 1"
            )
        if version != current[name]:
            kind = "vocabulary" if name in _VOCABULARIES else "contract"
            older = "c89" if version > current[name] else "the plugin"
            return (
                f"it was written for version {version} of the {name} {kind}, "
                f"but this c89 has version {current[name]}: upgrade {older}"
            )
    return None
