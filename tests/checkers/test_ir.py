"""The IR's checker refuses a pass that breaks any rule."""

import random

from c89.contracts.cfg import ControlFlow
from c89.contracts.checkers.dominators import Dominance, immediate_dominators
from c89.contracts.checkers.ir import check
from c89.contracts.ir import Constant
from c89.contracts.passes import (
    FunctionPassAnswer,
    FunctionPassRequest,
    ModulePassAnswer,
    ModulePassRequest,
)
from c89.contracts.text.ir_parser import parse_module
from tests.support import DEFAULT, TARGET, Faults

VALID = """ir 1
file "a.c"
data @table size 16 align 8 {
  0: "abcd"
  8: @helper
}
function @f(%n:i32, %pair:{size 16 align 8, 0: i64, 8: f64}) -> i32 {
  $slot = stack size 4 align 4
entry:
  lifetime_start $slot
  store i32 $slot, 7 at 0:2:1
  branch %n, left, right
left:
  %one:i32 = add %n, 1
  %two:i32 = mul %one, 2
  jump join
right:
  %wide:i64 = sext %n
  %real:f64 = bitcast %wide
  switch %n [1: join, 2: join] default join
join:
  %merged:i32 = phi [left: %two, right: 0]
  %answer:i32 = call @helper(%merged)
  return %answer
}
function @helper(%n:i32) -> i32 internal {
entry:
  return %n
}
"""

faults = Faults("ir")


def edited(old, new):
    assert old in VALID
    return parse_module(VALID.replace(old, new))


def module_pass(module):
    return ModulePassRequest(TARGET, DEFAULT, parse_module(VALID)), ModulePassAnswer(module)


def function_pass(module, keeps=()):
    unused_flow = ControlFlow([], [], [], [], [], [])
    request = FunctionPassRequest(TARGET, DEFAULT, parse_module(VALID).functions[0], unused_flow)
    return request, FunctionPassAnswer(module.functions[0], list(keeps))


def plant(rule, name, old, new, as_answer=function_pass):
    faults.plant(rule, name, lambda: as_answer(edited(old, new)))


plant("edges", "edge_to_entry", "jump join", "jump entry")
plant("reachable", "orphan_block", "branch %n, left, right", "jump left")
plant("dominance", "use_off_the_path", "@helper(%merged)", "@helper(%two)")
plant("dominance", "use_before_definition", "add %n, 1", "add %two, 1")
plant("dominance", "use_of_itself", "add %n, 1", "add %one, 1")
plant("dominance", "phi_from_the_other_arm", "right: 0", "right: %two")
plant("phi", "missing_predecessor", ", right: 0", "")
plant("phi", "extra_predecessor", "right: 0", "right: 0, entry: 0")
plant("phi", "wrong_type", "right: 0", "right: %wide")
plant("operand-types", "mixed_widths", "add %n, 1", "add %n, 1:i64")
plant("operand-types", "missing_operand", "add %n, 1", "add %n")
plant("operand-types", "bitcast_to_another_size", "%real:f64", "%real:f32")
plant("access", "wrong_type", "store i32 $slot, 7", "store i64 $slot, %n")
plant("access", "odd_alignment", "$slot, 7", "$slot, 7 align 3")
plant(
    "signature", "pure_with_aggregate", "@helper(%merged)", "@helper(%pair:{size 4 align 4}) pure"
)
plant("signature", "va_start_without_ellipsis", "lifetime_start $slot", "va_start $slot")
plant(
    "aggregate",
    "scalar_outside",
    "@helper(%merged)",
    "@helper(%pair:{size 4 align 4, 0: i64})",
)
plant("stack-object", "odd_alignment", "size 4 align 4", "size 4 align 0")
plant("stack-object", "lifetime_of_a_parameter", "lifetime_start $slot", "lifetime_start %pair")
plant("terminator", "no_result", "return %answer", "return")
plant("terminator", "branch_on_a_pointer", "branch %n", "branch %pair")
plant("switch-cases", "repeated", "2: join", "1: join")
plant("switch-cases", "out_of_range", "2: join", "0x80000000: join")
plant("same-interface", "renamed", "@f(", "@g(")
plant("same-interface", "other_scalars", "8: f64", "8: i64")
plant("data", "overlap", "8: @helper", "2: @helper", module_pass)
plant("data", "past_the_end", "8: @helper", "9: @helper", module_pass)
plant("symbol-names", "directive_in_a_name", "data @table", r'data @"t\0a.text"', module_pass)
plant("symbol-names", "defined_twice", "data @table", "data @f", module_pass)
plant("symbol-names", "external_with_a_dot", "data @table", "data @table.1", module_pass)
plant("dangling-symbol", "dropped_but_used", "function @helper", "function @other", module_pass)
plant("dangling-symbol", "never_defined", "8: @helper", "8: @.str.0", module_pass)
plant("location", "unknown_file", "at 0:2:1", "at 1:2:1", module_pass)
plant("location", "unknown_inlined_call", "at 0:2:1", "at -1:2:1", module_pass)
plant(
    "location",
    "inlined_by_itself",
    "  $slot =",
    "inlined @g file 0 at -1:2:1\n$slot =",
    module_pass,
)
plant("data", "common_with_bytes", "align 8 {", "align 8 common {", module_pass)
plant("alignment", "odd", "-> i32 internal", "-> i32 align 3 internal", module_pass)
plant("keeps-definitions", "dropped", "data @table", "data @other", module_pass)
plant("keeps-definitions", "hidden_away", "align 8 {", "align 8 internal {", module_pass)


