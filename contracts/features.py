"""Named features: kinds of node that a plugin may be without.

A plugin's module lists those that it handles in `features`. A request that holds any other is
refused, by the feature's name, before the plugin sees it.
"""

from __future__ import annotations

from typing import Final

from c89.contracts import ast, typed
from c89.contracts.ir_ops import Op

FEATURES: Final[dict[str, tuple[type, ...]]] = {
    "alignof": (ast.AlignOf,),
    "alloca": (typed.Alloca,),
    "attributes": (ast.Attribute,),
    "compound-literals": (ast.CompoundLiteral, typed.CompoundLiteral),
    "designated-initializers": (ast.Designated,),
    "statement-expressions": (ast.StatementExpression, typed.StatementExpression),
    "typeof": (ast.TypeOf,),
    "va-copy": (ast.VaCopy, typed.VaCopy),
}

FEATURE_OPERATIONS: Final[dict[str, tuple[Op, ...]]] = {"alloca": ("alloca",)}
"""The IR's operations that belong to a feature."""

ASSUMED_FEATURES: Final = (
    "alignof",
    "alloca",
    "attributes",
    "compound-literals",
    "designated-initializers",
    "statement-expressions",
    "typeof",
    "va-copy",
)
"""What a plugin with no `features` is taken to handle. It never grows, so no old plugin is ever
shown a node that is newer than it."""
