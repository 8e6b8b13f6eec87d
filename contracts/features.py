"""Named features: kinds of node that a plugin may be without.

A plugin's module lists those that it handles in `features`. A request that holds any other is
refused, by the feature's name, before the plugin sees it.
"""

from __future__ import annotations

from typing import Final

from c89.contracts import ast, typed

FEATURES: Final[dict[str, tuple[type, ...]]] = {
    "va-copy": (ast.VaCopy, typed.VaCopy),
}

ASSUMED_FEATURES: Final = ("va-copy",)
"""What a plugin with no `features` is taken to handle. It never grows, so no old plugin is ever
shown a node that is newer than it."""
