"""Reads the command line, by hand: option libraries mangle flags like `-Iinc`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from c89.core.driver.flags import foreign
from c89.core.driver.flags.command_line import CommandLine
from c89.core.driver.flags.table import TOPICS, Flag
from c89.core.driver.operands import FOR_LINKER, OPERAND_SUFFIXES, STANDARD_STREAM, is_flag
from c89.core.driver.response_files import Words
from c89.core.errors import UsageError
from c89.core.host.messages import is_display_flag


def name_of(flag: Flag) -> str:
    """Its usage without the value."""
    name = flag.usage.partition(" ")[0].partition("[")[0]
    for separator in "=,":
        name = "".join(name.partition(separator)[:2])
    return name


_BY_NAME = {name_of(flag): flag for flags in TOPICS.values() for flag in flags}
# What may come before a joined value. The longest is tried first, so that -Wl, is not a -W.
_BY_PREFIX = {
    f"{name}=" if name.startswith("--") else name: _BY_NAME[name]
    for name in sorted(_BY_NAME, key=len, reverse=True)
    if name != _BY_NAME[name].usage
}


def parse(
    words: Iterable[str], *, for_running: bool = False, command_options: Iterable[str] = ()
) -> CommandLine:
    """With `for_running`, the program's own arguments start after `--` or at any other operand."""
    line = CommandLine()
    line.command_options += command_options
    remaining = Words(words)
    while (word := remaining.take()) is not None:
        if for_running and word == "--":
            line.program_arguments = remaining.rest()
        elif word.startswith("-") and word != STANDARD_STREAM:
            _obey(line, word, remaining)
        elif for_running and not all(map(is_flag, line.inputs)) and not _is_operand(word):
            line.program_arguments = [word, *remaining.rest()]
        else:
            line.inputs.append(word)
    _obey_preprocessor_words(line)
    return line


def _is_operand(word: str) -> bool:
    return word.endswith(OPERAND_SUFFIXES) or re.search(r"\.so(\.[0-9]+)+$", word) is not None


def _obey(line: CommandLine, word: str, remaining: Words) -> None:
    if word.startswith("--print-"):
        word = word[1:]
    flag = _BY_NAME.get(word)
    if flag is not None:
        flag.action(line, _value_after(word, remaining, flag.usage) if " " in flag.usage else "")
    elif word in foreign.LINKER_FLAGS:
        values = [_value_after(word, remaining) for _ in range(foreign.LINKER_FLAGS[word])]
        line.inputs += [FOR_LINKER + each for each in (word, *values)]
    elif word == "--param":
        _value_after(word, remaining)
    elif word.startswith(("-D", "-l", "-L", "-W")) or not _is_let_by(word):
        _obey_joined(line, word)


def _is_let_by(word: str) -> bool:
    """Whether the flag is harmless. One that is known to be harmful is refused here."""
    if foreign.is_harmless(word):
        return True
    objection = foreign.objection_to(word)
    if objection is not None:
        raise UsageError(f"'{word}' is not supported: {objection}")
    return False


def _obey_joined(line: CommandLine, word: str) -> None:
    prefix = next(filter(word.startswith, _BY_PREFIX), None)
    if prefix is not None:
        _BY_PREFIX[prefix].action(line, word.removeprefix(prefix))
    elif is_display_flag(word):
        line.display_flags.append(word)
    elif _is_operand(word) and os.path.isfile(word):
        raise UsageError(f"unknown flag '{word}'; for the file of that name, write ./{word}")
    else:
        likely = _likely_flag(word, line) if len(word) > len("-MMD") else None
        hint = "c89 --help lists the flags" if likely is None else f"did you mean '{likely}'?"
        raise UsageError(f"unknown flag '{word}'; {hint}")


def _likely_flag(word: str, line: CommandLine) -> str | None:
    from c89.core.kit.spelling import closest

    # With their dashes, any two short flags would look alike.
    known = {name.lstrip("-"): name for name in (*_BY_NAME, *line.command_options)}
    bare = word.lstrip("-")
    return known.get(bare) or known.get(closest(bare, known) or "")


def _value_after(word: str, remaining: Words, usage: str = "") -> str:
    value = remaining.take()
    if value is None or (not value and not word.startswith("--")):
        raise UsageError(f"{word} needs a value" + (f": {usage}" if usage else ""))
    return value


def _obey_preprocessor_words(line: CommandLine) -> None:
    """They count as coming last, and among them -MD and -MMD take the file's name."""
    remaining = Words(line.preprocessor_words)
    while (word := remaining.take()) is not None:
        if not word.startswith("-"):
            raise UsageError(f"-Wp, takes flags, not '{word}'")
        _obey(line, word, remaining)
        if word in ("-MD", "-MMD"):
            line.settings["dependency_file"] = _value_after(f"-Wp,{word}", remaining)
