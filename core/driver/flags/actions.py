"""What flags do to a CommandLine. An action takes the line and the flag's value."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TypeVar, get_args

from c89.contracts.base import Standard
from c89.contracts.link import Linkage
from c89.contracts.roles import ROLES
from c89.core.driver.flags.command_line import CommandLine
from c89.core.driver.options import Dependencies, Product
from c89.core.errors import UsageError
from c89.core.host import agent_options
from c89.core.host.pass_table import PASSES_AT_LEVEL

Action = Callable[[CommandLine, str], None]
ChoiceT = TypeVar("ChoiceT")

_STANDARDS: dict[Standard, str] = {
    "c89": "c89 c90 iso9899:1990 iso9899:199409",
    "default": """
        gnu89 gnu90 c99 c9x gnu99 gnu9x iso9899:1999 iso9899:199x c11 c1x gnu11 gnu1x iso9899:2011
        c17 c18 gnu17 gnu18 iso9899:2017 iso9899:2018 c2x c23 gnu2x gnu23 iso9899:2024
        """,
}
_NAMED_LEVELS = {"": 1, "g": 1, "s": 2, "z": 2, "fast": 2}
_HIDES_SYMBOLS = {"default": False, "hidden": True, "internal": True}
_LINKERS = {"bfd": "ld.bfd", "gold": "ld.gold", "lld": "ld.lld", "mold": "ld.mold"}
_STATIC = ("static", "static-pie")


def sets(**settings: object) -> Action:
    return lambda line, value: line.settings.update(settings)


def stores(setting: str) -> Action:
    return lambda line, value: line.settings.update({setting: value})


def appends(setting: str, prefix: str = "") -> Action:
    return lambda line, value: line.extend(setting, prefix + value)


def shows(attribute: str) -> Action:
    return lambda line, value: setattr(line, attribute, True)


def asks(query: str) -> Action:
    return lambda line, value: setattr(line, "query", (query, value))


def adds_input(prefix: str) -> Action:
    """For a flag whose place among the files matters."""
    return lambda line, value: line.inputs.append(prefix + value)


def tells_linker(flag: str) -> Action:
    return lambda line, value: line.extend("linker_arguments", flag, value)


def stops_at(product: Product) -> Action:
    def action(line: CommandLine, value: str) -> None:
        other = line.settings.get("product", product)
        line.settings["product"] = min(product, other, key=get_args(Product).index)

    return action


def lists_only(dependencies: Dependencies) -> Action:
    return sets(product="dependencies", dependencies=dependencies, warnings=False)


def links_as(linkage: Linkage) -> Action:
    """As in gcc, -r outranks -static, which outranks -pie and -no-pie. Otherwise the last wins."""

    def action(line: CommandLine, value: str) -> None:
        earlier = line.settings.get("linkage")
        if "shared" in (earlier, linkage) and (earlier in _STATIC or linkage in _STATIC):
            raise UsageError("-shared and -static cannot be used together")
        if earlier != "relocatable" and not (earlier in _STATIC and linkage in ("pie", "no-pie")):
            line.settings["linkage"] = linkage

    return action


def maps_prefix(*settings: str) -> Action:
    def action(line: CommandLine, value: str) -> None:
        old, has_new, new = value.rpartition("=")
        if not has_new:
            raise UsageError(f"a prefix map takes OLD=NEW, not '{value}'")
        for setting in settings:
            line.extend(setting, (old, new))

    return action


def set_output(line: CommandLine, path: str) -> None:
    line.output = path


def set_jobs(line: CommandLine, count: str) -> None:
    line.settings["jobs"] = _positive("-j", count)


def set_registers(line: CommandLine, count: str) -> None:
    line.settings["registers"] = _positive("--registers", count)


def set_level(line: CommandLine, level: str) -> None:
    if level in _NAMED_LEVELS:
        line.settings["level"] = _NAMED_LEVELS[level]
    elif _is_count(level):
        line.settings["level"] = min(int(level), max(PASSES_AT_LEVEL))
    else:
        raise UsageError(f"-O takes a number, or g, s, z or fast, not '{level}'")


def set_debug(line: CommandLine, kind: str) -> None:
    if not re.fullmatch("(gdb)?[0-3]?|dwarf(-[2-5])?", kind):
        raise UsageError(f"unknown flag '-g{kind}'; -g gives DWARF line tables")
    line.settings["debug"] = not kind.endswith("0")


def set_standard(line: CommandLine, name: str) -> None:
    standards = {each: standard for standard in _STANDARDS for each in _STANDARDS[standard].split()}
    line.settings["standard"] = _choose("standard", name, standards)


def set_visibility(line: CommandLine, name: str) -> None:
    line.settings["hides_symbols"] = _choose("visibility", name, _HIDES_SYMBOLS)


def set_linker(line: CommandLine, name: str) -> None:
    line.settings["linker"] = _choose("linker", name, _LINKERS)


def set_diagnostics_format(line: CommandLine, name: str) -> None:
    _choose("format", name, dict.fromkeys(("text", "json")))
    line.display_flags.append(f"-fdiagnostics-format={name}")


def set_colour(line: CommandLine, when: str) -> None:
    _choose("colour setting", when, dict.fromkeys(("auto", "always", "never")))
    line.display_flags.append(f"-fdiagnostics-color={when}")


def set_max_errors(line: CommandLine, count: str) -> None:
    if not _is_count(count):
        raise UsageError(f"-fmax-errors= takes a number, not '{count}'")
    line.extend("warning_flags", f"-fmax-errors={count}")


def define(line: CommandLine, definition: str) -> None:
    name, has_body, body = definition.partition("=")
    _set_macro(line, name, body if has_body else "1")


def undefine(line: CommandLine, name: str) -> None:
    _set_macro(line, name, None)


def tell_assembler(line: CommandLine, words: str) -> None:
    line.extend("assembler_arguments", *filter(None, words.split(",")))


def tell_preprocessor(line: CommandLine, words: str) -> None:
    line.preprocessor_words += filter(None, words.split(","))


def tell_preprocessor_one(line: CommandLine, word: str) -> None:
    line.preprocessor_words.append(word)


def set_plugin_option(line: CommandLine, assignment: str) -> None:
    key, has_value, value = assignment.partition("=")
    if not has_value:
        raise UsageError(f"--plugin-opt takes NAME.KEY=VALUE, not '{assignment}'")
    line.settings.setdefault("plugin_options", {})[key] = value


def tells_agents(option: str, setting: str = "") -> Action:
    """For a flag that sets an option of every agent, or as `ROLE=VALUE` of one."""

    def action(line: CommandLine, value: str) -> None:
        if not (value or setting):
            # As when the shell has expanded --budget=$5.
            raise UsageError(f"the agents' {option} is given, but is empty")
        role, has_role, rest = value.partition("=")
        is_for_one = has_role and role in ROLES and option not in agent_options.SHARED
        name = agent_options.agent_name(role) if is_for_one else agent_options.EVERY_AGENT
        options = line.settings.setdefault("plugin_options", {})
        options[f"{name}.{option}"] = setting or (rest if is_for_one else value)

    return action


def set_plugin_timeout(line: CommandLine, seconds: str) -> None:
    if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", seconds) or float(seconds) == 0:
        raise UsageError(f"--plugin-timeout takes a number of seconds, above 0, not '{seconds}'")
    line.settings["plugin_timeout"] = float(seconds)


def _is_count(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def _positive(flag: str, count: str) -> int:
    if not (_is_count(count) and int(count) > 0):
        raise UsageError(f"{flag} takes a number, 1 or more, not '{count}'")
    return int(count)


def _set_macro(line: CommandLine, name: str, body: str | None) -> None:
    """The last -D or -U of a name wins, whatever parameters it is given."""
    macros = line.settings.setdefault("macros", {})
    macros.pop(name, None)
    macros[name] = body


def _choose(what: str, name: str, choices: Mapping[str, ChoiceT]) -> ChoiceT:
    if name not in choices:
        raise UsageError(f"unknown {what} '{name}'; the choices are: {', '.join(choices)}")
    return choices[name]
