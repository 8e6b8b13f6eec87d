"""IR → assembly: the passes, then roles 13, 12 and 14, or a backend in their place.

Up to the last module pass, the passes go over the whole module. After it, functions go through the
rest one at a time, or in batches if a role is remote, and each is let go as soon as it is assembly.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from c89.contracts.backend import BackendRequest
from c89.contracts.base import AnswerT, ByteText, Dialect, Request, Target
from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.emit import AllocatedFunction, EmitAnswer, EmitRequest
from c89.contracts.ir import Function, Module
from c89.contracts.isel import IselAnswer, IselRequest
from c89.contracts.machine import MachineFunction
from c89.contracts.passes import (
    AllocatedPassRequest,
    FunctionPassRequest,
    MachinePassRequest,
    ModulePassRequest,
)
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.core.errors import CompileError
from c89.core.host.discovery import PluginInfo
from c89.core.host.selection import BACKEND
from c89.core.host.session import Session
from c89.core.kit.calls import callable_library
from c89.core.kit.frequencies import machine_frequencies
from c89.core.kit.ir_editing import block_targets

# Selection, allocation and emission together take about as long as this many passes.
_COST_WITHOUT_PASSES = 5


class FunctionStream:
    """What is left to do after the last module pass. No function's text depends on another's."""

    def __init__(
        self,
        session: Session,
        functions: list[Function],
        pass_count: int,
        assemble_batch: Callable[[list[Function]], ByteText],
        assemble_data: Callable[[], ByteText],
    ) -> None:
        self._session = session
        self.functions = functions
        self.assemble_data = assemble_data
        self._assemble_batch = assemble_batch
        self._instruction_cost = _COST_WITHOUT_PASSES + pass_count

    def costs(self) -> list[int]:
        """A guess at each function's time, in which one pass over one instruction is 1."""
        return [
            self._instruction_cost * sum(len(block.instructions) + 1 for block in function.blocks)
            for function in self.functions
        ]

    def assemble(self) -> ByteText:
        return self.assemble_functions(self.functions) + self.assemble_data()

    def assemble_functions(self, functions: list[Function]) -> ByteText:
        """Empties the list."""
        size = self._session.batch_size()
        batches = [functions[start : start + size] for start in range(0, len(functions), size)]
        functions.clear()
        return "".join(self._session.each_function(self._assemble_batch, batches))


