"""Every allocator's answer for a random machine function satisfies the checker."""

import pytest

from c89.contracts.checkers.machine import check_function
from c89.contracts.checkers.regalloc import check
from tests.machine_functions import random_request
from tests.properties.sampling import seeds
from tests.support import TESTS, new_host

EXAMPLE = f"regalloc={TESTS.parent / 'examples' / 'spill_everything.py'}"


@pytest.mark.parametrize("register_count", [2, 3, 5, 12])
def test_random_functions(register_count):
    plugins = "regalloc_linear", "regalloc_color", EXAMPLE
    hosts = [new_host(plugin, check=False) for plugin in plugins]
    for seed in seeds(120):
        request = random_request(seed, register_count)
        check_function(request.function, request.registers)
        for host in hosts:
            check(request, host.call(request))
