"""Small programs in strict C89, with no undefined behaviour, that print a checksum.

A program is a few topics. Each adds what it needs at file scope, and gives the body of a function
that feeds its results to `mix`. What is implementation-defined is taken to be as on x86-64 Linux.
"""

from __future__ import annotations

from random import Random

from c89.core.conformance.generated.programs import (
    arithmetic,
    control,
    declarations,
    lexical,
    records,
)
from c89.core.conformance.generated.programs.draft import Draft

_TOPICS = (
    lexical.macros,
    records.records,
    control.control_flow,
    declarations.declarators,
    records.calls,
    arithmetic.conversions,
    lexical.spellings,
    control.register_pressure,
    declarations.constants,
    declarations.scopes,
    arithmetic.floating,
)
_TOPICS_PER_PROGRAM = 4


def generated_program(seed: int) -> str:
    """Any three seeds in a row have all the topics between them."""
    draft = Draft(Random(seed))
    calls = []
    for number in range(_TOPICS_PER_PROGRAM):
        topic = _TOPICS[(seed * _TOPICS_PER_PROGRAM + number) % len(_TOPICS)]
        draft.function(f"static void {topic.__name__}(void)", topic(draft))
        calls.append(f"{topic.__name__}();")
    draft.function("int main(void)", [*calls, r'printf("%lx\n", checksum);', "return 0;"])
    return draft.text()
