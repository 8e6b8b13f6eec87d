"""A build's inputs: files, and the flags whose place among the files matters."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Literal

from c89.core.errors import UsageError
from c89.core.records import record

STANDARD_STREAM = "-"
FOR_LINKER = "--for-linker="

Kind = Literal[
    "c",
    "c-header",
    "cpp-output",
    "assembler",
    "assembler-with-cpp",
    "ir",
    "file",
    "library",
    "option",
]
"""A language, by its name for `-x`; or else a file, a library or a word for the linker."""

_LANGUAGE_OF_SUFFIX: dict[str, Kind] = {
    ".c": "c",
    ".h": "c-header",
    ".i": "cpp-output",
    ".s": "assembler",
    ".S": "assembler-with-cpp",
    ".sx": "assembler-with-cpp",
    ".ir": "ir",
}
_LANGUAGES: dict[str, Kind | None] = {kind: kind for kind in _LANGUAGE_OF_SUFFIX.values()}
_LANGUAGES["none"] = None
_FOREIGN_SUFFIXES = {
    "C++": ".cc .cp .cpp .cxx .c++ .C .CPP .ii .hh .hpp .hxx .H",
    "Objective-C": ".m .mi .mm .M",
    "Fortran": ".f .F .for .f90 .F90 .f95 .f03 .f08",
}
# ld would take these for scripts, and complain of their syntax.
_ADVICE_FOR_SUFFIX = {
    ".json": "a saved request is run with: c89 replay {}",
    ".py": "a plugin is chosen with --plugins=ROLE={}",
    ".toml": "a config file is read with --config {}",
}

# The value of these is a symbol, a keyword or a name to record, and often that of the output too.
_LINKER_OPTIONS_WITH_NAMES = """
    soname h auxiliary f filter F audit depaudit P exclude-libs entry e undefined u require-defined
    wrap init fini trace-symbol y export-dynamic-symbol z m
"""

OPERAND_SUFFIXES = (".c", ".i", ".s", ".S", ".ir", ".o", ".a", ".so")


@record(frozen=True)
class Operand:
    kind: Kind
    name: str

    @property
    def is_for_linker(self) -> bool:
        return self.kind in ("file", "library", "option")

    @property
    def is_path(self) -> bool:
        return self.kind not in ("library", "option") and self.name != STANDARD_STREAM

    @property
    def stem(self) -> str:
        """What the names of its outputs start with."""
        return os.path.splitext(os.path.basename(self.name))[0]


def is_source(word: str) -> bool:
    return word.endswith(".c") and not is_flag(word)


def is_flag(word: str) -> bool:
    """Whether one of a build's inputs is no file."""
    return word.startswith(("-l", "-Wl,", FOR_LINKER, "-x"))


def read_operands(words: Iterable[str], only_preprocesses: bool) -> list[Operand]:
    operands: list[Operand] = []
    language: Kind | None = None
    for word in words:
        if word.startswith("-x"):
            language = _language_named(word.removeprefix("-x"))
        elif word.startswith("-l"):
            operands.append(Operand("library", word.removeprefix("-l")))
        elif word.startswith("-Wl,"):
            operands += [Operand("option", part) for part in word.split(",")[1:] if part]
        elif word.startswith(FOR_LINKER):
            operands.append(Operand("option", word.removeprefix(FOR_LINKER)))
        elif word != STANDARD_STREAM or language is not None:
            operands.append(Operand(language or _kind_of_file(word), word))
        elif only_preprocesses:
            operands.append(Operand("c", word))
        else:
            raise UsageError("-E or -x required when input is from standard input")
    return operands


def paths_among(operands: Iterable[Operand]) -> list[str]:
    """The files, and the words for ld that may be files, as in `--version-script=FILE`."""
    paths = []
    is_name = False
    for operand in operands:
        if operand.kind != "option":
            paths += [operand.name] * operand.is_path
            continue
        option, is_joined, value = operand.name.partition("=")
        takes_name = option.startswith("-") and (
            option.lstrip("-") in _LINKER_OPTIONS_WITH_NAMES.split()
        )
        if not is_name and not takes_name:
            paths.append(value if is_joined else option)
        is_name = takes_name and not is_joined
    return paths


def _language_named(name: str) -> Kind | None:
    if name not in _LANGUAGES:
        raise UsageError(f"unknown language '{name}'; the choices are: {', '.join(_LANGUAGES)}")
    return _LANGUAGES[name]


def _kind_of_file(path: str) -> Kind:
    suffix = "." + path.rpartition(".")[2] if "." in path else ""
    for language, suffixes in _FOREIGN_SUFFIXES.items():
        if suffix in suffixes.split():
            raise UsageError(f"{path}: {language} is not supported; -x c would take the file for C")
    if suffix in _ADVICE_FOR_SUFFIX:
        advice = _ADVICE_FOR_SUFFIX[suffix].format(path)
        raise UsageError(f"{path}: this is not a file to compile or link; {advice}")
    return _LANGUAGE_OF_SUFFIX.get(suffix, "file")
