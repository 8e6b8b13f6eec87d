from c89.contracts import typed
from c89.contracts.checkers.typecheck import check
from c89.contracts.typecheck import TypecheckAnswer
from c89.contracts.types import CHAR, INT, LONG, UNSIGNED_INT, Bits, PointerType
from tests.support import Faults, exchanges

faults = Faults("typecheck")

DECLARATIONS = """
struct s { int m, n; unsigned bits : 3; } s;
struct __attribute__((packed)) tight { char pad; int m, bits : 9; } tight;
struct open { int n, items[]; };
const int fixed; int i, j, *p, takes(long), old(); unsigned u; char c; float f;
"""


def answered(statement):
    return exchanges(f"{DECLARATIONS} void test(void) {{ {statement}; }}", "typecheck")[-1]


def plant(rule, statement):
    """The decorated function spoils the right tree for `statement`, or returns another."""

    def register(spoil):
        def fault():
            request, answer = answered(statement)
            other = spoil(answer.expression or answer.initializer)
            return request, answer if other is None else TypecheckAnswer(other)

        faults.plant(rule, spoil.__name__, fault)

    return register


@faults.breaks("answer-kind")
def no_answer():
    return answered("i")[0], TypecheckAnswer(None)


@plant("answer-kind", "int x = 1")
def expression_for_initializer(initializer):
    return initializer.values[0].value


@plant("context-type", "switch (c)")
def unpromoted_switch(conversion):
    return conversion.operand


@plant("value-or-object", "i")
def missing_load(load):
    return load.source


@plant("value-or-object", "i = fixed")
def store_to_const(assignment):
    assignment.target = assignment.value.source


@plant("operand-types", "i + c")
def missing_conversion(sum):
    sum.right = sum.right.operand


@plant("operand-types", "c + c")
def missing_promotion(sum):
    return typed.Arithmetic(CHAR, 0, "+", sum.left.operand, sum.right.operand)


@plant("operand-types", "(double) i")
def float_to_pointer(cast):
    return typed.Convert(PointerType(INT), 0, cast, True)


@plant("constant-range", "1u")
def negative_unsigned(constant):
    constant.value = -1


@plant("constant-range", '"abc"')
def missing_terminator(address):
    address.operand.data = b"abc"


@plant("variable-symbol", "i")
def unknown_symbol(load):
    load.source.symbol = 999


@plant("variable-symbol", "i")
def retyped_variable(load):
    load.type = load.source.type = LONG


@plant("member-layout", "s.n")
def misplaced_member(load):
    load.source.offset = 2


@plant("member-layout", "s.bits")
def widened_bit_field(load):
    load.source.bits = Bits(0, 4)


@plant("pointer-scale", "p + 1")
def unscaled_sum(sum):
    sum.scale = 1


@plant("pointer-scale", "p++")
def unscaled_increment(update):
    update.scale = 1


@plant("call-signature", "takes(i)")
def unconverted_argument(call):
    call.arguments[0] = call.arguments[0].operand


@plant("call-signature", "old(f)")
def unpromoted_argument(call):
    call.arguments[0] = call.arguments[0].operand


@plant("call-signature", "takes(i)")
def missing_argument(call):
    call.arguments.clear()


@plant("initializer-layout", "int x[] = {1, 2}")
def short_array(initializer):
    initializer.type.length = 1


@plant("initializer-layout", "struct s x = {1, 2}")
def parts_out_of_order(initializer):
    initializer.values.reverse()


@plant("initializer-layout", "struct s x = {1, 2, 3}")
def bit_field_stored_whole(initializer):
    initializer.values[2].bits = None


@plant("initializer-layout", 'char x[2] = "ab"')
def uncut_string(initializer):
    string = initializer.values[0].value
    string.data, string.type.length = b"ab\0", 3


@plant("usual-conversions", "i < u")
def signed_comparison(comparison):
    comparison.left = comparison.left.operand
    comparison.right = typed.Convert(INT, 0, comparison.right, False)


@plant("usual-conversions", "s.bits - i")
def unsigned_bit_field(difference):
    right = typed.Convert(UNSIGNED_INT, 0, difference.right, False)
    return typed.Arithmetic(UNSIGNED_INT, 0, "-", difference.left.operand, right)


@plant("follows-source", "i + j")
def lost_variable(sum):
    sum.right = sum.left


@plant("follows-source", "i + j")
def other_operator(sum):
    sum.operator = "-"


@plant("follows-source", "p - 1")
def wrong_direction(difference):
    difference.scale = 4


@plant("follows-source", "old()")
def repeated_call(call):
    return typed.Comma(INT, 0, call, call)


@plant("follows-source", "i + ({ j++; })")
def lost_statements(sum):
    sum.right = typed.IntegerConstant(INT, 0, 0)


@plant("follows-source", "__builtin_expect(i, j++)")
def lost_expectation(comma):
    return comma.right


@plant("member-layout", "tight.m")
def forgotten_packing(load):
    load.source.alignment = 0


@plant("member-layout", "tight.bits")
def packed_bit_field_in_a_whole_unit(load):
    load.source.bits.packed_bytes = 0


@plant("variable-symbol", "(int){1}")
def literal_without_a_local(load):
    load.source.symbol = 999


@plant("operand-types", "__builtin_alloca(i)")
def unconverted_size(allocation):
    allocation.size = allocation.size.operand


@plant("initializer-layout", "static struct open x = {1, {2, 3}}")
def short_flexible_member(initializer):
    initializer.flexible_size = 4


test_faults = faults.test()


def test_a_plugin_may_fold_constants():
    request, answer = answered("i + -(2 * 3)")
    answer.expression.right = typed.IntegerConstant(INT, 0, -6)
    check(request, answer)
