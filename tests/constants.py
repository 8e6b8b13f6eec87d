"""Asks `consteval` about an expression that is written in C."""

from c89.contracts.consteval import ConstevalRequest
from tests.support import DEFAULT, TARGET, exchanges, new_host

DECLARATIONS = "struct s { int m; long a[4]; } s, many[3]; int x, y, a[8], f(void);"


def evaluated(expression):
    """The request and its checked answer. `local` is an automatic variable."""
    source = f"{DECLARATIONS} void test(int local) {{ {expression}; }}"
    question, typed = exchanges(source, "typecheck")[-1]
    request = ConstevalRequest(TARGET, DEFAULT, typed.expression, question.symbols)
    return request, new_host().call(request)
