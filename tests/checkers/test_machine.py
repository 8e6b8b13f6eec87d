"""The machine-function checker refuses each kind of malformed function."""

from c89.contracts.machine import Address, MachineBlock, VirtualValue
from c89.contracts.passes import MachinePassAnswer, MachinePassRequest
from c89.plugins.cfg_std.analysis import analyse
from tests.machine_functions import block, define, function_of, instruction, register_file, use
from tests.support import DEFAULT, TARGET, Faults

faults = Faults("machine")
MIXED = [VirtualValue(0, 8), VirtualValue(1, 8), VirtualValue(0, 4)]


def rewritten(*blocks, values=3, keeps=()):
    """A pass is given an empty function, and answers with these blocks."""
    given = function_of(block(), values=0)
    request = MachinePassRequest(TARGET, DEFAULT, given, register_file(2), analyse([[]]))
    return request, MachinePassAnswer(function_of(*blocks, values=values), list(keeps))


def after_v0(*operands, values=3, **fields):
    return rewritten(block(instruction(define(0)), instruction(*operands, **fields)), values=values)


@faults.breaks("register-file")
def register_in_two_classes():
    request, answer = rewritten(block())
    request.registers.classes[1].order.append(0)
    return request, answer


@faults.breaks("reference")
def unknown_value():
    return after_v0(use(7))


@faults.breaks("reference")
def unknown_block():
    return rewritten(block(to=[4]))


@faults.breaks("reference")
def address_of_no_operand():
    return after_v0(use(0), address=Address(base=1))


@faults.breaks("reference")
def place_in_no_frame_object():
    return after_v0(places=(Address(frame_object=3),))


@faults.breaks("size")
def value_without_width():
    return rewritten(block(), values=[VirtualValue(0, 0)])


@faults.breaks("size")
def odd_alignment_of_arguments():
    request, answer = rewritten(block())
    answer.function.outgoing_alignment = 24
    return request, answer


@faults.breaks("frequency")
def negative_frequency():
    request, answer = rewritten(block())
    answer.function.blocks[0].frequency = -1.0
    return request, answer


@faults.breaks("same-frame")
def growth_forgotten():
    request, answer = rewritten(block())
    request.function.grows_stack = True
    return request, answer


@faults.breaks("terminator")
def empty_block():
    return rewritten(MachineBlock([], [], [], []))


@faults.breaks("terminator")
def jump_with_an_operand():
    return rewritten(block(instruction(define(0)), to=[1], tests=[0]), block())


@faults.breaks("edges")
def critical_edge():
    return rewritten(block(to=[1, 2]), block(to=[2]), block())


@faults.breaks("edges")
def unreachable_block():
    return rewritten(block(), block())


@faults.breaks("arguments")
def missing_argument():
    return rewritten(block(to=[1]), block(takes=[0]))


@faults.breaks("arguments")
def argument_of_another_width():
    first = block(instruction(define(0)), to=[1], passes=[0])
    return rewritten(first, block(takes=[2]), values=MIXED)


@faults.breaks("single-definition")
def defined_twice():
    return after_v0(define(0))


@faults.breaks("dominance")
def used_by_its_own_definition():
    return after_v0(define(1), use(1))


@faults.breaks("dominance")
def defined_in_the_other_branch():
    return rewritten(block(to=[1, 2]), block(instruction(define(0))), block(instruction(use(0))))


@faults.breaks("operand")
def fixed_to_another_class():
    return after_v0(use(0, "fixed", 2))


@faults.breaks("operand")
def reuse_of_a_memory_operand():
    return after_v0(define(1, "reuse", 1), use(0, "any"))


@faults.breaks("fixed-conflict")
def two_results_in_one_register():
    return after_v0(define(1, "fixed", 0), define(2, "fixed", 0))


@faults.breaks("fixed-conflict")
def late_use_in_a_clobber():
    return after_v0(use(0, "fixed", 0, late=True), clobbers=1)


@faults.breaks("copy")
def copy_between_classes():
    return after_v0(define(1), use(0), is_copy=True, values=MIXED)


@faults.breaks("remake")
def remake_with_an_input():
    values = [VirtualValue(0, 8), VirtualValue(0, 8, can_remake=True)]
    return after_v0(define(1), use(0), values=values)


@faults.breaks("home")
def parameter_with_a_home():
    values = [VirtualValue(0, 8), VirtualValue(0, 8, home=0)]
    first = block(instruction(define(0)), to=[1], passes=[0])
    return rewritten(first, block(takes=[1]), values=values)


@faults.breaks("kept-analysis")
def new_block_with_the_flow_kept():
    return rewritten(block(to=[1]), block(), keeps=["cfg"])


test_fault_is_refused = faults.test()
