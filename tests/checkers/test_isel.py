import functools

from c89.contracts import wire, x86
from c89.contracts.ir import Data, DataAddress, DataBytes, InlinedCall
from c89.contracts.machine import NONE, MachineInstruction, Operand, VirtualValue
from c89.contracts.text.isel import render
from tests.support import Faults, exchanges

faults = Faults("isel")

SOURCE = """
int printf(const char *, ...);
extern int elsewhere;
__attribute__((aligned(32))) int f(int a, int *p, long double x) {
    int r = a > 3 ? a / *p : elsewhere;
    switch (r) { case 0: r++; case 1: r += 2; case 2: r += 3; case 3: printf("%Lf", -x); }
    p = __builtin_alloca(r);
    return r;
}
"""


@functools.cache
def original():
    return [wire.encode(each) for each in exchanges(SOURCE, "isel")[0]]


def selected():
    return [wire.decode(each) for each in original()]


def first(answer, opcode):
    code = [each for block in answer.function.blocks for each in block.instructions]
    return next(each for each in code if each.opcode.startswith(opcode))


def block_of(answer, opcode):
    instruction = first(answer, opcode)
    return next(block for block in answer.function.blocks if instruction in block.instructions)


def breaks(rule):
    """Register a function that spoils a right answer."""

    def register(spoil):
        def fault():
            request, answer = selected()
            spoil(answer)
            return request, answer

        faults.plant(rule, spoil.__name__, fault)

    return register


def test_the_right_answer_passes_and_prints():
    request, answer = selected()
    faults.checker.check(request, answer)
    text = render(request, answer)
    assert "branch.cmp32.mi(g) $3, [frame" in text
    assert "store_x87 [outgoing], [frame" in text


def test_stricter_constraints_and_more_clobbers_pass():
    request, answer = selected()
    first(answer, "idiv32").operands[3].constraint = "register"
    first(answer, "idiv32").clobbers |= 1 << x86.R11
    faults.checker.check(request, answer)


DIRECTIVE = 'a\n.incbin "secret"\n'


@breaks("symbols")
def directive_as_a_callee(answer):
    first(answer, "call_plt").symbol = DIRECTIVE


@breaks("symbols")
def directive_as_a_table(answer):
    first(answer, "jump_table").symbol = DIRECTIVE


@breaks("symbols")
def directive_as_a_literals_name(answer):
    answer.function.data.append(Data(DIRECTIVE, "internal", 1, 1, True, []))


@breaks("symbols")
def directive_as_an_address_in_data(answer):
    answer.function.data.append(Data(".a", "internal", 8, 8, True, [DataAddress(0, DIRECTIVE, 0)]))


@breaks("symbols")
def directive_as_an_inlined_call(answer):
    answer.function.inlined_calls = (InlinedCall(DIRECTIVE, 0, 0, 0),)


@breaks("symbols")
def data_in_place_of_a_callee(answer):
    answer.function.data.append(Data("printf", "internal", 1, 1, True, []))


@breaks("symbols")
def exported_data(answer):
    answer.function.data.append(Data("a", "external", 1, 1, True, []))


@breaks("symbols")
def data_beyond_its_size(answer):
    answer.function.data.append(Data(".a", "internal", 1, 1, True, [DataBytes(0, b"ab")]))


@breaks("same-function")
def made_static(answer):
    answer.function.linkage = "internal"


@breaks("x86-registers")
def stack_pointer_allocatable(answer):
    answer.registers.classes[x86.GENERAL].order.append(x86.RSP)


@breaks("x86-registers")
def scratch_allocatable(answer):
    answer.registers.classes[x86.FLOATING].order.append(x86.SCRATCH_REGISTERS[0])


@breaks("same-function")
def less_aligned(answer):
    answer.function.alignment = 1


@breaks("frame")
def frame_pointer_allocatable(answer):
    answer.registers.classes[x86.GENERAL].order.append(x86.RBP)


@breaks("frame")
def growth_undeclared(answer):
    answer.function.grows_stack = False


@breaks("frame")
def alloca_misaligns(answer):
    first(answer, "alloca").immediates = (-8,)


@breaks("frame")
def alloca_among_the_arguments(answer):
    first(answer, "alloca").address.displacement = 0


@breaks("known-opcode")
def invented_opcode(answer):
    first(answer, "idiv32").opcode = "divide"


@breaks("operand-forms")
def divisor_may_share_rdx(answer):
    first(answer, "idiv32").operands[3].is_late = False


