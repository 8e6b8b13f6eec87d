"""Small programs in strict C89, with no undefined behaviour, that print a checksum.

A program is a few topics. Each adds what it needs at file scope, and gives the body of a function
that feeds its results to `mix`. What is implementation-defined is taken to be as on x86-64 Linux.
"""

from __future__ import annotations

from random import Random

from c89.core.conformance.generated.programs import control
from c89.core.conformance.generated.programs.draft import Draft

_TOPICS = (control.control_flow, control.register_pressure)


def generated_program(seed: int) -> str:
    draft = Draft(Random(seed))
    calls = []
    for topic in _TOPICS:
        draft.function(f"static void {topic.__name__}(void)", topic(draft))
        calls.append(f"{topic.__name__}();")
    draft.function("int main(void)", [*calls, r'printf("%lx\n", checksum);', "return 0;"])
    return draft.text()
