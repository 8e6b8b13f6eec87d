"""Takes one source through the roles, as far as the options ask. It writes no file."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from c89.contracts.base import ByteText, Dialect
from c89.contracts.ir import Module
from c89.contracts.irgen import IrgenAnswer
from c89.contracts.preprocess import (
    IncludeDirectory,
    MacroOption,
    PathPrefix,
    PreprocessAnswer,
    PreprocessRequest,
    SourceForm,
)
from c89.core.driver import toolchain
from c89.core.driver.debugging import recorded_path
from c89.core.driver.inspection import as_json_line
from c89.core.driver.jobs import jobs_for_functions
from c89.core.driver.operands import Kind, Operand
from c89.core.driver.options import Options
from c89.core.driver.predefined import predefined_macros
from c89.core.driver.sources import MISSING_HEADERS
from c89.core.driver.validation import FINAL_IR
from c89.core.host.back_end import BackEnd, FunctionStream
from c89.core.host.byte_text import to_byte_text
from c89.core.host.deep_stack import PausedCollector, run_on_deep_stack
from c89.core.host.front_end import FrontEnd
from c89.core.host.session import Session

_FORMS: dict[Kind, SourceForm] = {"cpp-output": "preprocessed", "assembler-with-cpp": "assembly"}
_LAST_ROLES = {"dependencies": "preprocess", "preprocessed": "preprocess", "messages": "symbols"}
_ROLES_AFTER_IRGEN = (FINAL_IR, "cfg", "isel", "regalloc", "emit", "backend", "link")


class Translation(NamedTuple):
    """`text` is assembly, or the IR for `--emit=ir`, if it got that far. `rule` is for make."""

    text: ByteText | None
    rule: ByteText | None


class Translator:
    def __init__(
        self,
        session: Session,
        options: Options,
        output: str | None,
        read: Callable[[ByteText], ByteText | None],
    ) -> None:
        self._read = read
        self._session = session
        self._options = options
        self._output = output
        self._last_role = options.emit or _LAST_ROLES.get(options.product, "")
        self._macros = predefined_macros(session.target, options) + [
            MacroOption(to_byte_text(name), None if body is None else to_byte_text(body))
            for name, body in options.macros.items()
        ]
        self._directories = toolchain.include_directories(session.target, options)
        if options.generated_headers:
            self._directories.append(IncludeDirectory(MISSING_HEADERS, False))

    @property
    def reaches_ir(self) -> bool:
        """Whether the build has any use for a source that is IR already."""
        if self._options.emit is None:
            return self._last_role != "preprocess"
        return self._options.emit in _ROLES_AFTER_IRGEN

    def translate(self, source: Operand, path: ByteText, jobs: int = 1) -> Translation:
        """The deep stack's thread ends before any worker is forked."""
        with PausedCollector():
            made, rule = run_on_deep_stack(lambda: self._start(source, path, jobs))
            if isinstance(made, FunctionStream):
                from c89.core.parallel.functions import assemble

                made = assemble(made, self._session, jobs_for_functions(made.costs(), jobs))
        return Translation(made, rule)

    def _start(
        self, source: Operand, path: ByteText, jobs: int
    ) -> tuple[ByteText | FunctionStream | None, ByteText | None]:
        """A `Translation`'s fields, but that functions which are worth spreading are left to do."""
        if source.kind == "ir":
            return self._from_ir(path, jobs), None
        front_end = FrontEnd(self._session, self._last_role)
        request = self._request(source, path)
        expanded = front_end.preprocess(request)
        if request.form == "assembly":
            front_end.require_no_errors()
            return self._as_assembly(source, request, expanded)
        module = front_end.translate(expanded)
        rule = self._rule(source, expanded)
        del request, expanded
        return None if module is None else self._generate(module, self._session.dialect, jobs), rule

    def _from_ir(self, path: ByteText, jobs: int) -> ByteText | FunctionStream | None:
        from c89.contracts.snapshot import snapshot
        from c89.core.ir_input.reading import read_ir

        session, options = self._session, self._options
        text = self._read(path)
        assert text is not None
        read = read_ir(path, text, session.reports, options.debug)
        if options.emit is None and options.product == "messages":
            return None
        dialect = snapshot(session.dialect)
        dialect.knows_library &= not read.no_builtin
        return self._generate(read.module, dialect, jobs)

    def _request(self, source: Operand, path: ByteText) -> PreprocessRequest:
        session, options = self._session, self._options
        form = _FORMS.get(source.kind, "c")
        session.form = form
        text = session.read_source(path)
        assert text is not None
        return PreprocessRequest(
            session.target,
            session.dialect,
            path,
            text,
            ([MacroOption("__ASSEMBLER__", "1")] if form == "assembly" else []) + self._macros,
            self._directories,
            tuple(to_byte_text(os.fspath(header)) for header in options.forced_includes),
            form,
            options.lists_macros,
            tuple(PathPrefix(*map(to_byte_text, pair)) for pair in options.macro_prefixes),
        )

    def _as_assembly(
        self, source: Operand, request: PreprocessRequest, expanded: PreprocessAnswer
    ) -> Translation:
        from c89.contracts.text.preprocess import render

        goes_on = self._last_role in ("", "link")
        return Translation(
            render(request, expanded) if goes_on else None, self._rule(source, expanded)
        )

    def _rule(self, source: Operand, expanded: PreprocessAnswer) -> ByteText | None:
        options = self._options
        is_wanted = options.dependencies != "none" or options.product == "dependencies"
        if not is_wanted or source.kind == "cpp-output":
            return None
        from c89.core.driver.dependencies import rule

        return rule(source, expanded.source_map, self._output, options)

    def _generate(
        self, module: Module, dialect: Dialect, jobs: int
    ) -> ByteText | FunctionStream | None:
        options = self._options
        module.files = [recorded_path(path, options) for path in module.files]
        back_end = BackEnd(
            self._session,
            self._may_be_shared(module),
            options.registers,
            options.may_vectorize,
            dialect,
        )
        if options.emit == FINAL_IR:
            from c89.contracts.text.ir import render_unit

            module = back_end.optimise(module)
            is_json = options.format == "json"
            return (
                as_json_line(IrgenAnswer(module))
                if is_json
                else render_unit(module, self._session.target, dialect)
            )
        made = back_end.start(module)
        if isinstance(made, FunctionStream) and (
            jobs == 1 or jobs_for_functions(made.costs(), jobs) == 1
        ):
            made = made.assemble()
        return made if options.emit in (None, "link") else None

    def _may_be_shared(self, module: Module) -> bool:
        """CMake and libtool give no -fPIC to a compiler that they do not know."""
        options = self._options
        is_kept = options.product != "executable" or options.linkage == "relocatable"
        is_program = any(function.name == "main" for function in module.functions)
        return options.shared_code is None and is_kept and not is_program
