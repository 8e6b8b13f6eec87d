"""The compiler's command line, parsed by hand: option libraries mangle flags like `-Iinc`."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from c89.contracts.base import Standard
from c89.core.driver.options import Options
from c89.core.driver.validation import OPERAND_SUFFIXES
from c89.core.errors import UsageError


class CommandLine:
    """What the flags said. `settings` are keyword arguments for Options."""

    def __init__(self) -> None:
        self.inputs: list[str] = []
        self.output: str | None = None
        self.shows_stats = False
        self.shows_traceback = False
        self.program_arguments: list[str] = []
        self.settings: dict[str, Any] = {}

    def options(self) -> Options:
        return Options(**self.settings)


Action = Callable[[CommandLine, str], None]


@dataclass(frozen=True)
class Flag:
    """A flag with a `value` takes it joined on, or as the next word.

    The value of a long flag, and of `-std`, is joined on with `=`.
    """

    name: str
    value: str
    help: str
    action: Action


_STANDARDS: dict[str, Standard] = {
    "c89": "c89",
    "c90": "c89",
    "iso9899:1990": "c89",
    "gnu89": "default",
    "gnu90": "default",
}
_PRODUCTS_BY_STAGE = ("preprocessed", "assembly", "object", "executable")


def _set(setting: str, constant: object = None) -> Action:
    def action(line: CommandLine, value: str) -> None:
        line.settings[setting] = value if constant is None else constant

    return action


def _append(setting: str) -> Action:
    return lambda line, value: line.settings.setdefault(setting, []).append(value)


def _show(attribute: str) -> Action:
    return lambda line, value: setattr(line, attribute, True)


def _stop_at(product: str) -> Action:
    def action(line: CommandLine, value: str) -> None:
        other = line.settings.get("product", product)
        line.settings["product"] = min(product, other, key=_PRODUCTS_BY_STAGE.index)

    return action


def _set_output(line: CommandLine, path: str) -> None:
    line.output = path


def _add_library(line: CommandLine, name: str) -> None:
    line.inputs.append(f"-l{name}")


def _set_macro(line: CommandLine, name: str, body: str | None) -> None:
    """The last -D or -U of a name wins, whatever parameters it is given."""
    macros = line.settings.setdefault("macros", {})
    macros.pop(name, None)
    macros[name] = body


def _define(line: CommandLine, definition: str) -> None:
    name, has_body, body = definition.partition("=")
    _set_macro(line, name, body if has_body else "1")


def _undefine(line: CommandLine, name: str) -> None:
    _set_macro(line, name, None)


def _set_standard(line: CommandLine, name: str) -> None:
    if name not in _STANDARDS:
        raise UsageError(f"unknown standard '{name}'; the choices are: {', '.join(_STANDARDS)}")
    line.settings["standard"] = _STANDARDS[name]


def _set_plugin_option(line: CommandLine, assignment: str) -> None:
    key, has_value, value = assignment.partition("=")
    if not has_value:
        raise UsageError(f"--plugin-opt takes NAME.KEY=VALUE, not '{assignment}'")
    line.settings.setdefault("plugin_options", {})[key] = value


FLAGS = (
    Flag("-c", "", "Compile to objects, and do not link.", _stop_at("object")),
    Flag("-S", "", "Compile to assembly.", _stop_at("assembly")),
    Flag("-E", "", "Only preprocess.", _stop_at("preprocessed")),
    Flag("-o", "FILE", "Write the output there; - is standard output.", _set_output),
    Flag("-O0", "", "Do not optimise. The default.", _set("level", 0)),
    Flag("-O1", "", "Optimise quickly.", _set("level", 1)),
    Flag("-O", "", "The same as -O1.", _set("level", 1)),
    Flag("-O2", "", "Optimise fully.", _set("level", 2)),
    Flag("-I", "DIR", "Search there for headers.", _append("include_directories")),
    Flag("-D", "NAME[=BODY]", "Define a macro.", _define),
    Flag("-U", "NAME", "Undefine a macro.", _undefine),
    Flag("-L", "DIR", "Search there for libraries.", _append("library_directories")),
    Flag("-l", "NAME", "Link with a library.", _add_library),
    Flag("-w", "", "Show no warnings.", _set("warnings", False)),
    Flag("-std", "NAME", "c89 or c90 for the standard, gnu89 for the default.", _set_standard),
    Flag("-ansi", "", "The same as -std=c89.", _set("standard", "c89")),
    Flag(
        "-pedantic-errors",
        "",
        "Refuse all that the standard forbids.",
        _set("pedantic_errors", True),
    ),
    Flag("-fwrapv", "", "Make signed overflow wrap round.", _set("signed_overflow_wraps", True)),
    Flag(
        "-fno-strict-aliasing",
        "",
        "Let any type access any object.",
        _set("strict_aliasing", False),
    ),
    Flag("-g", "", "Add line tables.", _set("debug", True)),
    Flag("-funsigned-char", "", "Make char unsigned.", _set("char_is_signed", False)),
    Flag("-fcommon", "", "Merge tentative definitions.", _set("common_symbols", True)),
    Flag("-fvisibility=hidden", "", "Export only on request.", _set("hides_symbols", True)),
    Flag("-fPIC", "", "Make objects fit for a shared library.", _set("shared_code", True)),
    Flag(
        "--plugins", "LIST", "Choose plugins: NAME, ROLE=NAME or ROLE=FILE.py.", _append("plugins")
    ),
    Flag("--plugin-opt", "NAME.KEY=VALUE", "Give a plugin an option.", _set_plugin_option),
    Flag(
        "--passes", "LIST", "Run these passes; 'default' stands for the level's.", _append("passes")
    ),
    Flag(
        "--fallback", "", "Hand a failed plugin's request to the default.", _set("fallback", True)
    ),
    Flag("--check", "", "Run every checker, on built-in plugins too.", _set("check", True)),
    Flag("--emit", "ROLE", "Print a role's answers, or 'ir' after the passes.", _set("emit")),
    Flag("--format", "FORM", "What --emit prints: text or json.", _set("format")),
    Flag(
        "--save-requests",
        "DIR",
        "Keep the requests, or those of --emit's role.",
        _set("save_requests"),
    ),
    Flag("--stats", "", "Print time and counters per role and pass.", _show("shows_stats")),
    Flag("--traceback", "", "Show the Python traceback of a failure.", _show("shows_traceback")),
)
_BY_NAME = {flag.name: flag for flag in FLAGS}


def usage_of(flag: Flag) -> str:
    if not flag.value:
        return flag.name
    return f"{flag.name}{' ' if len(flag.name) == 2 else '='}{flag.value}"


def parse(words: Sequence[str], *, for_running: bool = False) -> CommandLine:
    """With `for_running`, the program's own arguments start after `--` or at any other operand."""
    line = CommandLine()
    remaining = iter(words)
    for word in remaining:
        if for_running and word == "--":
            line.program_arguments = list(remaining)
        elif word.startswith("-"):
            flag, value = _read_flag(word, remaining)
            flag.action(line, value)
        elif for_running and line.inputs and not word.endswith(OPERAND_SUFFIXES):
            line.program_arguments = [word, *remaining]
        else:
            line.inputs.append(word)
    return line


def _read_flag(word: str, remaining: Iterator[str]) -> tuple[Flag, str]:
    flag = _BY_NAME.get(word)
    if flag is not None:
        value = next(remaining, None) if flag.value else ""
        if value is None or (flag.value and not value and len(word) == 2):
            raise UsageError(f"{word} needs a value: {usage_of(flag)}")
        return flag, value
    name, _, value = word.partition("=")
    if len(name) == 2 or name not in _BY_NAME:
        name, value = word[:2], word[2:]
    flag = _BY_NAME.get(name)
    if flag is None or not flag.value:
        if word == "-":
            raise UsageError("standard input cannot be compiled: name a .c file")
        if word.endswith(OPERAND_SUFFIXES) and os.path.isfile(word):
            raise UsageError(f"unknown flag '{word}'; for the file of that name, write ./{word}")
        raise UsageError(f"unknown flag '{word}'; c89 --help lists the flags")
    return flag, value
