"""Watches one build, and keeps what each phase made of each function."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Sequence
from typing import Any

from c89.contracts.base import ByteText
from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.emit import AllocatedFunction, EmitRequest
from c89.contracts.ir import Function, Module
from c89.contracts.machine import MachineFunction, RegisterFile
from c89.contracts.regalloc import Allocation
from c89.contracts.roles import Role
from c89.contracts.source_map import SourceMap
from c89.core.driver.build import build_observed, selection_of
from c89.core.driver.config import with_config
from c89.core.driver.options import Options
from c89.core.driver.outputs import STANDARD_OUTPUT
from c89.core.errors import CompileError, PluginError
from c89.core.explore.assembly import split_assembly
from c89.core.explore.front import OUTSIDE_FUNCTIONS, FrontViews
from c89.core.explore.history import History
from c89.core.explore.listings import ir_listing, machine_listing
from c89.core.explore.operands import add_values
from c89.core.explore.outcome import Ending, outcome_of
from c89.core.explore.ranges import ranges_document
from c89.core.explore.sources import LineFinder, ShownFiles, readable
from c89.core.explore.values import Site, Values
from c89.core.host.byte_text import to_byte_text
from c89.core.host.deep_stack import PausedCollector, run_on_deep_stack
from c89.core.host.discovery import PluginInfo
from c89.core.host.messages import Message
from c89.core.host.selection import BACKEND, Selection
from c89.core.host.session import Session


@dataclasses.dataclass
class Recorded:
    """`documents` are by function, in source order. `paths` are of all the files that were read.

    `outcome` tells the page how the build went. If it failed, the documents go as far as it did.
    """

    ending: Ending
    outcome: dict[str, Any]
    documents: dict[str, dict[str, Any]]
    paths: list[ByteText]


def record(inputs: Sequence[str], options: Options, shown: ShownFiles) -> Recorded:
    """Compile as `c89 -S -g` would, but write nothing. It adds the source files to `shown`."""
    options = dataclasses.replace(options, product="assembly", debug=True, debug_prefixes=())
    selection = selection_of(options if options.config is None else with_config(options))
    recorder = _Recorder(shown)
    ending: Ending
    try:
        ending = build_observed(inputs, STANDARD_OUTPUT, options, [recorder], recorder)
        text = ending.printed.decode("latin-1")
        recorder.reached.append("assembly")
    except (CompileError, PluginError) as error:
        if not recorder.texts:
            raise
        ending, text = error, "".join(recorder.assembly)
    with PausedCollector(), contextlib.closing(Session(selection)) as emitter:
        documents = run_on_deep_stack(lambda: recorder.documents(text, emitter))
    outcome = {
        **outcome_of(ending, recorder.line_of),
        "reached": recorder.reached,
        "passes": [plugin.name for plugin in selection.passes],
        "backend": selection.candidates(BACKEND)[0].name if selection.has_backend else "",
    }
    return Recorded(ending, outcome, documents, list(recorder.texts))


@dataclasses.dataclass
class _Trace:
    """What is kept of one function."""

    values: Values
    history: History = dataclasses.field(default_factory=History)
    registers: RegisterFile | None = None
    emitted: EmitRequest | None = None


class _Recorder:
    """An observer, and a router that changes nothing: only a router is told the plugin's name."""

    def __init__(self, shown: ShownFiles) -> None:
        self.texts: dict[ByteText, ByteText] = {}
        self.reached: list[str] = []
        self.assembly: list[ByteText] = []
        self._shown = shown
        self._lines = LineFinder(shown, {}, SourceMap([], [], []))
        self._front: FrontViews | None = None
        self._plugins: dict[str, str] = {}
        self._answers: dict[str, Any] = {}
        self._traces: dict[str, _Trace] = {}
        self._in_module: list[str] = []
        self._variable_at: dict[Site, str] = {}
        self._drawing_session = Session(Selection())

    def route(self, role: str, candidates: list[PluginInfo], request: object) -> list[PluginInfo]:
        self._plugins[role] = candidates[0].name
        return candidates

    def asked(self, role: Role, request: Any) -> None:
        if role.name in ("gate", "preprocess"):
            if not self.texts:
                self._shown.add(request.path, request.text)
            self.texts[request.path] = request.text

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        """Code is put into words at once, since the next pass may change it in place."""
        name = role.name
        title = self._plugins["pass"].removeprefix("pass_") if role.kind == "pass" else name
        if name not in self.reached:
            self.reached.append(name)
        if name == "preprocess":
            self._lines = LineFinder(self._shown, self.texts, answer.source_map)
        elif name in ("lex", "parse", "symbols"):
            self._answers[name] = answer
        elif name == "irgen":
            self._start(answer.module)
        elif name == "module_pass":
            self._add_module(title, answer.module)
        elif name == "function_pass":
            self._add_function(title, answer.function)
        elif name == "isel":
            self._add_machine(title, answer.function, answer.registers)
        elif name == "machine_pass":
            self._add_machine(title, answer.function, request.registers)
        elif name == "regalloc":
            self._add_machine(title, request.function, request.registers, answer)
        elif name == "allocated_pass":
            made = answer.allocated
            self._add_machine(title, made.function, request.registers, made.allocation)
        elif name == "emit" and request.functions:
            self._trace(request.functions[0].function.name).emitted = request
            self.assembly.append(answer.assembly)

    def line_of(self, message: Message) -> int:
        path = to_byte_text(message.file)
        return self._lines.of_place(path, message.line) or self._shown.line_of(path, message.line)

    def documents(self, text: ByteText, emitter: Session) -> dict[str, dict[str, Any]]:
        code = split_assembly(text, self._traces, self._lines.of_place)
        front = self._front or self._front_views()
        documents = {}
        for name in dict.fromkeys([*front.parts, *code]):
            trace, rows = self._trace(name), code.get(name, [])
            ranges = None
            if trace.emitted is not None and trace.registers is not None:
                ranges = self._ranges(trace.emitted.functions[0], trace.registers)
                add_values(rows, trace.emitted, trace.registers, emitter)
            documents[name] = {
                **front.document(name),
                **trace.history.document(self._flow),
                "values": trace.values.facts,
                "origins": trace.values.origins,
                "ranges": ranges,
                "assembly": [(readable(row.text), row.line, row.values) for row in rows],
                "instructions": sum(row.is_instruction for row in rows),
            }
        documents[OUTSIDE_FUNCTIONS] = documents.pop(OUTSIDE_FUNCTIONS)
        return documents

    def _front_views(self) -> FrontViews:
        lexed, parsed, typed = (
            self._answers.pop(role, None) for role in ("lex", "parse", "symbols")
        )
        tokens = lexed.tokens if lexed else []
        return FrontViews(tokens, parsed and parsed.tree, typed and typed.unit, self._lines)

    def _start(self, module: Module) -> None:
        self._lines.files = module.files.copy()
        self._front = self._front_views()
        for function in module.functions:
            part = self._front.parts.get(function.name)
            symbols = {} if part is None else part.symbols
            keys = [key for key in symbols if symbols[key].storage in ("automatic", "register")]
            self._trace(function.name).values.name_variables(function, keys)
        self._add_module("irgen", module)

    def _trace(self, name: str) -> _Trace:
        if name not in self._traces:
            self._traces[name] = _Trace(Values(self._lines, self._variable_at))
        return self._traces[name]

    def _add_module(self, title: str, module: Module) -> None:
        names = [function.name for function in module.functions]
        for name in set(self._in_module).difference(names):
            self._trace(name).history.remove(title)
        self._in_module = names
        for function in module.functions:
            self._add_function(title, function)

    def _add_function(self, title: str, function: Function) -> None:
        trace = self._trace(function.name)
        trace.values.take_in(function)
        trace.history.add(title, "ir", ir_listing(function, self._lines))

    def _add_machine(
        self,
        title: str,
        function: MachineFunction,
        registers: RegisterFile,
        allocation: Allocation | None = None,
    ) -> None:
        trace = self._trace(function.name)
        trace.registers = registers
        trace.values.take_in_machine(function)
        listing = machine_listing(function, registers, self._lines, allocation)
        trace.history.add(title, "machine" if allocation is None else "allocated", listing)

    def _ranges(self, allocated: AllocatedFunction, registers: RegisterFile) -> dict[str, Any]:
        listing = machine_listing(allocated.function, registers, self._lines, allocated.allocation)
        return ranges_document(allocated, registers, listing, self._flow(listing.targets).order)

    def _flow(self, targets: list[list[int]]) -> ControlFlow:
        session = self._drawing_session
        return session.call(CfgRequest(session.target, session.dialect, "", targets))
