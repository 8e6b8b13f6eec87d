"""The shipped cases. Each is a small program, and stands for one request that compiling it makes.

So no answer is written down: the checker and the default plugin judge the model's.
"""

from __future__ import annotations

import contextlib
import tomllib
from pathlib import Path
from typing import Any

import msgspec

from c89.contracts.base import Dialect, Target
from c89.contracts.roles import Role
from c89.contracts.snapshot import snapshot
from c89.contracts.trials import Case as TrialCase
from c89.contracts.verify import VerifyRequest
from c89.core.driver import flags
from c89.core.driver.build import build_observed
from c89.core.driver.options import Options
from c89.core.errors import CompileError
from c89.core.host.selection import DEFAULTS, Selection
from c89.core.verify.setups import alternatives_of, defaults_of, setup_of
from c89.core.verify.tools import has_llvmlite

_FOLDER = Path(__file__).parent / "cases"
# For these roles, the last request is about the unit's data or the machine code.
_FIRST_REQUEST_COUNTS = ("cfg", "emit")


class Case(msgspec.Struct, forbid_unknown_fields=True):
    """`request` picks another than the role's usual one. A case that `is_invalid` has an error.

    For `verify`, `prints` is what the program is said to print, and one case is to be written.
    """

    name: str
    source: str
    is_hard: bool = False
    is_invalid: bool = False
    flags: str = ""
    request: int | None = None
    prints: str = ""


def cases_of(role: str) -> list[Case]:
    """Easy and hard ones are mixed, so that the first few make a fair sample."""
    document = tomllib.loads((_FOLDER / f"{role}.toml").read_text(encoding="utf-8"))
    return msgspec.convert(document["cases"], list[Case])


def request_for(role: str, case: Case, folder: Path) -> Any:
    """What the default plugins ask of the role. The case is saved in `folder`."""
    path = folder / "case.c"
    path.write_text(case.source + "\n", encoding="utf-8")
    if role == "verify":
        source = path.read_bytes().decode("latin-1")
        trial = TrialCase(str(path), source, [], case.prints.encode(), 0, None, [], [])
        selection = Selection()
        setup, defaults = setup_of(selection, Options()), defaults_of(selection)
        others = alternatives_of(selection, has_llvmlite())
        return VerifyRequest(Target(), Dialect(), [trial], setup, defaults, others, most_written=1)
    words = [str(path), *case.flags.split(), f"--emit={role}"]
    line, listener = (
        flags.parse([*words, f"--plugins={','.join(DEFAULTS.values())}"]),
        _Listener(role),
    )
    with contextlib.suppress(CompileError):
        build_observed(line.inputs, None, line.options(), [listener])
    usual = 0 if role in _FIRST_REQUEST_COUNTS else -1
    return listener.requests[usual if case.request is None else case.request]


class _Listener:
    def __init__(self, role: str) -> None:
        self._role = role
        self.requests: list[Any] = []

    def asked(self, role: Role, request: Any) -> None:
        if role.name == self._role:
            self.requests.append(snapshot(request))

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        """The shadow asks for the default's answer again."""
