"""Reads the TOML file that `--config` names, and refuses whatever it does not understand."""

from __future__ import annotations

import json
import os
import tomllib
from typing import Any, NoReturn

from c89.core.driver.options import Options
from c89.core.errors import UsageError
from c89.core.host.discovery import CONFINED_PREFIX, PROGRAM_PREFIX
from c89.core.host.files import read_file
from c89.core.kit.spelling import closest

FORMAT_VERSION = 1

_EXAMPLES = {
    "format": f"format = {FORMAT_VERSION}",
    "plugins": 'plugins = ["regalloc=./mine.py"]',
    "passes": 'passes = ["default", "./mine.py"]',
    "plugin_options": 'plugin_options.NAME.KEY = "VALUE"',
    "plugin_timeout": "plugin_timeout = 30",
    "fallback": "fallback = true",
    "check": "check = true",
}


def read_config(path: str) -> Options:
    """Each entry of `plugins` and `passes` is one selector, whose paths work from here."""
    return _Reader(path).options()


class _Reader:
    def __init__(self, path: str) -> None:
        self._path = path
        self._folder = os.path.dirname(os.path.realpath(path) if os.path.islink(path) else path)
        saved = read_file(path)
        try:
            self._table = tomllib.loads(saved.decode(json.detect_encoding(saved)))
        except (ValueError, RecursionError) as error:
            self._refuse(f"it is not TOML: {error}")

    def options(self) -> Options:
        self._require_version()
        for key in self._table:
            if key not in _EXAMPLES:
                likely = closest(key, _EXAMPLES)
                known = f"the keys are: {', '.join(_EXAMPLES)}"
                hint = f"did you mean '{likely}'?" if likely else known
                self._refuse(f"unknown key '{key}'; {hint}")
        return Options(
            plugins=[self._player(item) for item in self._selectors("plugins")],
            passes=self._passes(),
            plugin_options=self._plugin_options(),
            plugin_timeout=self._timeout(),
            fallback=self._switch("fallback"),
            check=self._switch("check"),
        )

    def _require_version(self) -> None:
        version = self._table.get("format")
        if version is None:
            self._refuse(f"it states no version; start it with the line: {_EXAMPLES['format']}")
        if type(version) is not int:
            self._mistyped("format", "a whole number")
        if version != FORMAT_VERSION:
            self._refuse(f"format {version} is not known: this c89 reads {FORMAT_VERSION}")

    def _selectors(self, key: str) -> list[str]:
        given = self._table.get(key, [])
        if not isinstance(given, list) or not all(isinstance(item, str) for item in given):
            self._mistyped(key, "a list of strings")
        selectors = [item.strip() for item in given]
        for item in selectors:
            if not item or not item.isprintable() or ("," in item and PROGRAM_PREFIX not in item):
                self._refuse(f"each entry of '{key}' must name one plugin, and {item!r} does not")
        return selectors

    def _passes(self) -> list[str] | None:
        passes = [self._anchored(item) for item in self._selectors("passes")]
        return passes if "passes" in self._table else None

    def _player(self, item: str) -> str:
        role, has_role, selector = item.partition("=")
        return f"{role.strip()}={self._anchored(selector.strip())}" if has_role else item

    def _anchored(self, selector: str) -> str:
        """A program's argument is taken for a path if something of that name is there."""
        if selector.startswith(CONFINED_PREFIX):
            return CONFINED_PREFIX + self._beside(selector.removeprefix(CONFINED_PREFIX))
        if not selector.startswith(PROGRAM_PREFIX):
            return self._beside(selector) if selector.endswith(".py") else selector
        from c89.core.external.selectors import command_of, selector_of

        try:
            words = command_of(selector)
        except UsageError as error:
            self._refuse(str(error))
        program = [self._beside(word) if "/" in word else word for word in words[:1]]
        arguments = [
            self._beside(word) if word and os.path.isfile(self._beside(word)) else word
            for word in words[1:]
        ]
        return selector_of(program + arguments)

    def _beside(self, path: str) -> str:
        return os.path.join(self._folder or ".", path.removeprefix("./"))

    def _plugin_options(self) -> dict[str, str]:
        plugins = self._table.get("plugin_options", {})
        if not isinstance(plugins, dict):
            self._mistyped("plugin_options", "a table for each plugin")
        options = {}
        for name, table in plugins.items():
            if not isinstance(table, dict):
                # TOML puts whatever follows a table's heading into the table.
                if name in _EXAMPLES:
                    self._refuse(f"'{name}' must come before the heading [plugin_options]")
                self._mistyped("plugin_options", "a table for each plugin")
            for key, value in table.items():
                if not isinstance(value, str | int | float):
                    self._refuse(f"the option {name}.{key} takes a string, a number or a boolean")
                options[f"{name}.{key}"] = value if isinstance(value, str) else json.dumps(value)
        return options

    def _timeout(self) -> float | None:
        seconds: Any = self._table.get("plugin_timeout")
        if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds < 1e9):
            self._mistyped("plugin_timeout", "a number of seconds, above 0")
        return None if seconds is None else seconds

    def _switch(self, key: str) -> bool:
        value = self._table.get(key, False)
        if not isinstance(value, bool):
            self._mistyped(key, "true or false")
        return value

    def _mistyped(self, key: str, wanted: str) -> NoReturn:
        self._refuse(f"'{key}' takes {wanted}, as in: {_EXAMPLES[key]}")

    def _refuse(self, why: str) -> NoReturn:
        raise UsageError(f"{self._path}: {why}") from None
