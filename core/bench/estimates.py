"""Ratios with confidence intervals, from samples that were taken in pairs.

The two sides of a round ran one after the other, so the logarithm of their ratio is free of slow
drift in the machine's speed. The estimate is the trimmed mean of those logarithms, which a few
disturbed runs cannot move, and its interval is Tukey and McLaughlin's: Student's t on the
winsorised variance. A geometric mean pools the programs' errors, by Welch and Satterthwaite.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["slower", "faster", "noise"]

CONFIDENCE = 0.95
_TRIMMED_SHARE = 0.2
# The clock can read zero for a very short run.
_LEAST_SAMPLE = 1e-7
_MOST_FREEDOM = 200
_WIDEST_MARGIN = math.log(1e6)


@dataclass(frozen=True)
class Estimate:
    """The logarithm of a ratio, and its standard error, which one sample cannot give."""

    logarithm: float
    error: float | None
    freedom: int


@dataclass(frozen=True)
class Ratio:
    value: float
    low: float | None
    high: float | None
    verdict: Verdict


def paired(samples: Sequence[float], baseline: Sequence[float]) -> Estimate:
    logarithms = sorted(
        math.log(max(one, _LEAST_SAMPLE) / max(other, _LEAST_SAMPLE))
        for one, other in zip(samples, baseline, strict=True)
    )
    count = len(logarithms)
    if count == 1:
        return Estimate(logarithms[0], None, 0)
    # A handful of rounds has none to spare.
    cut = int((count - 2) * _TRIMMED_SHARE)
    kept = logarithms[cut : count - cut]
    winsorised = [kept[0]] * cut + kept + [kept[-1]] * cut
    variance = statistics.variance(winsorised) * (count - 1) / (len(kept) * (len(kept) - 1))
    return Estimate(statistics.fmean(kept), math.sqrt(variance), len(kept) - 1)


def exact(count: float, baseline: float) -> Estimate:
    """For what is the same on every run."""
    return Estimate(math.log(count / baseline), 0.0, 1)


def geometric_mean(estimates: Sequence[Estimate]) -> Estimate:
    """Its error is that of measuring these programs. It says nothing of other programs."""
    logarithm = statistics.fmean(each.logarithm for each in estimates)
    variances = [each.error**2 for each in estimates if each.error is not None]
    if len(variances) < len(estimates):
        return Estimate(logarithm, None, 0)
    spread = sum(variance**2 / each.freedom for variance, each in zip(variances, estimates))
    freedom = max(1, round(sum(variances) ** 2 / spread)) if spread else 1
    return Estimate(logarithm, math.sqrt(sum(variances)) / len(estimates), freedom)


def judge(estimate: Estimate, comparisons: int, floor: float, is_same: bool = False) -> Ratio:
    """The intervals of so many `comparisons` all hold at once, by Bonferroni's inequality.

    A difference is real if its whole interval is more than the share `floor` away from 1. There is
    none where the very same thing ran on both sides.
    """
    value = math.exp(estimate.logarithm)
    if estimate.error is None:
        return Ratio(value, None, None, "noise")
    critical = critical_t(1 - (1 - CONFIDENCE) / comparisons, estimate.freedom)
    margin = math.exp(min(critical * estimate.error, _WIDEST_MARGIN))
    low, high = value / margin, value * margin
    if is_same or (low <= 1 + floor and high >= 1 / (1 + floor)):
        return Ratio(value, low, high, "noise")
    return Ratio(value, low, high, "slower" if value > 1 else "faster")


def critical_t(confidence: float, freedom: int) -> float:
    """The t that Student's distribution stays within, on both sides, with this probability."""
    freedom = min(freedom, _MOST_FREEDOM)
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < confidence else (low, angle)
    return math.sqrt(freedom) * math.tan(high)


def _within(angle: float, freedom: int) -> float:
    """P(|t| < √freedom · tan angle), which for whole degrees of freedom is a finite series."""
    is_odd = freedom % 2
    total, term = 0.0, math.cos(angle) if is_odd else 1.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    series = math.sin(angle) * total
    return (angle + series) * 2 / math.pi if is_odd else series
