import pytest

from c89.contracts.cfg import CfgRequest
from c89.core.kit.frequencies import estimate_frequencies
from tests.support import DEFAULT, TARGET, new_host


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        pytest.param([[1, 2], [3], [3], []], [1, 0.5, 0.5, 1], id="diamond"),
        pytest.param([[1], [2], [2, 3], [1, 4], []], [1, 8, 64, 8, 1], id="nested-loops"),
        pytest.param([[1], [2, 3], [1, 4], [], []], [1, 8, 8, 0.5, 0.5], id="two-exits"),
        pytest.param(
            [[1, 2], [], [3, 4, 5], [], [], []], [1, 0.25, 0.75, 0.25, 0.25, 0.25], id="table"
        ),
    ],
)
def test_estimate(targets, expected):
    flow = new_host().call(CfgRequest(TARGET, DEFAULT, "f", targets))
    assert estimate_frequencies(flow) == expected
