"""What every kind of score gives, and the intervals that several kinds share."""

from math import isnan, nan, sqrt
from typing import Any, NamedTuple

from .._support.undefined import Undefined
from .._support.words import _
from .jackknife import Draws, Spread
from .student import Z, critical, p_value


class Interval(NamedTuple):
    """A 95% interval and its method's name. A gap's also has the p-value for a true gap of 0."""

    low: float
    high: float
    method: str
    p_value: float = nan

    def within(self, least: float, most: float) -> "Interval":
        return self._replace(low=max(self.low, least), high=min(self.high, most))


def no_interval(reason: str, method: str = "", p: float | None = None) -> Interval:
    none = Undefined(reason)
    return Interval(none, none, method, none if p is None else p)


class Score:
    """One model's score by one metric. Each kind supplies `_interval` and `_gap`."""

    def __init__(self, value: float, draws: Draws) -> None:
        self.value, self.draws = value, draws

    def interval(self) -> Interval:
        return self._obstacle() or _explained(self._interval())

    def gap(self, other: "Score") -> Interval:
        """For this score less that of another model, on the same rows."""
        return self._obstacle() or other._obstacle() or _explained(self._gap(other))

    def _obstacle(self) -> Interval | None:
        if isnan(self.value):
            return no_interval(getattr(self.value, "reason", _("the metric gave no number")))
        if self.draws.n == 1:
            return no_interval(
                _("there is only one group") if self.draws.grouped else _("there is only one row")
            )
        return None

    def _interval(self) -> Interval:
        raise NotImplementedError

    def _gap(self, other: Any) -> Interval:
        raise NotImplementedError


def _explained(found: Interval) -> Interval:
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
    A score of 0 or 1 does not vary, so then each of the `draws` behind it counts as one case.
    """
    n = cases if 0 < score < 1 else draws
    if isnan(spread.variance):
        n = nan
    elif spread.variance > 0 and 0 < score < 1:
        n = min(score * (1 - score) / spread.variance * (Z / critical(spread.df)) ** 2, cases)
    return wilson(score, n)._replace(method=_("Wilson's, at the effective sample size"))


def t_test(gap: float, spread: Spread, method: str) -> Interval:
    """Student's interval and test. If every draw shows one gap, only its sign can be tested."""
    if isnan(spread.variance):
        return Interval(nan, nan, method)
    if spread.variance == 0:
        same = _("the result does not vary from row to row, or from group to group")
        if gap == 0:
            return no_interval(same, method, 1.0)
        return no_interval(same, _("sign test"), 2 * 0.5 ** (spread.df + 1))
    error = sqrt(spread.variance)
    reach = critical(spread.df) * error
    return Interval(gap - reach, gap + reach, method, p_value(gap / error, spread.df))
