from c89.contracts.emit import AllocatedFunction
from c89.contracts.passes import AllocatedPassAnswer, AllocatedPassRequest
from c89.contracts.snapshot import snapshot
from tests.support import DEFAULT, TARGET, Faults, exchanges

faults = Faults("allocated_pass")


@faults.breaks("same-interface")
def function_renamed():
    ((request, allocation),) = exchanges("int one(void) { return 1; }", "regalloc")
    given = AllocatedFunction(request.function, allocation)
    changed = snapshot(given)
    changed.function.name = "two"
    return AllocatedPassRequest(TARGET, DEFAULT, given, request.registers), AllocatedPassAnswer(
        changed
    )


test_fault_is_refused = faults.test()
