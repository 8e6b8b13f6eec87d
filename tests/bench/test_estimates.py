"""The statistics, on fixed samples."""

import math
import random

import pytest

from c89.core.bench.estimates import critical_t, exact, geometric_mean, judge, paired
from c89.core.bench.timing import in_turn

FLOOR = 0.02


def noisy(generator, scale, rounds=12):
    """Times that wander by a tenth, of which one in ten is disturbed."""
    return [
        scale * generator.lognormvariate(0, 0.1) * (1.8 if generator.random() < 0.1 else 1)
        for _ in range(rounds)
    ]


@pytest.mark.parametrize(
    ("confidence", "freedom", "tabled"),
    [(0.95, 1, 12.706), (0.95, 2, 4.303), (0.95, 7, 2.365), (0.99, 10, 3.169), (0.95, 120, 1.980)],
)
def test_critical_values_are_students(confidence, freedom, tabled):
    assert critical_t(confidence, freedom) == pytest.approx(tabled, abs=1e-3)


def test_a_small_sample_gets_the_plain_t_interval():
    ratio = judge(paired([math.exp(each) for each in (0.9, 1.0, 1.1)], [1, 1, 1]), 1, FLOOR)
    margin = 4.303 * 0.1 / math.sqrt(3)
    logarithms = [math.log(each) for each in (ratio.low, ratio.value, ratio.high)]
    assert logarithms == pytest.approx([1 - margin, 1, 1 + margin], abs=1e-3)
    assert ratio.verdict == "slower"


def test_drift_and_outliers_do_not_move_the_ratio():
    baseline = [1 + step for step in range(12)]
    samples = [each / 2 for each in baseline]
    samples[3] *= 50
    baseline[7] *= 50
    ratio = judge(paired(samples, baseline), 8, FLOOR)
    assert (ratio.low, ratio.value, ratio.high) == pytest.approx((0.5, 0.5, 0.5))
    assert ratio.verdict == "faster"


def test_what_counts_as_noise():
    steady = [1.0] * 12
    assert judge(paired([1.01] * 12, steady), 1, FLOOR).verdict == "noise"
    assert judge(paired([1.03] * 12, steady), 1, FLOOR).verdict == "slower"
    assert judge(paired([1.03] * 12, steady), 1, FLOOR, is_same=True).verdict == "noise"
    once = judge(geometric_mean([paired([3], [1])]), 1, FLOOR)
    assert (once.low, once.high, once.verdict) == (None, None, "noise")
    assert judge(paired([0, 0], [0, 0]), 1, FLOOR).value == 1


def test_the_geometric_mean_of_exact_counts():
    ratio = judge(geometric_mean([exact(8, 1), exact(1, 2)]), 1, FLOOR)
    assert (ratio.low, ratio.value, ratio.high) == pytest.approx((2, 2, 2))


def test_intervals_cover_the_truth_and_equal_sides_are_noise():
    generator = random.Random(89)
    trials, programs = 200, 8
    misses = mean_misses = false_alarms = 0
    for _ in range(trials):
        found = [paired(noisy(generator, 1), noisy(generator, 1)) for _ in range(programs)]
        ratios = [judge(each, programs, FLOOR) for each in found]
        mean = judge(geometric_mean(found), 1, FLOOR)
        misses += any(not each.low <= 1 <= each.high for each in ratios)
        mean_misses += not mean.low <= 1 <= mean.high
        false_alarms += any(each.verdict != "noise" for each in [*ratios, mean])
    assert max(misses, mean_misses) <= 0.08 * trials
    assert false_alarms <= 0.05 * trials


def test_a_large_difference_shows_through_the_noise():
    generator = random.Random(89)
    found = [paired(noisy(generator, 2), noisy(generator, 1)) for _ in range(8)]
    assert {judge(each, 8, FLOOR).verdict for each in found} == {"slower"}
    mean = judge(geometric_mean(found), 1, FLOOR)
    assert 1.7 < mean.low < mean.high < 2.3


def test_the_order_rotates():
    assert ["".join(in_turn("abc", number)) for number in range(4)] == ["abc", "bca", "cab", "abc"]
