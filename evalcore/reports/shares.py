"""A plain share, such as accuracy or recall: Wilson's interval, and McNemar's test for a gap."""

from collections.abc import Sequence
from math import isnan, sqrt

import numpy as np
from numpy import ndarray as Array

from ..text.words import _
from .intervals import Interval, Score, effective_wilson, no_interval, t_test, wilson
from .jackknife import Count, Draws, mean_shifts, spread_of
from .t_distribution import Z, p_value


class Share(Score):
    """Each draw had `tries` cases, of which `hits` count. Two models share the same `tries`."""

    def __init__(self, value: float, draws: Draws, hits: Array, tries: Array) -> None:
        super().__init__(value, draws)
        self.hits, self.tries = hits[tries > 0], tries[tries > 0]

    def _obstacle(self) -> Interval | None:
        if len(self.tries) == 1 and self.tries[0] > 1 and self.draws.n > 1:
            return no_interval("the cases that count are all in one group")
        return super()._obstacle()

    def _interval(self) -> Interval:
        cases = self.tries.sum()
        share = self.hits.sum() / cases
        if cases == len(self.tries):
            return wilson(share, cases)
        spread = spread_of(mean_shifts(self.hits, self.tries))
        return effective_wilson(share, spread, cases, len(self.tries))

    def _gap(self, other: "Share") -> Interval:
        lead, cases = self.hits - other.hits, self.tries.sum()
        if cases == len(self.tries):
            return mcnemar(float(np.sum(lead > 0)), float(np.sum(lead < 0)), len(lead))
        gap, spread = float(lead.sum() / cases), spread_of(mean_shifts(lead, self.tries))
        if np.ptp(lead / self.tries) == 0:  # any variance is the computer's rounding
            spread = spread._replace(variance=0)
        return t_test(gap, spread, _("paired t-test by group")).within(-1.0, 1.0)

    def _rests_on(self, other: "Share", reach: float) -> Count:
        lead = abs(self.hits - other.hits)
        return Count(int(lead.sum()), int(np.count_nonzero(lead)))


def class_interval(metric: str, value: float, draws: Draws, counts: Sequence[Array]) -> Interval:
    """For a class's precision, recall or F1, given each draw's TP, FP and FN."""
    tp, fp, fn = counts
    tries = tp + {"precision": fp, "recall": fn, "f1": fp + fn}[metric]
    found = Share(value, draws, tp, tries).interval()
    if metric != "f1" or isnan(found.low):
        return found
    method = _("{method}, converted from TP / (TP + FP + FN)", method=found.method)
    return found.converted(lambda s: 2 * s / (1 + s)).holding(value)._replace(method=method)


def mcnemar(a_only: float, b_only: float, n: int) -> Interval:
    """Only the rows on which two models disagree can tell them apart.

    The interval is Tango's: every gap that his score test does not reject. At a gap of 0 that
    test is McNemar's, so the two always agree.

    >>> [round(end, 3) for end in mcnemar(1, 7, 21)[:2]]
    [-0.517, -0.026]
    """

    def rejected(gap: float) -> bool:
        # The likeliest share of rows that B alone gets, given this gap, solves a quadratic.
        linear = gap * (2 * n - a_only + b_only) - a_only - b_only
        root = sqrt(max(linear**2 + 8 * n * b_only * gap * (1 - gap), 0))
        variance = n * ((root - linear) / (2 * n) + gap * (1 - gap))
        return (a_only - b_only - n * gap) ** 2 > Z**2 * variance

    def end(outside: float) -> float:
        inside = (a_only - b_only) / n
        for _halving in range(60):
            middle = (inside + outside) / 2
            inside, outside = (inside, middle) if rejected(middle) else (middle, outside)
        return inside

    z = (a_only - b_only) / sqrt(max(a_only + b_only, 1))
    return Interval(end(-1.0), end(1.0), _("McNemar's test, with Tango's interval"), p_value(z))