@faults.breaks("keeps-definitions")
def kept_but_dropped():
    before = parse_module(VALID + "data @stamp size 1 align 1 internal kept\n")
    return ModulePassRequest(TARGET, DEFAULT, before), ModulePassAnswer(parse_module(VALID))


@faults.breaks("single-definition")
def parameter_assigned():
    module = parse_module(VALID)
    function = module.functions[0]
    function.blocks[1].instructions[0].result = function.parameters[0]
    return function_pass(module)


@faults.breaks("dominance")
def unknown_value():
    module = parse_module(VALID)
    module.functions[0].blocks[1].instructions[0].arguments[0] = 1000
    return function_pass(module)


@faults.breaks("signature")
def argument_dropped():
    module = parse_module(VALID)
    module.functions[0].blocks[3].instructions[0].arguments.pop()
    return function_pass(module)


@faults.breaks("constant")
def unwrapped_integer():
    module = parse_module(VALID)
    function = module.functions[0]
    function.constants[function.new_value("i32")] = Constant("integer", 1 << 31)
    return function_pass(module)


@faults.breaks("constant")
def stack_object_removed():
    module = parse_module(VALID)
    module.functions[0].stack_objects.clear()
    return function_pass(module)


@faults.breaks("keeps-cfg")
def edge_added():
    return function_pass(edited("2: join", "2: left"), keeps=["cfg"])


test_faults = faults.test()


def test_right_answers_are_accepted():
    check(*module_pass(parse_module(VALID)))
    check(*function_pass(edited("2: join", "2: left")))
    check(*function_pass(edited("left, right", "right, left"), keeps=["cfg"]))


def reached_without(successors, removed):
    reached = set()
    pending = [0]
    while pending:
        block = pending.pop()
        if block != removed and block not in reached:
            reached.add(block)
            pending += successors[block]
    return reached


def test_dominance_matches_its_definition():
    chance = random.Random(0)
    for _ in range(500):
        blocks = range(chance.randint(1, 16))
        successors = [chance.choices(blocks, k=chance.randint(0, 3)) for _ in blocks]
        dominance = Dominance(immediate_dominators(successors))
        reachable = reached_without(successors, None)
        for dominator in blocks:
            dominated = {block for block in blocks if dominance.dominates(dominator, block)}
            assert dominated == reachable - reached_without(successors, dominator), successors
