"""The metadata from which LLVM makes line tables, and entries for functions and inlined calls."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.base import ByteText
from c89.contracts.ir import Function, Module, unpack_location
from c89.plugins.llvm.spelling import quote

_SPLIT_PATH: Final = re.compile(r'^(\t\.file\t\d+ "(?:[^"\\]|\\.)*)" "', re.MULTILINE)


def join_paths(assembly: str) -> str:
    """LLVM gives a file's directory apart from its name, which `as` takes only in DWARF 5."""
    return _SPLIT_PATH.sub(r"\1/", assembly)


@final
class Metadata:
    """A module's numbered nodes. Equal text makes one node, unless it is `distinct`."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._names: dict[str, str] = {}

    def node(self, text: str) -> str:
        name = self._names.get(text)
        if name is None:
            name = self._names[text] = self._add(text)
        return name

    def distinct(self, text: str) -> str:
        return self._add("distinct " + text)

    def _add(self, text: str) -> str:
        name = f"!{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name


@final
class CompileUnit:
    def __init__(self, metadata: Metadata, module: Module, directory: ByteText) -> None:
        self.metadata = metadata
        self.files = [metadata.node(_file(path, "")) for path in module.files]
        source = metadata.node(_file(module.files[0], directory))
        self.name = metadata.distinct(
            f'!DICompileUnit(language: DW_LANG_C89, file: {source}, producer: "c89", '
            "emissionKind: FullDebug, nameTableKind: None)"
        )
        self._external = {each.name for each in module.functions if each.linkage == "external"}
        self._subprograms: dict[str, str] = {}

    def subprogram(self, symbol: str, location: int) -> str:
        if symbol not in self._subprograms:
            file, line, _ = unpack_location(location)
            name = quote(symbol.partition(".")[0] or symbol)
            flags = "DISPFlagDefinition" + (
                "" if symbol in self._external else " | DISPFlagLocalToUnit"
            )
            self._subprograms[symbol] = self.metadata.distinct(
                f"!DISubprogram(name: {name}, file: {self.files[file]}, line: {line}, "
                f"scopeLine: {line}, type: !DISubroutineType(types: !{{}}), spFlags: {flags}, "
                f"unit: {self.name})"
            )
        return self._subprograms[symbol]


@final
class Scopes:
    """The locations of one function."""

    def __init__(self, unit: CompileUnit, function: Function) -> None:
        self._unit = unit
        self._function = function
        self.subprogram = unit.subprogram(function.name, function.location)
        self._call_sites: list[str] = []
        for call in function.inlined_calls:
            self._call_sites.append(unit.metadata.distinct(self._text(call.call_location)))

    def location(self, location: int) -> str:
        return self._unit.metadata.node(self._text(location))

    def _text(self, location: int) -> str:
        unit = self._unit
        file, line, column = unpack_location(location)
        scope, definition, inlined = self.subprogram, self._function.location, ""
        if file < 0:
            call = self._function.inlined_calls[~file]
            scope, definition = unit.subprogram(call.name, call.location), call.location
            inlined = f", inlinedAt: {self._call_sites[~file]}"
            file = call.file
        if file != unpack_location(definition)[0]:
            scope = unit.metadata.node(
                f"!DILexicalBlockFile(scope: {scope}, file: {unit.files[file]}, discriminator: 0)"
            )
        return f"!DILocation(line: {line}, column: {column}, scope: {scope}{inlined})"


def _file(path: ByteText, directory: ByteText) -> str:
    return f"!DIFile(filename: {quote(path or '<unknown>')}, directory: {quote(directory)})"
