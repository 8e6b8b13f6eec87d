from c89.core.kit.liveness import live_across
from tests.machine_functions import block, define, instruction, use


def test_a_value_is_not_live_across_its_definition_or_its_last_use():
    code = block(
        instruction(define(1)),
        instruction(define(2), define(4), use(1)),
        instruction(define(3), use(1), use(2)),
        tests=[3],
    )
    assert live_across(code, [0]) == [{0}, {0, 1}, {0}, {0}]
