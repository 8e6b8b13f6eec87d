"""Messages as gcc 12 prints them, which editors and build tools know how to read."""

from __future__ import annotations

import re
from collections.abc import Sequence

from c89.core.diagnostics.characters import visible, visible_path, width
from c89.core.diagnostics.setting import TOP_LEVEL, Setting
from c89.core.host.messages import Message

_BOLD = "01"
_COLOURS = {"error": "01;31", "warning": "01;35", "note": "01;36"}
_GUTTER_WIDTH = 5
_INCLUDES_AT_EACH_END = 6
_QUOTED = re.compile(r"(?<![\w'])'([^']+)'(?![\w'])")


class TextForm:
    """The includes and the function are named only where they change."""

    def __init__(self, is_coloured: bool, shows_source: bool) -> None:
        self._is_coloured = is_coloured
        self._shows_source = shows_source
        self._includers: tuple[tuple[str, int], ...] = ()
        self._file = ""
        self._function = TOP_LEVEL

    def lines(self, messages: Sequence[Message]) -> list[str]:
        lines: list[str] = []
        for message in messages:
            lines += self._message(message, None)
            for note in message.notes:
                lines += self._message(note, message)
        return lines

    def _message(self, message: Message, parent: Message | None) -> list[str]:
        setting = message.setting
        if setting is None:
            return self._headline(message)
        lines = self._includes(setting) + self._scope(message, setting) + self._headline(message)
        if self._shows_source and (parent is None or parent.where != message.where):
            lines += self._excerpt(message, setting)
        return lines

    def _includes(self, setting: Setting) -> list[str]:
        if setting.includers == self._includers:
            return []
        self._includers = setting.includers
        chain = [
            self._paint(visible_path(f"{file}:{line}" if line else file), _BOLD)
            for file, line in setting.includers
        ]
        omitted = len(chain) - 2 * _INCLUDES_AT_EACH_END
        if omitted > 1:
            chain[_INCLUDES_AT_EACH_END:-_INCLUDES_AT_EACH_END] = [f"{omitted} more files"]
        joined = ",\n                 from ".join(chain)
        return f"In file included from {joined}:".split("\n") if chain else []

    def _scope(self, message: Message, setting: Setting) -> list[str]:
        function = setting.function
        if function is None:
            return []
        previous = self._function if message.file == self._file else TOP_LEVEL
        self._file, self._function = message.file, function
        if function == previous:
            return []
        scope = "At top level" if function == TOP_LEVEL else f"In function '{function}'"
        file = self._paint(f"{visible_path(message.file)}:", _BOLD)
        return [f"{file} {self._prose(scope)}:"]

    def _headline(self, message: Message) -> list[str]:
        colour = _COLOURS[message.severity]
        where = self._paint(f"{visible_path(message.where)}:", _BOLD)
        severity = self._paint(f"{message.severity}: ", colour)
        # What a tool says may run to several lines.
        text = "\n".join(map(self._prose, message.text.split("\n")))
        label = f" [{self._paint(visible(message.label), colour)}]" if message.label else ""
        return f"{where} {severity}{text}{label}".split("\n")

    def _excerpt(self, message: Message, setting: Setting) -> list[str]:
        if setting.source is None:
            return []
        colour = _COLOURS[message.severity]
        before, token, after = setting.source.excerpt(setting.index)
        indent = " " * sum(map(width, before))
        underline = "^".ljust(sum(map(width, token)), "~")
        number = f" {message.line}".rjust(_GUTTER_WIDTH)
        return [
            f"{number} | {before}{self._paint(token, colour)}{after}".rstrip(" "),
            f"{' ' * len(number)} | {indent}{self._paint(underline, colour)}",
        ]

    def _prose(self, text: str) -> str:
        return _QUOTED.sub(lambda quoted: f"'{self._paint(quoted[1], _BOLD)}'", visible(text))

    def _paint(self, text: str, colour: str) -> str:
        # The second sequence of each pair keeps a wrapped line's background clean.
        return f"\33[{colour}m\33[K{text}\33[m\33[K" if self._is_coloured and text else text
