import pytest

from c89.contracts.checkers.consteval import check
from c89.contracts.consteval import (
    ConstevalAnswer,
    FloatValue,
    IntegerValue,
    StringAddress,
    SymbolAddress,
)
from tests.constants import evaluated
from tests.support import Faults

faults = Faults("consteval")

NO_VALUE = {"form": "none", "value": None, "obstacle": "it is too hard"}


def changed(expression, **fields):
    request, answer = evaluated(expression)
    for name, value in fields.items():
        setattr(answer, name, value)
    return request, answer


def plant(rule, name, expression, **fields):
    faults.plant(rule, name, lambda: changed(expression, **fields))


plant("value-or-obstacle", "form_without_value", "1", value=None)
plant("value-or-obstacle", "no_reason", "x", obstacle="")
plant("value-or-obstacle", "call_passed_over", "0 && f()", obstacle="")
plant("value-fits-type", "negative_unsigned", "0u - 1", value=IntegerValue(-1))
plant("value-fits-type", "integer_for_double", "1.0", value=IntegerValue(1))
plant("static-address", "other_string", '"a"', value=StringAddress(b"b\0", 0))
plant("recomputed-value", "floored_quotient", "-7 / 2", value=IntegerValue(-4))
plant("recomputed-value", "rounded_late", "0.1 + 0.2", value=FloatValue(0x3FD3333333333333))
plant("recomputed-value", "unscaled_index", 'L"a" + 1', value=StringAddress(b"a" + bytes(7), 1))
plant("not-constant", "zero_divisor", "1 / 0", form="integral", value=IntegerValue(0))
plant("not-constant", "call", "f() && 0", form="folded", value=IntegerValue(0))
plant("not-constant", "variable", "x", form="folded", value=IntegerValue(0))
plant("strictest-form", "floating_operand", "(int) -1.0", form="integral")
plant("strictest-form", "unevaluated_variable", "0 && x", form="initializer")
plant("strictest-form", "too_lax", "1 + 1", form="initializer")
plant("strictest-form", "address_given_up", "&a[1]", **NO_VALUE)
plant("overflow-flag", "hidden", "2147483647 + 1", overflowed=False)
plant("overflow-flag", "unsigned", "0u - 1", overflowed=True)


@faults.breaks("static-address")
def automatic_object():
    request, _ = evaluated("&local")
    address = SymbolAddress(request.expression.operand.symbol, 0)
    return request, ConstevalAnswer("initializer", address)


test_faults = faults.test()


@pytest.mark.parametrize("expression", ["0 && x", "(long) &x", "&a[1] - a", "1 ? &x : &y"])
def test_a_plugin_need_not_fold_more_than_the_standard_asks(expression):
    check(*changed(expression, **NO_VALUE))


def test_a_plugin_may_fold_more_than_the_default_does():
    check(*changed("x * 0", form="folded", value=IntegerValue(0)))
