"""The examples use nothing that a release may take away."""

import ast
import re

import pytest

import c89
from c89.core import kit
from tests.support import TESTS

EXAMPLES = TESTS.parent / "examples"
INTERNAL_CONTRACTS = ("model", "snapshot", "checkers")


def kit_index():
    """The prefixes of the dotted names that the kit's docstring makes public."""
    for module, summary in re.findall(r"^    (\w+) +(.*)", kit.__doc__, re.MULTILINE):
        if summary.startswith("only "):
            yield from (f"{module}.{name}." for name in re.findall(r"`([\w.]+)`", summary))
        else:
            yield f"{module}."


def is_public(name):
    parts = name.split(".")[1:]
    if any(part.startswith("_") for part in parts):
        return False
    if parts[:2] == ["core", "kit"]:
        return f"{'.'.join(parts[2:])}.".startswith(tuple(kit_index()))
    if parts[:1] == ["contracts"]:
        return not set(parts[1:2]) & set(INTERNAL_CONTRACTS)
    return not parts or parts[0] in (*c89.__all__, "testing")


def internals_in(source):
    names, private = [], []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Attribute):
            name = ast.unparse(node)
            names.append(name.partition("(")[0])
            if re.match(r"_[a-z]", node.attr) and ast.unparse(node.value) != "self":
                private.append(name)
    return [name for name in names if name.startswith("c89.") and not is_public(name)] + private


def sources():
    """Not those of an environment or a build that a user has left there."""
    return sorted(
        [*EXAMPLES.glob("*.py"), *EXAMPLES.glob("*/src/*/*.py"), *EXAMPLES.glob("*/tests/*.py")]
    )


@pytest.mark.parametrize("path", sources(), ids=lambda path: str(path.relative_to(EXAMPLES)))
def test_example_uses_only_public_names(path):
    assert internals_in(path.read_text()) == []


@pytest.mark.parametrize(
    "source",
    [
        "from c89.core.host.session import Session",
        "from c89.plugins.regalloc_color.regions import allocate",
        "from c89.core.kit.rewriting.state import Memory",
        "from c89.core.kit.rewriting import instructions",
        "from c89.core.kit.intervals import _open",
        "import c89.contracts.snapshot",
        "c89.core.driver",
        "graph._leader",
    ],
)
def test_an_internal_name_is_noticed(source):
    assert internals_in(source)
