"""The two ways to a 95% interval: Wilson's for a plain share, and pulls for everything else.

A row's *pull* is how far it moves a score. Independent pulls add up like the sides of a right
triangle, so the root of their summed squares is the standard error. A small sample can lack
the rows that would pull hardest, so each end of an interval also allows for a few unseen rows
that pull its way.
"""

from dataclasses import dataclass
from math import erfc, nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy import ndarray as Array

from .._support.undefined import Undefined

Z = 1.959964  # 95% of a bell curve lies within this many standard deviations
UNSEEN = 3  # a kind of row that should turn up three times is absent from 1 sample in 20


class Interval(NamedTuple):
    """`p_value` is below 0.05 exactly when the interval leaves out 0."""

    low: float
    high: float
    p_value: float = nan

    def within(self, least: float, most: float) -> "Interval":
        return self._replace(low=max(self.low, least), high=min(self.high, most))


def no_interval(reason: str, p_value: float | None = None) -> Interval:
    none = Undefined(reason)
    return Interval(none, none, none if p_value is None else p_value)


def share_interval(successes: int, n: int) -> Interval:
    """Wilson's interval, moved out by half a case at each end because counts are whole.

    >>> [round(end, 2) for end in share_interval(5, 7)[:2]]
    [0.3, 0.95]
    """

    def end(count: float, z: float) -> float:
        if not 0 < count < n:
            return float(count > 0)
        return (count + z**2 / 2 + z * sqrt(count * (n - count) / n + z**2 / 4)) / (n + z**2)

    if n == 0:
        return no_interval("there is no case to count")
    return Interval(end(successes - 0.5, -Z), end(successes + 0.5, Z))


@dataclass(frozen=True)
class Pulls:
    """Each row's pull; and for each class, the least and the most that one more row could pull."""

    rows: Array
    least: Array
    most: Array

    def __sub__(self, other: "Pulls") -> "Pulls":
        """The pulls on a difference. Where two models fare alike on a row, its pulls cancel."""
        return Pulls(self.rows - other.rows, self.least - other.most, self.most - other.least)

    def error(self, direction: float, unseen: float = UNSEEN) -> float:
        """The standard error upwards (+1) or downwards (−1)."""
        hardest = self.most.max() if direction > 0 else self.least.min()
        return sqrt(np.sum(self.rows**2) + unseen * hardest**2)

    def interval(self, value: float) -> Interval:
        down, up = self.error(-1), self.error(+1)
        luck = p_value(value, down if value > 0 else up)
        return Interval(value - Z * down, value + Z * up, luck)


def p_value(gap: float, error: float) -> float:
    """How often a bell curve with this standard deviation strays at least `gap` from its centre."""
    return erfc(abs(gap) / error / sqrt(2)) if error else float(gap == 0)
