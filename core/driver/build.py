"""One build: from input files to what the options ask for.

The roles run on a deep stack, in another thread. Files and tools stay with the caller's thread,
so that after Ctrl-C nothing goes on writing.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from c89.contracts.base import ByteText
from c89.core.driver import debugging, linking
from c89.core.driver.binutils import Binutils, as_operand
from c89.core.driver.inspection import RequestSaver, printer_for
from c89.core.driver.jobs import most_jobs, sources_to_spread
from c89.core.driver.operands import Operand, paths_among, read_operands
from c89.core.driver.options import Options, Path
from c89.core.driver.outputs import STANDARD_OUTPUT, Outputs, is_same_file, refuse_overwriting
from c89.core.driver.settings import dialect_of, policy_of, selection_of, target_of
from c89.core.driver.sources import Sources, read_standard_input
from c89.core.driver.translation import Translation, Translator
from c89.core.driver.validation import FINAL_IR, makes_a_file_each, validate
from c89.core.errors import CompileError, Error, InternalError, PluginError, UsageError
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.messages import Message
from c89.core.host.reports import Reports
from c89.core.host.session import Observer, Router, Session
from c89.core.host.stats import Stats, Usage
from c89.core.records import record

__all__ = ["Result", "build", "build_observed", "dialect_of", "selection_of", "target_of"]


@record(frozen=True)
class Result:
    """A build that worked. `printed` is what the command would send to standard output."""

    outputs: Sequence[str]
    printed: bytes
    messages: Sequence[Message]
    stats: Sequence[Usage]


def build(
    inputs: Sequence[Path], output: Path | None = None, options: Options | None = None
) -> Result:
    """Do what `c89 INPUTS -o OUTPUT` does.

    Inputs are files, and the flags whose place among them matters: `-lNAME`, `-Wl,WORDS`,
    `--for-linker=WORD` and `-xLANGUAGE`.

    Raises a subclass of `Error`, and then has written no output, but that one source's errors do
    not hold back the objects or assembly of the others.
    """
    return build_observed(inputs, output, options or Options(), [])


def build_observed(
    inputs: Sequence[Path],
    output: Path | None,
    options: Options,
    observers: Sequence[Observer],
    router: Router | None = None,
    stats: Stats | None = None,
) -> Result:
    listed = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    words = [os.fspath(each) for each in listed]
    operands = read_operands(words, options.product in ("dependencies", "preprocessed"))
    destination = None if output is None else os.fspath(output)
    validate(operands, destination, options)
    if options.config is not None:
        from c89.core.driver.config import with_config

        options = with_config(options)
    with Outputs() as outputs:
        return _Build(operands, destination, options, outputs, observers, router, stats).run()


class _Build:
    def __init__(
        self,
        operands: list[Operand],
        output: str | None,
        options: Options,
        outputs: Outputs,
        observers: Sequence[Observer],
        router: Router | None,
        stats: Stats | None,
    ) -> None:
        self._operands = operands
        self._output = output
        self._options = options
        self._outputs = outputs
        self._sources = Sources()
        self._printer = printer_for(options)
        self._session = self._new_session(list(observers), router)
        if stats is not None:
            self._session.stats = stats
        # What watches or routes requests must see them all, in order.
        is_watched = observers or router or self._printer or options.save_requests is not None
        self._jobs = 1 if is_watched else most_jobs(options, self._session.selection)
        self._translator = Translator(self._session, options, output, self._sources.read)
        self._binutils = Binutils(self._session, options, outputs)
        self._messages: list[Message] = []
        self._rules: list[tuple[str, ByteText]] = []

    def run(self) -> Result:
        try:
            refuse_overwriting(self._named_inputs(), filter(None, [self._output]))
            try:
                self._make()
            except CompileError:
                if makes_a_file_each(self._options):
                    self._deliver()
                raise
            self._deliver()
        except Error as error:
            self._session.conclude(error)
            error.messages = self._collect_messages()
            if self._printer is not None and self._output in (None, STANDARD_OUTPUT):
                error.printed = self._printer.printed()
            raise
        finally:
            self._session.close()
        messages, usages = self._collect_messages(), list(self._session.stats.usages.values())
        return Result(self._outputs.destinations, self._outputs.printed(), messages, usages)

    def _new_session(self, observers: list[Observer], router: Router | None) -> Session:
        options = self._options
        if self._printer is not None:
            observers.append(self._printer)
        if options.save_requests is not None:
            only_role = None if options.emit == FINAL_IR else options.emit
            observers.append(RequestSaver(os.fspath(options.save_requests), only_role))
        selection = selection_of(options)
        if options.emit is not None and selection.is_idle(options.emit):
            raise UsageError(f"--emit={options.emit}: with these plugins, nothing plays that role")
        return Session(
            selection,
            target=target_of(options),
            dialect=dialect_of(options),
            policy=policy_of(options),
            check=options.check,
            fallback=options.fallback,
            observers=observers,
            router=router,
            reader=self._sources.read,
        )

    def _make(self) -> None:
        try:
            linkable = self._take_spread()
            if self._options.links:
                self._link(linkable)
        except InternalError as error:
            if not self._session.outsiders:
                raise
            # A checker cannot prove everything, so the built-in may have been misled.
            suspects = " or ".join(f"'{name}'" for name in sorted(self._session.outsiders))
            doubt = PluginError(f"{error}; an answer from {suspects} may be the cause")
            doubt.step, doubt.rule = error.step, error.rule
            raise doubt from error

    def _take_spread(self) -> list[Operand]:
        """Workers take either whole sources, while `as` runs here, or one source's functions."""
        translator, sources, jobs = self._translator, self._sources, self._jobs
        costs = sources_to_spread(self._operands) if jobs > 1 else []
        if not costs:
            return self._take_all(lambda each: translator.translate(each, sources.open(each), jobs))
        from c89.core.parallel.sources import SourcePool

        with SourcePool(costs, translator, self._session, sources, jobs) as pool:
            return self._take_all(lambda each: pool.translate(each, self._messages))

    def _take_all(self, translate: Callable[[Operand], Translation]) -> list[Operand]:
        """What the linker would be given. Every source is tried, to show the errors of all."""
        linkable = []
        has_failed = False
        for operand in self._operands:
            try:
                made = self._take(operand, translate)
            except CompileError:
                has_failed = True
                continue
            finally:
                self._collect_messages()
            if made is not None:
                linkable.append(made)
        if has_failed:
            raise CompileError()
        return linkable

    def _take(
        self, operand: Operand, translate: Callable[[Operand], Translation]
    ) -> Operand | None:
        options = self._options
        if operand.is_for_linker:
            if operand.kind == "file" and not options.links:
                self._warn_unused(operand, "linker", "linking")
            return operand
        assembles = options.links or (options.product == "object" and options.emit is None)
        if operand.kind == "assembler":
            if assembles:
                return self._assemble(operand, None if operand.is_path else read_standard_input())
            self._warn_unused(operand, "assembler", "assembling")
            return None
        if operand.kind == "ir" and not self._translator.reaches_ir:
            self._warn_unused(operand, "IR", "code generation")
            return None
        earlier = len(self._messages)
        translation = translate(operand)
        # Under -Werror, a source can be refused after it has been translated.
        if any(message.severity == "error" for message in self._collect_messages()[earlier:]):
            raise CompileError()
        text = self._accept(operand, translation)
        if text is None:
            return None
        if assembles:
            return self._assemble(operand, text)
        # As in gcc, -S on a .S file is -E: in the usual file it could overwrite a hand-written one.
        is_printed = options.emit is not None or operand.kind == "assembler-with-cpp"
        usual = STANDARD_OUTPUT if is_printed else f"{operand.stem}.s"
        destination = self._output or usual
        # A source that is named twice makes its file once.
        if is_printed or destination not in self._outputs.destinations:
            self._outputs.write(destination, text)
        return None

    def _warn_unused(self, operand: Operand, tool: str, step: str) -> None:
        text = f"{operand.name}: {tool} input file unused because {step} not done"
        self._session.reports.notes.append(Message("warning", "unused-input", text))

    def _accept(self, source: Operand, translation: Translation) -> bytes | None:
        """Keep the rule for make, and return the text."""
        text, rule = translation
        if rule is not None:
            from c89.core.driver.dependencies import destination

            is_alone = len(self._operands) == 1
            self._rules.append((destination(source, self._output, self._options, is_alone), rule))
        return None if text is None else text.encode("latin-1")

    def _assemble(self, source: Operand, text: bytes | None) -> Operand:
        """Without a `text`, `as` reads the source itself."""
        options = self._options
        flags = list(options.assembler_arguments)
        if source.kind in ("assembler", "assembler-with-cpp"):
            flags[:0] = debugging.assembler_flags(options)
            flags += [f"-I{os.fspath(folder)}" for folder in options.include_directories]
        if text is None:
            flags.append(as_operand(source.name))
        object_file = self._binutils.assemble(source.stem, text or b"", flags)
        if not options.links:
            self._outputs.add(self._output or f"{source.stem}.o", object_file)
        return Operand("file", object_file)

    def _link(self, operands: list[Operand]) -> None:
        session, options = self._session, self._options
        request = linking.link_request(session, operands, options, self._binutils)
        plan = run_on_deep_stack(lambda: session.call(request))
        if session.reports.has_errors():
            raise CompileError()
        if options.emit is None:
            destination = self._output or "a.out"
            linking.run_linker(plan, destination, options, self._binutils, self._outputs)

    def _deliver(self) -> None:
        outputs = self._outputs
        if self._printer is not None:
            outputs.write(self._output or STANDARD_OUTPUT, self._printer.printed())
        products = outputs.destinations
        for destination, rule in self._rules:
            if any(is_same_file(destination, product) for product in products):
                raise UsageError(f"'{destination}' would be both the output and the rule for make")
            outputs.write(destination, rule.encode("latin-1"))
        refuse_overwriting(self._named_inputs() + self._sources.headers, outputs.destinations)
        outputs.install()

    def _named_inputs(self) -> list[str]:
        scripts = [os.fspath(script) for script in self._options.linker_scripts]
        return paths_among(self._operands) + scripts

    def _collect_messages(self) -> list[Message]:
        """All the messages so far. The session starts afresh for the next unit."""
        reports = self._session.reports
        self._messages += reports.messages()
        self._session.reports = Reports(self._session.dialect, reports.policy)
        return self._messages
