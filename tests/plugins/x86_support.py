"""Takes IR text through `isel`, an allocator and `emit`."""

import ctypes

from c89.contracts.cfg import CfgRequest
from c89.contracts.emit import AllocatedFunction, EmitRequest
from c89.contracts.isel import IselRequest
from c89.contracts.machine import RegisterClass, RegisterFile
from c89.contracts.regalloc import RegallocRequest
from c89.contracts.text.ir_parser import parse_module
from c89.contracts.x86 import CALLEE_SAVED
from tests.support import DEFAULT, TARGET, new_host, run_ok


def assembly_of(text):
    """No callee-saved register is offered, so whatever lives across a call is in a slot."""
    host = new_host("regalloc_linear")
    module = parse_module("ir 1\n" + text)
    names = {item.name for item in module.functions + module.data}
    parts = []
    for function in module.functions:
        flow = flow_of(host, [block.terminator.targets for block in function.blocks])
        local = sorted(names & {constant.symbol for constant in function.constants.values()})
        selected = host.call(IselRequest(TARGET, DEFAULT, function, flow, local, 2))
        machine, registers = selected.function, without_callee_saved(selected.registers)
        flow = flow_of(host, [block.successors for block in machine.blocks])
        frequencies = [8.0 ** flow.depth(block) for block in range(len(machine.blocks))]
        request = RegallocRequest(TARGET, DEFAULT, machine, registers, flow, frequencies)
        allocated = AllocatedFunction(machine, host.call(request))
        parts.append(host.call(EmitRequest(TARGET, DEFAULT, [allocated], [], False)).assembly)
    parts.append(host.call(EmitRequest(TARGET, DEFAULT, [], module.data, True)).assembly)
    return "".join(parts)


def flow_of(host, targets):
    return host.call(CfgRequest(TARGET, DEFAULT, "f", targets))


def without_callee_saved(registers):
    classes = [
        RegisterClass(each.name, [number for number in each.order if number not in CALLEE_SAVED])
        for each in registers.classes
    ]
    return RegisterFile(registers.registers, classes)


def link_library(assembly, folder):
    run_ok("as", "--fatal-warnings", "-o", folder / "code.o", input=assembly)
    run_ok("ld", "-shared", "-Bsymbolic", folder / "code.o", "-o", folder / "code.so")
    return ctypes.CDLL(str(folder / "code.so"))


def load_library(text, folder):
    """The functions of the IR text, ready to call. They may call `@nothing`."""
    return link_library(assembly_of(text + "function @nothing() {\nb0:\nreturn\n}\n"), folder)
