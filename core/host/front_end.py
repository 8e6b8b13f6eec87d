"""Source file → IR: roles 1 to 10, in order."""

from __future__ import annotations

from c89.contracts.ast import TranslationUnit
from c89.contracts.base import ByteText
from c89.contracts.ir import Module
from c89.contracts.irgen import IrgenRequest
from c89.contracts.lex import LexRequest
from c89.contracts.normalize import NormalizeRequest
from c89.contracts.parse import ParseRequest
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.contracts.symbols import SymbolsRequest
from c89.core.errors import CompileError
from c89.core.host.session import Session

_STAGE_THAT_ASKS = {
    "gate": "preprocess",
    "typecheck": "symbols",
    "declarator": "symbols",
    "consteval": "symbols",
}


class FrontEnd:
    """Each step gives None once the role `last_role` has given all its answers."""

    def __init__(self, session: Session, last_role: str) -> None:
        self._session = session
        self._last_stage = _STAGE_THAT_ASKS.get(last_role, last_role)

    def preprocess(self, request: PreprocessRequest) -> PreprocessAnswer:
        expanded = self._session.call(request)
        self._session.reports.use_source_map(expanded.source_map)
        return expanded

    def translate(self, expanded: PreprocessAnswer) -> Module | None:
        module = self._lower(expanded)
        self.require_no_errors()
        return module

    def require_no_errors(self) -> None:
        if self._session.reports.has_errors():
            raise CompileError()

    def _lower(self, expanded: PreprocessAnswer) -> Module | None:
        session = self._session
        target, dialect = session.target, session.dialect
        syntax = None if self._stops_after("preprocess") else self._parse(expanded.text)
        if syntax is None:
            return None
        wants_advice = session.reports.policy.wants_advice
        unit = session.call(SymbolsRequest(target, dialect, syntax, wants_advice)).unit
        if self._stops_after("symbols"):
            return None
        self.require_no_errors()
        del syntax
        request = IrgenRequest(target, dialect, unit, expanded.source_map, session.selection.level)
        module = session.call(request).module
        return None if self._stops_after("irgen") else module

    def _parse(self, text: ByteText) -> TranslationUnit | None:
        session = self._session
        target, dialect = session.target, session.dialect
        tokens = session.call(LexRequest(target, dialect, text)).tokens
        if self._stops_after("lex"):
            return None
        parsed = session.call(ParseRequest(target, dialect, tokens))
        pragmas = tuple(token for token in tokens if token.kind == "pragma")
        if parsed.salvage is not None:
            self._search_salvage(NormalizeRequest(target, dialect, parsed.salvage, pragmas))
        if self._stops_after("parse") or parsed.tree is None:
            return None
        normalized = session.call(NormalizeRequest(target, dialect, parsed.tree, pragmas))
        session.reports.use_syntax(normalized)
        return None if self._stops_after("normalize") else normalized.unit

    def _search_salvage(self, request: NormalizeRequest) -> None:
        """Add the errors in what is left after syntax errors. Warnings there could be false."""
        session, reports = self._session, self._session.reports
        # An answer that came with errors is unchecked, so only a built-in's can be relied on.
        if session.outsiders or self._last_stage in ("parse", "normalize"):
            return
        count, fatal_count = len(reports.diagnostics), reports.fatal_count
        normalized = session.call(request)
        if reports.fatal_count == fatal_count:
            reports.use_syntax(normalized)
            session.call(SymbolsRequest(session.target, session.dialect, normalized.unit))
        added = reports.diagnostics[count:]
        reports.diagnostics[count:] = [each for each in added if each.kind == "error"]

    def _stops_after(self, stage: str) -> bool:
        # An error that is only pedantic leaves a whole answer, so later stages can add theirs.
        return self._session.reports.fatal_count > 0 or stage == self._last_stage
