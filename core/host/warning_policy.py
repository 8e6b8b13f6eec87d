"""Which findings are shown, and which of them are errors, as gcc's -W flags decide it.

Of two flags for one name the last wins. A code's own flag beats its group's, wherever they stand.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from c89.contracts.base import Dialect
from c89.contracts.diagnostics import Kind

DEFAULT_MAX_ERRORS = 100

# Advice that is listed nowhere belongs to -Wall.
GROUPS = {
    "all": "format implicit parentheses pointer-sign unused",
    "extra": "unused-but-set-parameter unused-parameter",
    "format": "format-contains-nul format-extra-args format-zero-length",
    "implicit": "implicit-function-declaration implicit-int",
    "parentheses": "dangling-else",
    "pointer-arith": """
        sizeof-non-object unsized-addition unsized-subscript unsized-subtraction unsized-update
        """,
    "unused": "unused-but-set-variable unused-function unused-label unused-value unused-variable",
    "unused-variable": "unused-const-variable",
    "varargs": "va-start-parameter",
}
_GROUP_OF = {code: group for group, codes in GROUPS.items() for code in codes.split()}
_NEEDS_UNUSED_TOO = ("unused-parameter", "unused-but-set-parameter")
_OLD_SPELLINGS = {
    "-W": "-Wextra",
    "-pedantic": "-Wpedantic",
    "-Werror-implicit-function-declaration": "-Werror=implicit-function-declaration",
}
_MAX_ERRORS = "-fmax-errors="

Verdict = tuple[Literal["error", "warning"], str]
"""A finding's severity, and the label that follows its text."""


def is_warning_flag(word: str) -> bool:
    if word.startswith(_MAX_ERRORS):
        return word.removeprefix(_MAX_ERRORS).isdecimal()
    is_for_a_tool = word.startswith(("-Wl,", "-Wa,", "-Wp,"))
    return word in ("-w", "-pedantic") or (word.startswith("-W") and not is_for_a_tool)


class WarningPolicy:
    """`flags` are words that `is_warning_flag` accepts. A name that is unknown does no harm."""

    def __init__(self, flags: Sequence[str] = ()) -> None:
        self.is_silent = False
        self._max_errors = DEFAULT_MAX_ERRORS
        self._enabled: dict[str, bool] = {}
        self._is_error: dict[str, bool] = {}
        for flag in flags:
            self._read(_OLD_SPELLINGS.get(flag, flag))

    @property
    def wants_advice(self) -> bool:
        """Whether any advice might be shown."""
        named = [name for name, is_on in self._enabled.items() if is_on]
        return not self.is_silent and not {"error", "fatal-errors", "pedantic"}.issuperset(named)

    @property
    def error_limit(self) -> tuple[int, str]:
        """How many errors of a unit are shown, or 0 for all, and the flag that says so."""
        if self._enabled.get("fatal-errors"):
            return 1, "-Wfatal-errors"
        return self._max_errors, f"{_MAX_ERRORS}{self._max_errors}"

    def judge(self, kind: Kind, code: str, dialect: Dialect) -> Verdict | None:
        """What a finding outside system headers earns, if it is shown at all."""
        if kind == "error":
            return "error", code
        names = _names(kind, code, dialect)
        is_refused = dialect.is_strict() if kind == "extension" else dialect.pedantic
        is_refused = is_refused and kind in ("extension", "constraint")
        if not self._is_shown(names, is_refused or kind in ("constraint", "warning")):
            return None
        is_error = _first_setting(self._is_error, names)
        if is_refused and is_error is not False:
            return "error", f"-W{code}"
        if self.is_silent:
            return None
        if self._enabled.get("error") if is_error is None else is_error:
            return "error", f"-Werror={code}"
        return "warning", f"-W{code}"

    def _is_shown(self, names: list[str], by_default: bool) -> bool:
        # These only add warnings: their -Wno- forms take back no more than that.
        broad = [name for name in names[1:] if name in ("all", "extra", "pedantic")]
        setting = _first_setting(self._enabled, [name for name in names if name not in broad])
        if setting is not None:
            return setting
        if names[0] in _NEEDS_UNUSED_TOO and not _first_setting(self._enabled, ["unused", "all"]):
            return by_default
        return by_default or any(self._enabled.get(name) for name in broad)

    def _read(self, flag: str) -> None:
        if flag == "-w":
            self.is_silent = True
        elif flag.startswith(_MAX_ERRORS):
            self._max_errors = int(flag.removeprefix(_MAX_ERRORS))
        elif flag.startswith("-Werror="):
            self._switch(flag.removeprefix("-Werror="), True)
            self._is_error[flag.split("=")[1]] = True
        elif flag.startswith("-Wno-error="):
            self._is_error[flag.split("=")[1]] = False
        else:
            self._switch(flag.removeprefix("-W").removeprefix("no-"), not flag.startswith("-Wno-"))

    def _switch(self, setting: str, is_on: bool) -> None:
        """Obey `NAME` or `NAME=LEVEL`."""
        name, _, level = setting.partition("=")
        self._enabled[name] = is_on and level != "0"


def _names(kind: Kind, code: str, dialect: Dialect) -> list[str]:
    """The code and the groups that hold it, from the narrowest to the broadest."""
    names = [code]
    while names[-1] in _GROUP_OF:
        names.append(_GROUP_OF[names[-1]])
    if kind == "advice" and len(names) == 1:
        names.append("all")
    if kind == "extension" and dialect.standard == "c89":
        names.append("pedantic")
    return names


def _first_setting(settings: dict[str, bool], names: list[str]) -> bool | None:
    return next((settings[name] for name in names if name in settings), None)
