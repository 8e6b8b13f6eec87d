"""`isel` by a model. It gives opcodes and operands; what the table says of them is added here."""

from c89.contracts import x86
from c89.contracts.breach import Breach
from c89.contracts.hooks import hookimpl
from c89.contracts.isel import IselAnswer, IselRequest
from c89.contracts.machine import MachineFunction, RegisterClass, RegisterFile
from c89.core.agent import AgentHost, Json, Piece
from c89.plugins.isel_agent.question import describe, unspeakable_symbol
from c89.plugins.isel_agent.reading import FunctionReader


@hookimpl
def c89_isel(request: IselRequest, host: AgentHost) -> IselAnswer:
    def read(output: Json) -> IselAnswer:
        reader = FunctionReader(request)
        function = reader.read(output["lines"])
        answer = IselAnswer(function, _registers_for(function))
        try:
            host.check(request, answer)
        except Breach as breach:
            raise Breach(breach.rule, reader.in_models_names(breach.detail)) from None
        return answer

    symbol = unspeakable_symbol(request.function)
    if symbol is not None:
        host.decline(f"the model has no way to write the symbol {symbol!r}")
    subject = f"function '{request.function.name}'"
    return host.solve([Piece("select", subject, describe(request), read)])[0]


def _registers_for(function: MachineFunction) -> RegisterFile:
    reserved = set(x86.frame_registers(function))
    whole = x86.REGISTER_FILE
    orders = {each.name: [n for n in each.order if n not in reserved] for each in whole.classes}
    return RegisterFile(whole.registers, [RegisterClass(*each) for each in orders.items()])
