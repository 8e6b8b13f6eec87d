"""Wrong answers for the parse checker."""

from c89.contracts.grammar import MOST_NESTING
from c89.contracts.lex import Token
from c89.contracts.parse import Branch, ParseAnswer
from tests.support import Faults
from tests.syntax import Reading, branches

faults = Faults("parse")


def parsed(statement, rule):
    """A right exchange, and its first branch of `rule`."""
    request, answer = Reading(f"f() {{ {statement} }}").parse()
    return (request, answer), next(branches(answer.tree, rule))


@faults.breaks("root")
def no_tree():
    (request, _), _ = parsed(";", "compound")
    return request, ParseAnswer(None)


@faults.breaks("root")
def root_left_out():
    (request, _), function = parsed(";", "function_definition")
    return request, ParseAnswer(function)


@faults.breaks("leaves")
def operands_swapped():
    exchange, difference = parsed("a - b;", "additive")
    difference.children.reverse()
    return exchange


@faults.breaks("leaves")
def operator_changed():
    exchange, difference = parsed("a - b;", "additive")
    difference.children[1] = Token("punctuator", "+", difference.children[1].position)
    return exchange


@faults.breaks("leaves")
def last_declaration_dropped():
    exchange, unit = parsed("} g() {", "translation_unit")
    unit.children.pop()
    return exchange


@faults.breaks("leaves")
def token_invented():
    exchange, unit = parsed(";", "translation_unit")
    unit.children.append(Branch("empty_declaration", [Token("punctuator", ";", 99)]))
    return exchange


@faults.breaks("depth")
def nested_too_deep():
    exchange, statement = parsed("a;", "expression_statement")
    for _ in range(MOST_NESTING):
        statement.children[0] = Branch("string_literal", [statement.children[0]])
    return exchange


@faults.breaks("vocabulary")
def unknown_rule():
    exchange, total = parsed("a + b;", "additive")
    total.rule = "sum"
    return exchange


@faults.breaks("shape")
def wrong_rule():
    exchange, total = parsed("a + b;", "additive")
    total.rule = "multiplicative"
    return exchange


@faults.breaks("shape")
def childless_branch():
    exchange, block = parsed(";", "compound")
    block.children.insert(1, Branch("expression_statement", []))
    return exchange


@faults.breaks("shape")
def declarators_joined_by_an_operator():
    exchange, declaration = parsed("int a, b;", "declaration")
    declaration.children[1:4] = [Branch("comma", declaration.children[1:4])]
    return exchange


@faults.breaks("precedence")
def sum_before_product():
    exchange, total = parsed("a + b * c;", "additive")
    left, plus, product = total.children
    middle, times, right = product.children
    total.rule = "multiplicative"
    total.children = [Branch("additive", [left, plus, middle]), times, right]
    return exchange


@faults.breaks("precedence")
def subtraction_from_the_right():
    exchange, outer = parsed("a - b - c;", "additive")
    inner = outer.children[0]
    rest = Branch("additive", inner.children[2:] + outer.children[1:])
    outer.children = [*inner.children[:2], rest]
    return exchange


@faults.breaks("precedence")
def two_arguments_as_one():
    exchange, call = parsed("g(a, b);", "call")
    call.children[2:5] = [Branch("comma", call.children[2:5])]
    return exchange


@faults.breaks("dangling-else")
def else_given_to_the_outer_if():
    exchange, outer = parsed("if (a) while (b) if (c) d; else e;", "if_statement")
    inner = outer.children[-1].children[-1]
    outer.children += inner.children[5:]
    del inner.children[5:]
    return exchange


test_fault_is_refused = faults.test()
