"""Source file → IR: roles 1 to 10, in order."""

from __future__ import annotations

from c89.contracts.ast import TranslationUnit
from c89.contracts.base import ByteText
from c89.contracts.ir import Module
from c89.contracts.irgen import IrgenRequest
from c89.contracts.lex import LexRequest
from c89.contracts.normalize import NormalizeRequest
from c89.contracts.parse import ParseRequest
from c89.contracts.preprocess import (
    IncludeDirectory,
    MacroOption,
    PreprocessAnswer,
    PreprocessRequest,
)
from c89.contracts.symbols import SymbolsRequest
from c89.core.errors import CompileError, ToolError
from c89.core.host.byte_text import to_native
from c89.core.host.session import Session

_STAGE_THAT_ASKS = {
    "gate": "preprocess",
    "typecheck": "symbols",
    "declarator": "symbols",
    "consteval": "symbols",
}


class FrontEnd:
    """Each step gives None once the role `last_role` has given all its answers."""

    def __init__(
        self,
        session: Session,
        macros: list[MacroOption],
        include_directories: list[IncludeDirectory],
        last_role: str,
    ) -> None:
        self._session = session
        self._macros = macros
        self._include_directories = include_directories
        self._last_stage = _STAGE_THAT_ASKS.get(last_role, last_role)

    def translate(self, path: ByteText) -> Module | None:
        module = self._lower(path)
        self._require_no_errors()
        return module

    def _lower(self, path: ByteText) -> Module | None:
        session = self._session
        target, dialect = session.target, session.dialect
        expanded = self._preprocess(path)
        syntax = None if self._stops_after("preprocess") else self._parse(expanded.text)
        if syntax is None:
            return None
        unit = session.call(SymbolsRequest(target, dialect, syntax)).unit
        if self._stops_after("symbols"):
            return None
        self._require_no_errors()
        del syntax
        request = IrgenRequest(target, dialect, unit, expanded.source_map, session.selection.level)
        module = session.call(request).module
        return None if self._stops_after("irgen") else module

    def _preprocess(self, path: ByteText) -> PreprocessAnswer:
        session = self._session
        text = session.read_source(path)
        if text is None:
            raise ToolError(f"{to_native(path)}: no such file")
        expanded = session.call(
            PreprocessRequest(
                session.target, session.dialect, path, text, self._macros, self._include_directories
            )
        )
        session.reports.use_source_map(expanded.source_map)
        return expanded

    def _parse(self, text: ByteText) -> TranslationUnit | None:
        session = self._session
        target, dialect = session.target, session.dialect
        tokens = session.call(LexRequest(target, dialect, text)).tokens
        if self._stops_after("lex"):
            return None
        tree = session.call(ParseRequest(target, dialect, tokens)).tree
        if self._stops_after("parse") or tree is None:
            return None
        pragmas = tuple(token for token in tokens if token.kind == "pragma")
        normalized = session.call(NormalizeRequest(target, dialect, tree, pragmas))
        return None if self._stops_after("normalize") else normalized.unit

    def _stops_after(self, stage: str) -> bool:
        # An error that is only pedantic leaves a whole answer, so later stages can add theirs.
        return self._session.reports.fatal_count > 0 or stage == self._last_stage

    def _require_no_errors(self) -> None:
        if any(message.severity == "error" for message in self._session.reports.messages()):
            raise CompileError()