class BackEnd:
    """Code that `may_be_shared` is optimised as an executable's, but fits a shared library too."""

    def __init__(
        self,
        session: Session,
        may_be_shared: bool = False,
        register_limit: int | None = None,
        may_vectorize: bool = True,
        dialect: Dialect | None = None,
    ) -> None:
        self._may_vectorize = may_vectorize
        self._register_limit = register_limit
        self._session = session
        self._target = session.target
        self._fits_library = may_be_shared or session.target.shared_code
        self._dialect = dialect or session.dialect
        self._library: tuple[str, ...] = ()
        self._level = session.selection.level
        # Each module pass, after the function passes that lead up to it.
        self._rounds: list[tuple[list[PluginInfo], PluginInfo]] = []
        self._function_passes: list[PluginInfo] = []
        self._machine_passes: list[PluginInfo] = []
        self._allocated_passes: list[PluginInfo] = []
        for plugin in session.selection.passes:
            role = session.pass_role(plugin)
            if role is not None:
                self._schedule(plugin, role.name)

    def optimise(self, module: Module) -> Module:
        """The module after all the IR passes."""
        module = self._run_rounds(module)
        self._run_on_functions(self._function_passes, module)
        return module

    def start(self, module: Module) -> ByteText | FunctionStream:
        """Do all that needs the whole module. With a backend, that gives the assembly."""
        if not self._session.selection.has_backend:
            return self._stream(self._run_rounds(module), self._function_passes)
        module = self.optimise(module)
        backend = self._session.selection.candidates(BACKEND)[0]
        given = self._target
        target = Target(
            given.triple, self._fits_library, given.debug_directory, given.frame_pointers
        )
        request = BackendRequest(target, self._dialect, module, self._level)
        self._session.default_backend = self.as_backend
        answer = self._offer(backend, request)
        return self.without_backend(module) if answer is None else answer.assembly

    def without_backend(self, module: Module) -> FunctionStream:
        """What takes over a module that has been through the passes, when a backend gives up."""
        return self._stream(module, [])

    def as_backend(self, request: BackendRequest) -> EmitAnswer:
        """What `ask_default` gives a backend: the work of the roles that it replaces."""
        target, dialect = request.target, request.dialect
        own = BackEnd(
            self._session, target.shared_code, self._register_limit, self._may_vectorize, dialect
        )
        own._target, own._level = target, request.level
        stream = own.without_backend(request.module)
        # The stream empties its list, and this one is the asker's.
        stream.functions = list(stream.functions)
        return EmitAnswer(stream.assemble())

    def _ask(self, request: Request[AnswerT]) -> AnswerT:
        answer = self._session.call(request)
        self._stop_on_error()
        return answer

    def _ask_each(self, requests: Sequence[Request[AnswerT]]) -> list[AnswerT]:
        self._session.announce(requests)
        return [self._ask(request) for request in requests]

    def _offer(self, plugin: PluginInfo, request: Request[AnswerT]) -> AnswerT | None:
        answer = self._session.call_optional(plugin, request)
        self._stop_on_error()
        return answer

    def _stop_on_error(self) -> None:
        # An answer that comes with an error is unchecked, and no later role may see it.
        if self._session.reports.fatal_count:
            raise CompileError()

    def _schedule(self, plugin: PluginInfo, kind: str) -> None:
        if kind == "module_pass":
            self._rounds.append((self._function_passes, plugin))
            self._function_passes = []
        elif kind == "function_pass":
            self._function_passes.append(plugin)
        elif kind == "machine_pass":
            self._machine_passes.append(plugin)
        else:
            self._allocated_passes.append(plugin)

    def _run_rounds(self, module: Module) -> Module:
        self._library = callable_library(module, self._dialect)
        for function_passes, module_pass in self._rounds:
            self._run_on_functions(function_passes, module)
            request = ModulePassRequest(self._target, self._dialect, module)
            answer = self._offer(module_pass, request)
            if answer is not None:
                module = answer.module
        return module

    def _run_on_functions(self, passes: list[PluginInfo], module: Module) -> None:
        sizes = {data.name: data.size for data in module.data}
        for index, function in enumerate(module.functions):
            module.functions[index] = self._run_passes(passes, function, sizes)[0]

    def _run_passes(
        self, passes: list[PluginInfo], function: Function, sizes: dict[str, int]
    ) -> tuple[Function, ControlFlow | None]:
        """The function after the passes, and its control flow if the last one kept that."""
        flow: ControlFlow | None = None
        named = [item.symbol for item in function.constants.values() if item.symbol in sizes]
        named_sizes = {symbol: sizes[symbol] for symbol in named}
        for plugin in passes:
            flow = flow or self._flow(function.name, block_targets(function))
            request = FunctionPassRequest(
                self._target, self._dialect, function, flow, named_sizes, self._library
            )
            answer = self._offer(plugin, request)
            if answer is not None:
                function = answer.function
                if "cfg" not in answer.keeps:
                    flow = None
        return function, flow

    def _stream(self, module: Module, passes: list[PluginInfo]) -> FunctionStream:
        local_symbols = self._local_symbols(module)
        sizes = {data.name: data.size for data in module.data}
        files = tuple(module.files)
        target, dialect = self._target, self._dialect

        def to_select(function: Function) -> IselRequest:
            function, flow = self._run_passes(passes, function, sizes)
            flow = flow or self._flow(function.name, block_targets(function))
            named = {constant.symbol for constant in function.constants.values()}
            own = sorted(named & local_symbols)
            return IselRequest(
                target, dialect, function, flow, own, self._level, self._may_vectorize
            )

        def assemble_batch(functions: list[Function]) -> ByteText:
            selected = self._ask_each([to_select(function) for function in functions])
            flows = self._ask_each([self._flow_request(each.function) for each in selected])
            requests = [self._to_allocate(*each) for each in zip(selected, flows)]
            allocated = [self._finish(*each) for each in zip(requests, self._ask_each(requests))]
            parts = [EmitRequest(target, dialect, [each], [], False, files) for each in allocated]
            return "".join(answer.assembly for answer in self._ask_each(parts))

        def assemble_data() -> ByteText:
            return self._ask(EmitRequest(target, dialect, [], module.data, True, files)).assembly

        return FunctionStream(
            self._session, module.functions, len(passes), assemble_batch, assemble_data
        )

    def _to_allocate(self, selected: IselAnswer, flow: ControlFlow) -> RegallocRequest:
        target, dialect = self._target, self._dialect
        function, registers = selected.function, selected.registers
        for plugin in self._machine_passes:
            answer = self._offer(
                plugin, MachinePassRequest(target, dialect, function, registers, flow)
            )
            if answer is not None:
                function = answer.function
                if "cfg" not in answer.keeps:
                    flow = self._ask(self._flow_request(function))
        if self._register_limit is not None:
            from c89.core.host.register_limit import limit_registers

            registers = limit_registers(registers, self._register_limit, function)
        return RegallocRequest(
            target, dialect, function, registers, flow, machine_frequencies(function, flow)
        )

    def _finish(self, request: RegallocRequest, allocation: Allocation) -> AllocatedFunction:
        allocated = AllocatedFunction(request.function, allocation)
        for plugin in self._allocated_passes:
            rewritten = self._offer(
                plugin,
                AllocatedPassRequest(self._target, self._dialect, allocated, request.registers),
            )
            if rewritten is not None:
                allocated = rewritten.allocated
        return allocated

    def _flow_request(self, function: MachineFunction) -> CfgRequest:
        targets = [block.successors for block in function.blocks]
        return CfgRequest(self._target, self._dialect, function.name, targets)

    def _flow(self, name: str, targets: list[list[int]]) -> ControlFlow:
        return self._ask(CfgRequest(self._target, self._dialect, name, targets))

    def _local_symbols(self, module: Module) -> set[str]:
        """The symbols that no other module can take over."""
        definitions = [(item.name, item.linkage, item.visibility) for item in module.functions]
        definitions += [(item.name, item.linkage, item.visibility) for item in module.data]
        return {
            name
            for name, linkage, visibility in definitions
            if not self._fits_library or linkage == "internal" or visibility == "hidden"
        }
