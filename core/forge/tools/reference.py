"""The source of what a plugin may import. Its docstrings are the specification."""

from __future__ import annotations

import re
from pathlib import Path

from c89 import contracts
from c89.contracts.roles import ROLES
from c89.core import kit
from c89.core.errors import UsageError
from c89.core.host.checking import checker_of

_CONTRACTS, _KIT = Path(contracts.__path__[0]), Path(kit.__path__[0])
_INTERNAL = ("__init__", "model", "snapshot")


def describe(module: str, role: str) -> str:
    """The module as `import` or the index names it, or with "" that of the role."""
    name = re.sub(r"^(c89\.)?(contracts\.|core\.)?", "", module.strip()) or role
    modules = _modules()
    if name not in modules:
        raise UsageError(f"there is no module '{module}'. {_index()}")
    text = modules[name].read_text(encoding="utf-8")
    if name not in ROLES:
        return text
    checker = checker_of(ROLES[name])
    rules = "\n".join(f"- {rule}: {meaning}" for rule, meaning in checker.RULES.items())
    return f"{text}\nThe checker's rules:\n{rules}\n\n{_index()}"


def _modules() -> dict[str, Path]:
    modules = {path.stem: path for path in _CONTRACTS.glob("*.py") if path.stem not in _INTERNAL}
    for path in (*_KIT.glob("*.py"), *_KIT.glob("rewriting/*.py")):
        parts = path.relative_to(_KIT.parent).with_suffix("").parts
        modules[".".join(parts).removesuffix(".__init__")] = path
    return modules


def _index() -> str:
    names = sorted(name for name in _modules() if not name.startswith("kit"))
    return f"The modules are: {', '.join(names)}; and kit, which lists the helpers, as kit.NAME."
