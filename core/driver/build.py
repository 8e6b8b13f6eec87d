"""One build: from input files to what the options ask for."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass

from c89.contracts.base import ByteText, Dialect, Target
from c89.contracts.ir import Module
from c89.contracts.irgen import IrgenAnswer
from c89.contracts.link import LinkInput, LinkRequest
from c89.contracts.preprocess import MacroOption
from c89.core.driver import outputs, toolchain
from c89.core.driver.inspection import AnswerPrinter, RequestSaver, as_json_line
from c89.core.driver.options import Options, Path
from c89.core.driver.predefined import predefined_macros
from c89.core.driver.validation import FINAL_IR, STANDARD_OUTPUT, is_library, is_source, validate
from c89.core.errors import CompileError, Error, InternalError, PluginError, ToolError, UsageError
from c89.core.host.back_end import BackEnd
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.front_end import FrontEnd
from c89.core.host.messages import Message
from c89.core.host.reports import Reports
from c89.core.host.selection import ENVIRONMENT_VARIABLE, Selection
from c89.core.host.session import Observer, Router, Session
from c89.core.host.stats import Usage


@dataclass(frozen=True)
class Result:
    """A build that worked. `printed` is what the command would send to standard output."""

    outputs: Sequence[str]
    printed: bytes
    messages: Sequence[Message]
    stats: Sequence[Usage]


def build(
    inputs: Sequence[Path], output: Path | None = None, options: Options | None = None
) -> Result:
    """Do what `c89 INPUTS -o OUTPUT` does. Inputs are .c, .o and .a files, and `-lNAME`.

    Raises a subclass of `Error`, and then has written no output.
    """
    return build_observed(inputs, output, options or Options(), [])


def build_observed(
    inputs: Sequence[Path],
    output: Path | None,
    options: Options,
    observers: Sequence[Observer],
    router: Router | None = None,
) -> Result:
    paths = [
        os.fspath(path) for path in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)
    ]
    destination = None if output is None else os.fspath(output)
    validate(paths, destination, options)
    try:
        with tempfile.TemporaryDirectory(prefix="c89-") as scratch:
            job = _Build(paths, destination, options, scratch, observers, router)
            return run_on_deep_stack(job.run)
    except OSError as error:
        raise ToolError(f"cannot write temporary files: {error.strerror}") from error


def selection_of(options: Options) -> Selection:
    return Selection(
        options.plugins,
        level=options.level,
        inherited=[os.environ.get(ENVIRONMENT_VARIABLE, "")],
        passes=options.passes,
        options=options.plugin_options,
    )


class _Build:
    def __init__(
        self,
        inputs: list[str],
        output: str | None,
        options: Options,
        scratch: str,
        observers: Sequence[Observer],
        router: Router | None,
    ) -> None:
        self._inputs = inputs
        self._output = output
        self._options = options
        self._scratch = scratch
        self._emit = options.emit or ("preprocess" if options.product == "preprocessed" else "")
        self._printer = AnswerPrinter(self._emit, options.format == "json")
        self._session = self._new_session(list(observers), router)
        self._messages: list[Message] = []
        self._files_read: list[str] = []
        # Each destination, and the scratch file that goes there if the whole build works.
        self._finished: dict[str, str] = {}

    def run(self) -> Result:
        try:
            printed = self._make()
        except Error as error:
            error.messages = self._collect_messages()
            if self._output in (None, STANDARD_OUTPUT):
                error.printed = "".join(self._printer.parts).encode("latin-1")
            raise
        return Result(
            list(self._finished),
            printed,
            self._collect_messages(),
            list(self._session.stats.usages.values()),
        )

    def _make(self) -> bytes:
        try:
            link_inputs = self._compile_all()
            if self._emit == "link" or (not self._emit and self._options.product == "executable"):
                self._link(link_inputs)
        except InternalError as error:
            if not self._session.outsiders:
                raise
            # A checker cannot prove everything, so the built-in may have been misled.
            suspects = " or ".join(f"'{name}'" for name in sorted(self._session.outsiders))
            doubt = PluginError(f"{error}; an answer from {suspects} may be the cause")
            doubt.step, doubt.rule = error.step, error.rule
            raise doubt from error
        if any(message.severity == "error" for message in self._collect_messages()):
            raise CompileError()
        return self._deliver()

    def _new_session(self, observers: list[Observer], router: Router | None) -> Session:
        options = self._options
        if self._emit:
            observers.append(self._printer)
        if options.save_requests is not None:
            only_role = None if options.emit == FINAL_IR else options.emit
            observers.append(RequestSaver(os.fspath(options.save_requests), only_role))
        selection = selection_of(options)
        if selection.is_idle(self._emit):
            raise UsageError(f"--emit={self._emit}: with these plugins, nothing plays that role")
        return Session(
            selection,
            target=Target(
                shared_code=options.shared_code,
                debug_directory=to_byte_text(os.getcwd()) if options.debug else None,
            ),
            dialect=Dialect(
                options.standard,
                options.pedantic_errors,
                options.signed_overflow_wraps,
                options.strict_aliasing,
                options.char_is_signed,
                options.common_symbols,
                options.hides_symbols,
            ),
            check=options.check,
            fallback=options.fallback,
            observers=observers,
            router=router,
        )

    def _front_end(self) -> FrontEnd:
        session = self._session
        macros = predefined_macros(session.target, session.dialect)
        macros += [
            MacroOption(to_byte_text(name), None if body is None else to_byte_text(body))
            for name, body in self._options.macros.items()
        ]
        directories = toolchain.include_directories(
            session.target, self._options.include_directories
        )
        return FrontEnd(session, macros, directories, self._emit)

    def _compile_all(self) -> list[LinkInput]:
        """Every source is compiled, so that one run shows the errors of all."""
        front_end = self._front_end()
        link_inputs = []
        failed = False
        for path in self._inputs:
            if is_library(path):
                link_inputs.append(LinkInput("library", to_byte_text(path.removeprefix("-l"))))
                continue
            try:
                linkable = self._compile(front_end, path) if is_source(path) else path
            except CompileError:
                failed = True
                continue
            finally:
                self._collect_messages()
            if linkable is not None:
                link_inputs.append(LinkInput("file", to_byte_text(_as_operand(linkable))))
        if failed:
            raise CompileError()
        return link_inputs

    def _compile(self, front_end: FrontEnd, source: str) -> str | None:
        """Take one source as far as asked, and return its object if it gets that far."""
        module = front_end.translate(to_byte_text(source))
        if module is None:
            return None
        back_end = BackEnd(self._session)
        if self._emit == FINAL_IR:
            self._printer.parts.append(self._render_ir(back_end.optimise(module)))
            return None
        assembly = back_end.assemble(module)
        if self._emit and self._emit != "link":
            return None
        stem = os.path.splitext(os.path.basename(source))[0]
        if self._options.product == "assembly" and not self._emit:
            self._write(self._output or f"{stem}.s", assembly)
            return None
        # ld records an object's base name, so that must be the same on every run.
        object_file = self._scratch_file(f"{stem}.o")
        self._run_tool("as", ["--64", "-o", object_file], assembly.encode("latin-1"))
        if self._options.product == "object" and not self._emit:
            self._finished[self._output or f"{stem}.o"] = object_file
        return object_file

    def _render_ir(self, module: Module) -> ByteText:
        from c89.contracts.text.ir import render_module

        if self._options.format == "json":
            return as_json_line(IrgenAnswer(module))
        return render_module(module)

    def _link(self, inputs: list[LinkInput]) -> None:
        session = self._session
        directories = [
            to_byte_text(os.fspath(folder)) for folder in self._options.library_directories
        ]
        runtime = toolchain.find_runtime(session.target)
        plan = session.call(
            LinkRequest(session.target, session.dialect, inputs, directories, runtime)
        )
        if session.reports.fatal_count:
            raise CompileError()
        if self._emit:
            return
        script = self._scratch_file("script.ld", plan.script)
        executable = self._scratch_file("a.out")
        self._run_tool("ld", [*map(to_native, plan.arguments), "-T", script, "-o", executable])
        self._finished[self._output or "a.out"] = executable

    def _run_tool(self, name: str, arguments: list[str], standard_input: bytes = b"") -> None:
        stats = self._session.stats
        stats.enter(stats.usage("tool", name))
        try:
            warnings = toolchain.run_tool(name, arguments, standard_input)
        finally:
            stats.leave()
        if warnings:
            self._session.reports.notes.append(Message("warning", name, warnings))

    def _write(self, destination: str, text: ByteText) -> None:
        self._finished[destination] = self._scratch_file("text", text)

    def _scratch_file(self, name: str, text: ByteText | None = None) -> str:
        folder = os.path.join(self._scratch, str(len(os.listdir(self._scratch))))
        os.mkdir(folder)
        path = os.path.join(folder, name)
        if text is not None:
            with open(path, "wb") as file:
                file.write(text.encode("latin-1"))
        return path

    def _deliver(self) -> bytes:
        """Put the finished files in place, and return what is meant for standard output."""
        if self._emit:
            self._write(self._output or STANDARD_OUTPUT, "".join(self._printer.parts))
        printed = b""
        if STANDARD_OUTPUT in self._finished:
            with open(self._finished.pop(STANDARD_OUTPUT), "rb") as file:
                printed = file.read()
        for destination in self._finished:
            outputs.refuse_overwriting(self._inputs + self._files_read, destination)
        outputs.install(self._finished)
        return printed

    def _collect_messages(self) -> list[Message]:
        """All the messages so far. The session starts afresh for the next unit."""
        for message in self._session.reports.messages():
            if message.severity != "warning" or self._options.warnings:
                self._messages.append(message)
        self._files_read += map(to_native, self._session.reports.gate_findings)
        self._session.reports = Reports(self._session.dialect)
        return self._messages


def _as_operand(path: str) -> str:
    """The path, spelled so that ld takes it for no flag, response file or system root."""
    return f"./{path}" if path.startswith(("-", "@", "=", "$")) else path
