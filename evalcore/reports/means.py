"""A mean over rows, such as MAE or log loss: the paired t-test, and an interval for skew."""

from math import cbrt, exp, inf, log, sqrt
from operator import neg
from typing import Any

import numpy as np
from numpy import ndarray as Array

from .._support.undefined import Undefined
from ..text.words import _
from .intervals import Interval, Score, no_interval, t_test
from .jackknife import ROUNDING, Count, Draws, mean_shifts, spread_of
from .t_distribution import LEVEL, critical


class Mean(Score):
    """The mean of `values`, which cannot pass `most`. Two within `rounding` count as equal."""

    def __init__(
        self, value: float, draws: Draws, values: Array, rounding: Array, most: float = inf
    ) -> None:
        super().__init__(value, draws)
        self.values, self.rounding, self.most = values, rounding, most

    def shifts(self, values: Array, rounding: Array) -> Array:
        """All 0 if the draws' means differ only by rounding."""
        sums, sizes = self.draws.sums(values), self.draws.sizes
        alike = abs(sums - sizes * values.mean()) <= sizes * rounding.max()
        if alike.all() and np.ptp(np.sign(sums)) == 0:
            return np.zeros(len(sums))
        return mean_shifts(sums, sizes)

    def _interval(self) -> Interval:
        found = willink(float(self.values.mean()), self.shifts(self.values, self.rounding))
        return found.within(0.0 if self.values.min() >= 0 else -inf, self.most)

    def _gap(self, other: "Mean") -> Interval:
        return self._paired(other)[0]

    def _rests_on(self, other: "Mean", reach: float) -> Count:
        return self.draws.count(abs(self.values - other.values) > self.rounding + other.rounding)

    def _paired(self, other: "Mean") -> tuple[Interval, float, Array]:
        """The t-test on each row's difference; that difference's mean; and its shifts."""
        lead, rounding = self.values - other.values, self.rounding + other.rounding
        lead = np.where(abs(lead) <= rounding, 0, lead)
        gap, shifts = float(lead.mean()), self.shifts(lead, rounding)
        method = _("paired t-test by group") if self.draws.grouped else _("paired t-test")
        test = t_test(gap, spread_of(shifts), method)
        if test.p_value < LEVEL and abs(gap) <= ROUNDING * abs(self.values).mean():
            test = no_interval("the scores are so large that the gap is lost in rounding")
        return test, gap, shifts


class MeanMark(Mean):
    """Marks have a top and a bottom, so no long tail to allow for."""

    def _interval(self) -> Interval:
        spread = spread_of(self.shifts(self.values, self.rounding))
        return t_test(self.value, spread, _("Student's t"))


class RootMean(Mean):
    """RMSE. Its test is that of MSE, so the two never name different winners."""

    def _interval(self) -> Interval:
        return super()._interval().converted(sqrt)

    def _root_shifts(self) -> Array:
        left_out = self.values.mean() + self.shifts(self.values, self.rounding)
        return np.sqrt(left_out.clip(0)) - self.value

    def _gap(self, other: "RootMean") -> Interval:  # type: ignore[override]
        test, top, shifts = self._paired(other)  # √A − √B is (A − B) / (√A + √B)
        below = self._root_shifts() + other._root_shifts()
        return fieller(test, top, shifts, self.value + other.value, below)


class RSquared(Mean):
    """R²: one less the ratio of two mean squared errors, the model's and the mean's."""

    def __init__(self, value: float, model: Mean, baseline: Mean) -> None:
        super().__init__(value, model.draws, model.values, model.rounding)
        self.baseline = baseline

    def gap(self, other: Any) -> Interval:
        """R² is already a gap from always guessing the mean, so there its interval is the test."""
        if self._obstacle() or self._is_the_mean() == other._is_the_mean():
            return super().gap(other)
        if self._is_the_mean():
            return other.gap(self).converted(neg)
        return self._checked(self._interval(), other)

    def _is_the_mean(self) -> bool:
        return bool((abs(self.values - self.baseline.values) <= self.rounding).all())

    def _interval(self) -> Interval:
        """On the ratio's logarithm (the delta method), so that one extreme true value, which
        swells the baseline's error and its variance alike, cannot hide a plain win."""
        ours, theirs = float(self.values.mean()), float(self.baseline.values.mean())
        if ours == 0:
            return no_interval("every prediction is exact", "", 0.0)
        shifts = self.shifts(self.values, self.rounding) / ours
        shifts -= self.shifts(self.baseline.values, self.baseline.rounding) / theirs
        method = _("t, on the log of the ratio of squared errors")
        found = t_test(log(ours) - log(theirs), self.draws.spread(shifts), method)
        return found.converted(lambda end: 1 - exp(min(end, 700))).holding(self.value)

    def _gap(self, other: Mean) -> Interval:
        test, top, shifts = self._paired(other)
        below = self.shifts(self.baseline.values, self.baseline.rounding)
        return fieller(test, -top, -shifts, float(self.baseline.values.mean()), below)


def willink(mean: float, shifts: Array) -> Interval:
    """Student's interval, bent to allow for skew (Willink's form of Hall's transformation).

    A sample that happens to lack the large errors has a low mean and a low variance at once, so
    the plain interval is too short on the side of the tail.
    """
    n, spread, method = len(shifts), spread_of(shifts), _("Willink's skew-corrected t")
    if spread.variance == 0 or n < 3:
        return t_test(mean, spread, _("Student's t"))
    error, t = sqrt(spread.variance), critical(spread.df)
    pulls = -shifts / sqrt(shifts @ shifts)  # leaving out a high value shifts the mean down
    a = float((pulls**2) @ pulls) * sqrt(n * (n - 1)) / (n - 2) / 6  # skewness / 6√n

    def bent(r: float) -> float:
        """(∛(1 + 6a(r − a)) − 1) / 2a, in a form that holds at a = 0."""
        root = cbrt(1 + 6 * a * (r - a))
        return 3 * (r - a) / (root**2 + root + 1)

    return Interval(mean - bent(t) * error, mean - bent(-t) * error, method)


def fieller(test: Interval, top: float, above: Array, bottom: float, below: Array) -> Interval:
    """For `top / bottom`: every ratio r at which the t-test finds `top - r * bottom` could be 0.

    `above` and `below` are the shifts of the two, and `test` is the t-test at r = 0.
    """
    if isinstance(test.low, Undefined):
        return test
    n, ratio = len(above), top / bottom
    scale = critical(n - 1) * sqrt((n - 1) / n) / bottom
    across, below = scale * (above - ratio * below), scale * below
    # The ends are `ratio + d`, for the two d that solve d² = Σ(across − d · below)².
    a, b, c = 1 - float(below @ below), float(across @ below), float(across @ across)
    if a <= 0:
        return no_interval("a few extreme rows or groups set the scale of the gap", *test[2:])
    reach = sqrt(b**2 + a * c)
    method = _("{test}, with Fieller's interval", test=test.method)
    return Interval(ratio - (b + reach) / a, ratio + (reach - b) / a, method, test.p_value)