@breaks("operand-forms")
def reads_more_than_the_value(answer):
    answer.function.values[first(answer, "jump_table").operands[0].value].width = 4


@breaks("operand-forms")
def missing_operand(answer):
    first(answer, "idiv32").operands.pop()


@breaks("side-effects")
def call_keeps_r11(answer):
    first(answer, "call").clobbers &= ~(1 << x86.R11)


@breaks("opaque-fields")
def wide_immediate(answer):
    first(answer, "branch.cmp32.mi").immediates = (1 << 40,)


@breaks("opaque-fields")
def no_condition(answer):
    first(answer, "branch").condition = ""


@breaks("opaque-fields")
def missing_place(answer):
    first(answer, "neg_x87").places = first(answer, "neg_x87").places[:1]


@breaks("address-form")
def scale_of_three(answer):
    first(answer, "sext32to64.rm").address.scale = 3


@breaks("address-form")
def base_in_a_slot(answer):
    first(answer, "sext32to64.rm").operands[1].constraint = "any"


@breaks("address-form")
def argument_beyond_its_space(answer):
    answer.function.outgoing_size = 0
    address = first(answer, "store_x87").address
    address.frame_object, address.is_outgoing, address.displacement = NONE, True, 16


@breaks("control-kinds")
def trap_before_the_end(answer):
    answer.function.blocks[0].instructions.insert(1, MachineInstruction("trap", []))


@breaks("control-kinds")
def table_entry_without_a_successor(answer):
    first(answer, "jump_table").immediates += (9,)


@breaks("position-independent")
def library_called_directly(answer):
    first(answer, "call_plt").opcode = "call"


@breaks("position-independent")
def external_data_addressed_directly(answer):
    first(answer, "lea64").address.symbol = "elsewhere"


@breaks("calls-kept")
def call_dropped(answer):
    block_of(answer, "call").instructions.remove(first(answer, "call"))


@breaks("calls-kept")
def wrong_callee(answer):
    first(answer, "call").symbol = "puts"


@breaks("scalar-convention")
def no_count_in_al(answer):
    first(answer, "call").operands.pop()


@breaks("scalar-convention")
def result_in_rdx(answer):
    first(answer, "return").operands[0].which = x86.RDX


@breaks("register-file")
def register_listed_twice(answer):
    answer.registers.classes[x86.GENERAL].order.append(x86.RAX)


@breaks("reference")
def unknown_value(answer):
    first(answer, "return").operands[0].value = 9999


@breaks("size")
def alignment_of_three(answer):
    answer.function.frame_objects[0].alignment = 3


@breaks("frequency")
def negative_frequency(answer):
    answer.function.blocks[0].frequency = -1.0


@breaks("terminator")
def empty_block(answer):
    block_of(answer, "return").instructions.clear()


@breaks("edges")
def edge_to_the_entry(answer):
    block_of(answer, "return").successors.append(0)
    first(answer, "return").operands.clear()


@breaks("arguments")
def missing_argument(answer):
    next(block for block in answer.function.blocks if block.arguments).arguments.clear()


@breaks("single-definition")
def defined_twice(answer):
    block_of(answer, "load_got").instructions.insert(0, first(answer, "load_got"))


@breaks("dominance")
def result_of_one_arm(answer):
    first(answer, "return").operands[0].value = first(answer, "idiv32").operands[0].value


@breaks("operand")
def integer_fixed_in_xmm0(answer):
    first(answer, "return").operands[0].which = x86.XMM0


@breaks("fixed-conflict")
def two_parameters_in_one_register(answer):
    first(answer, "entry").operands[1].which = x86.RDI


@breaks("copy")
def division_marked_as_a_copy(answer):
    first(answer, "idiv32").is_copy = True


@breaks("remake")
def quotient_can_be_remade(answer):
    answer.function.values[first(answer, "idiv32").operands[0].value].can_remake = True


@breaks("home")
def parameter_with_a_home(answer):
    block = next(block for block in answer.function.blocks if block.parameters)
    answer.function.values[block.parameters[0]].home = 0


@breaks("operand-forms")
def stray_operand(answer):
    answer.function.values.append(VirtualValue(x86.GENERAL, 8))
    stray = Operand(len(answer.function.values) - 1, True, True, "register")
    first(answer, "neg_x87").operands.append(stray)


test_fault_is_refused = faults.test()
