"""What the inliner counts in a callee's size, in callees too long to write out as cases."""

import pytest

from c89.contracts.text.ir import render_module
from tests.passes.running import optimise


@pytest.mark.parametrize(
    ("place", "stores", "is_inlined"),
    [("$local", 60, True), ("$local", 120, False), ("@shared", 60, False)],
)
def test_only_so_many_stack_accesses_are_free(place, stores, is_inlined):
    body = "\n".join(f"store i32 {place}, {number}" for number in range(stores))
    text = f"""
        function @callee() {{
          $local = stack size 4 align 4
        entry:
          {body}
          return
        }}
        function @caller() {{
        entry:
          call @callee()
          return
        }}
    """
    assert ("call @callee" not in render_module(optimise(text, "inline"))) == is_inlined
