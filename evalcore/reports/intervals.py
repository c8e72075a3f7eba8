"""What every kind of score gives, and the intervals that several kinds share."""

from collections.abc import Callable
from math import isnan, nan, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array

from .._support.undefined import Undefined
from ..text.words import _
from .jackknife import ROUNDING, Count, Draws, Spread
from .t_distribution import LEVEL, Z, critical, p_value

FEWEST = 5  # the fewest rows on which a sign test's mid-p value, 0.5 ** rows, is below 0.05


class Interval(NamedTuple):
    """A 95% interval and its method's name. A gap's also has the p-value for a true gap of 0."""

    low: float
    high: float
    method: str
    p_value: float = nan

    def within(self, least: float, most: float) -> "Interval":
        return self._replace(low=max(self.low, least), high=min(self.high, most))

    def holding(self, seen: float) -> "Interval":
        """Stretched, if need be, to hold the score that was seen."""
        return self._replace(low=min(self.low, seen), high=max(self.high, seen))

    def converted(self, scale: Callable[[float], float]) -> "Interval":
        """The same interval on another scale, which may run the other way."""
        if isnan(self.low):
            return self
        low, high = sorted([scale(self.low), scale(self.high)])
        return self._replace(low=low, high=high)


def no_interval(reason: str, method: str = "", p: float | None = None) -> Interval:
    none = Undefined(reason)
    return Interval(none, none, method, none if p is None else p)


class Score:
    """One model's score by one metric. Each kind supplies the last three methods."""

    def __init__(self, value: float, draws: Draws) -> None:
        self.value, self.draws = value, draws

    def interval(self) -> Interval:
        return self._obstacle() or _with_reason(self._interval())

    def gap(self, other: "Score") -> Interval:
        """For this score less that of another model, on the same rows."""
        return self._obstacle() or other._obstacle() or self._checked(self._gap(other), other)

    def _obstacle(self) -> Interval | None:
        if isnan(self.value):
            return no_interval(getattr(self.value, "reason", _("the metric gave no number")))
        if self.draws.n == 1:
            return no_interval(
                _("there is only one group") if self.draws.grouped else _("there is only one row")
            )
        return None

    def _checked(self, test: Interval, other: "Score") -> Interval:
        """Large-sample tests can be sure of a gap that a handful of rows make. No exact test is."""
        if not test.p_value < LEVEL:
            return _with_reason(test)
        behind = self._rests_on(other, 0 if isnan(test.low) else (test.high - test.low) / 2)
        if behind.rows < FEWEST:
            return no_interval(_("the gap rests on fewer than {n} rows", n=FEWEST))
        if behind.draws < min(FEWEST, self.draws.n):  # Student's t allows for few groups in all
            return no_interval(_("the gap rests on fewer than {n} groups", n=FEWEST))
        if test.p_value == 0 and isnan(test.low):  # nothing varies, so only the signs can be tested
            return test._replace(method=_("sign test, mid-p"), p_value=0.5**behind.draws)
        return test

    def _interval(self) -> Interval:
        raise NotImplementedError

    def _gap(self, other: Any) -> Interval:
        raise NotImplementedError

    def _rests_on(self, other: Any, reach: float) -> Count:
        """How many rows, in how many draws, make the gap. `reach` is its interval's margin."""
        raise NotImplementedError


def deciding_class(parts: Array, reach: float) -> int | None:
    """Given each class's part of a gap: the class that makes most of it, if the rest is luck."""
    parts = parts * np.sign(parts.sum())
    rest = parts.sum() - parts.max()
    return int(parts.argmax()) if rest < parts.max() and rest <= reach + ROUNDING else None


def _with_reason(found: Interval) -> Interval:
    """A NaN from the arithmetic becomes a refusal, with its reason."""
    if isnan(found.low + found.high) and not isinstance(found.low, Undefined):
        return no_interval("the score rests on a single row or group")
    return found


def wilson(share: float, n: float) -> Interval:
    """Wilson's interval: every true share from which this one is within 1.96 standard errors.

    >>> [round(end, 2) for end in wilson(5 / 7, 7)[:2]]
    [0.36, 0.92]
    """
    share, pull = float(share), Z**2 / float(n)
    centre, reach = share + pull / 2, sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
    return Interval(low if share > 0 else 0.0, high if share < 1 else 1.0, _("Wilson's"))


def effective_wilson(score: float, spread: Spread, cases: float, draws: float) -> Interval:
    """For any score from 0 to 1: Wilson's interval at Korn and Graubard's effective sample size.

    That is the number of independent cases at which a plain share would vary as this score does,
    less an allowance for few degrees of freedom, and never more than the `cases` there are.

    A perfect score does not vary, so each of the `draws` behind it counts as one case. No lesser
    score may then claim more than a perfect one would; and likewise at 0.
    """
    n, method = cases, _("Wilson's, at the effective sample size")
    if isnan(spread.variance):
        return Interval(nan, nan, method)
    if spread.variance > 0 and 0 < score < 1:
        n = min(score * (1 - score) / spread.variance * (Z / critical(spread.df)) ** 2, cases)
    found = wilson(score, n)
    return Interval(
        min(found.low, wilson(1, draws).low), max(found.high, wilson(0, draws).high), method
    )


def t_test(gap: float, spread: Spread, method: str) -> Interval:
    """Student's interval and test."""
    if spread.variance == 0:
        return no_interval(
            "leaving out any one row or group changes nothing", method, 1.0 * (gap == 0)
        )
    error = sqrt(spread.variance)
    reach = critical(spread.df) * error
    return Interval(gap - reach, gap + reach, method, p_value(gap / error, spread.df))
