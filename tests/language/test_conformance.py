"""docs/conformance.md, and the constraints that errors are taken to show."""

import pytest

from c89.contracts.constraints import CONSTRAINTS
from tests.language.suite import REFUSED, verified
from tools import conformance

# Cases that look alike, or whose errors are worded alike.
BROKEN = {
    "6.1_lexical/keyword_as_name": ["6.1.2-keyword"],
    "6.1_lexical/stray_paste": ["6.1.5-macro-operators"],
    "6.3_assignment/compound_integer_plus_pointer": ["6.3.16.2-additive-assignment"],
    "6.3_assignment/compound_pointer_multiply": ["6.3.16.2-other-assignment"],
    "6.3_assignment/integer_from_pointer": ["6.3.16.1-simple-assignment"],
    "6.3_binary/add_to_void_pointer": ["6.3.6-addition"],
    "6.3_binary/equal_incompatible": ["6.3.9-equality"],
    "6.3_binary/multiply_pointer": ["6.3.5-multiplicative"],
    "6.3_binary/order_incompatible": ["6.3.8-relational"],
    "6.3_postfix/increment_value": ["6.3.2.4-postfix-operand"],
    "6.3_postfix/subscript_void_pointer": ["6.3.2.1-subscript"],
    "6.3_unary_and_casts/cast_pointer_to_floating": [],
    "6.3_unary_and_casts/prefix_increment_value": ["6.3.3.1-prefix-operand"],
    "6.4_constant_expressions/call": ["6.4-operators", "6.5.7-constant-initialiser"],
    "6.4_constant_expressions/variable": ["6.5.7-constant-initialiser"],
    "6.5_declarations/conflicting_block_extern": [],
    "6.5_declarations/conflicting_types": ["6.5-compatible-types"],
    "6.6_statements/if_struct": ["6.6.4.1-if-condition"],
    "6.6_statements/while_struct": ["6.6.5-loop-condition"],
    "6.7_definitions/object_twice": [],
    "6.7_definitions/static_object_twice": ["6.7-one-definition"],
    "6.8_directives/line_bad_file_name": [],
    "syntax/missing_semicolon": [],
    "syntax/statement_at_file_scope": [],
}


def test_a_case_counts_only_for_the_constraints_that_it_breaks(tmp_path):
    report = verified([REFUSED / f"{name}.c" for name in BROKEN], [], tmp_path)
    assert dict(zip(sorted(BROKEN), (case["constraints"] for case in report["cases"]))) == BROKEN


def test_the_constraints_are_in_the_order_of_their_clauses():
    clauses = [[int(part) for part in name.partition("-")[0].split(".")] for name in CONSTRAINTS]
    assert clauses == sorted(clauses)


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [([], "untested"), (["pass", "pass"], "passes"), (["pass", "fail", "skip"], "1 of 3 pass")],
)
def test_a_status_comes_from_the_verdicts(verdicts, status):
    assert conformance.status_of([{"verdict": verdict} for verdict in verdicts]) == status


@pytest.mark.slow
def test_every_case_passes_and_the_page_is_current():
    report = conformance.run_suite()
    assert [case["path"] for case in report["cases"] if case["verdict"] != "pass"] == []
    assert conformance.PAGE.read_text() == conformance.page(report), "run `make generate`"
