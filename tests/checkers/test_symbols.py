"""Wrong typed units, each refused by the rule that it breaks."""

import copy
import functools

import pytest

from c89.contracts import typed, unit
from c89.contracts.breach import Breach
from c89.contracts.checkers.symbols import check
from c89.contracts.consteval import IntegerValue, SymbolAddress
from c89.contracts.types import INT, LONG, VOID, ArrayType, Field, RecordType
from tests.support import Faults, exchanges

SOURCE = """
#include <stdarg.h>
struct pair { int first; char *second; } pair = { 1, "two" };
static int hidden;
int sum(int count, ...) {
    va_list list;
    va_start(list, count);
    return count;
}
int choose(key) char key; {
    int value = 1;
    { int value = 2; value; }
    switch (key) { case 1: break; case 2: goto end; }
    if (value) end: return value;
}
int nested(int n) {
    switch (n) { default: return ({ again: if (n--) goto again; (int){n}; }); }
}
"""

faults = Faults("symbols")


@functools.cache
def right_exchange():
    (exchange,) = exchanges(SOURCE, "symbols")
    return exchange


class Parts:
    """A fresh copy of the right answer, with names for the parts that faults change."""

    def __init__(self):
        self.request, self.answer = copy.deepcopy(right_exchange())
        self.unit = self.answer.unit
        self.symbols = {entry.name: entry for entry in self.unit.symbols.values()}
        self.pair = self.unit.objects[0]
        self.sum, self.choose, self.nested = self.unit.functions
        (self.inner_block,) = self.nested.inner_blocks
        self.statements = self.choose.body.statements
        self.initialize, self.inner, self.switch, self.test = self.statements
        self.outer_value = self.initialize.symbol


def breaks(rule):
    def register(change):
        def fault():
            parts = Parts()
            change(parts)
            return parts.request, parts.answer

        faults.plant(rule, change.__name__, fault)

    return register


def test_the_right_answer_passes_until_it_is_changed():
    parts = Parts()
    check(parts.request, parts.answer)
    parts.statements.append(unit.Goto(0, 99))
    with pytest.raises(Breach, match="in 'choose', a goto leads to label 99"):
        check(parts.request, parts.answer)


@breaks("scope-tree")
def scope_inside_itself(parts):
    parts.unit.scopes[1].parent = 1


@breaks("symbol-entry")
def automatic_object_with_linkage(parts):
    parts.symbols["pair"].storage = "automatic"


@breaks("one-entity")
def linked_name_twice(parts):
    parts.unit.symbols[999] = copy.copy(parts.symbols["hidden"])
    parts.unit.symbols[999].scope = 1


@breaks("record-layout")
def field_past_the_end(parts):
    parts.unit.records[parts.pair.type.record].fields[1].offset = 16


@breaks("record-layout")
def record_inside_itself(parts):
    record = parts.pair.type.record
    parts.unit.records[record].fields = [Field("again", RecordType(record, False, ""), 0)]


@breaks("declared-names")
def static_name_exported(parts):
    parts.symbols["hidden"].linkage = "external"


@breaks("definitions")
def function_dropped(parts):
    parts.unit.functions.pop()


@breaks("definitions")
def external_definition_taken_for_inline(parts):
    parts.unit.functions[0].is_inline_definition = True


@breaks("definitions")
def tentative_definition_dropped(parts):
    parts.unit.objects.pop()


@breaks("definitions")
def object_defined_twice(parts):
    parts.unit.objects.append(parts.pair)


@breaks("definition-type")
def object_of_another_type(parts):
    parts.unit.objects[1].type = LONG


@breaks("definition-type")
def incomplete_local(parts):
    local = parts.sum.body.locals[0]
    local.type = ArrayType(local.type.element, None)


@breaks("static-values")
def parts_out_of_order(parts):
    parts.pair.values.reverse()


@breaks("static-constant")
def integer_out_of_range(parts):
    parts.pair.values[0].value = IntegerValue(1 << 31)


@breaks("static-constant")
def address_of_a_local(parts):
    parts.pair.values[1].value = SymbolAddress(parts.outer_value, 0)


@breaks("parameters")
def parameter_dropped(parts):
    parts.choose.parameters.clear()


@breaks("parameters")
def old_style_parameter_not_promoted(parts):
    (parameter,) = parts.choose.parameters
    parameter.passed_as = parameter.type


@breaks("locals")
def use_after_the_block(parts):
    parts.statements.append(parts.inner.statements.pop())


@breaks("locals")
def local_of_two_blocks(parts):
    parts.inner.locals += parts.choose.body.locals


@breaks("shadowing")
def outer_local_used(parts):
    parts.inner.statements[1].expression.source.symbol = parts.outer_value


@breaks("initializers")
def part_past_the_end(parts):
    parts.initialize.initializer.values[0].offset = 4


@breaks("expressions")
def variable_used_without_a_load(parts):
    parts.test.condition = parts.test.condition.source


@breaks("expressions")
def void_condition(parts):
    parts.test.condition = typed.Convert(VOID, 0, parts.test.condition, True)


@breaks("labels")
def label_lost(parts):
    parts.test.then = parts.test.then.body


@breaks("labels")
def label_placed_twice(parts):
    parts.statements.append(parts.test.then)


@breaks("switch-cases")
def case_repeated(parts):
    parts.switch.cases[1].value = 1


@breaks("switch-cases")
def case_leads_out_of_the_body(parts):
    parts.switch.default = parts.test.then.label


@breaks("jumps")
def continue_in_a_switch(parts):
    parts.switch.body.statements.append(unit.Continue(0))


@breaks("inner-blocks")
def inner_block_lost(parts):
    parts.nested.inner_blocks = ()


@breaks("inner-blocks")
def inner_block_run_from_two_places(parts):
    (switch,) = parts.nested.body.statements
    parts.nested.body.statements.append(switch.body.statements[0].body)


@breaks("inner-blocks")
def inner_block_without_its_value(parts):
    parts.inner_block.value = None


@breaks("inner-blocks")
def goto_into_an_inner_block(parts):
    parts.nested.body.statements.append(unit.Goto(0, parts.inner_block.body.statements[0].label))


@breaks("inner-blocks")
def switch_into_an_inner_block(parts):
    parts.nested.body.statements[0].default = parts.inner_block.body.statements[0].label


@breaks("locals")
def compound_literal_of_no_block(parts):
    parts.inner_block.body.locals.clear()


@breaks("returns")
def result_not_converted(parts):
    parts.statements.append(unit.Return(0, typed.IntegerConstant(LONG, 0, 1)))


@breaks("va-start")
def va_start_with_fixed_arguments(parts):
    parts.choose.body.locals += parts.sum.body.locals
    parts.statements.append(parts.sum.body.statements[0])
    parts.sum.body = unit.Block(0, [], [unit.Return(0, typed.IntegerConstant(INT, 0, 0))])


test_faults = faults.test()
