"""Intervals for errors in predicted numbers, where nothing bounds what an unseen row may do."""

from collections.abc import Callable
from math import isclose, log

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.words import _
from ..metrics import mae, r2, rmse
from .intervals import Interval, Pulls, Z, no_interval, p_value

FEWEST_ROWS = 10
NEAR, FAR = 0.5, 5  # unseen rows, at each end of an interval
LIMIT = 1e50  # an interval for squared errors needs their fourth powers
SAME = _("every row gives the same result, so luck cannot be measured")
HEAVY = _("the errors have a heavy tail, and a few rows decide the result")


def checked(**columns: ArrayLike) -> list[Array]:
    """The truth, then each prediction."""
    arrays = {name: inputs.numbers(values, name) for name, values in columns.items()}
    inputs.same_length(**arrays)
    truth, *_ = found = list(arrays.values())
    if max(abs(values).max() for values in found) > LIMIT or 0 < np.ptp(truth) < 1 / LIMIT:
        raise ValueError("These numbers are too large or too small to square. Change their units.")
    return found


def gap(metric: Callable[..., float], truth: Array, a: Array, b: Array) -> Interval:
    """For `metric` of `a` less that of `b`. A single model's error is its gap from the truth."""
    if len(truth) < FEWEST_ROWS:
        return no_interval(_("there are fewer than {n} rows", n=FEWEST_ROWS))
    errors = [abs(truth - a), abs(truth - b)]
    if abs(errors[0] - errors[1]).max() <= 1e-12 * max(abs(truth).max(), errors[0].max()):
        return no_interval(SAME, 1.0)  # what differs is rounding
    losses = errors if metric is mae else [each**2 for each in errors]
    # The gap is sum(top) / sum(bottom). With one top, MSE, RMSE and R² share one verdict.
    top, bottom = losses[0] - losses[1], np.ones(len(truth))
    if metric is r2:
        top, bottom = -top, (truth - truth.mean()) ** 2
    elif metric is rmse and top.any():  # √A − √B is (A − B) / (√A + √B)
        halves = [(each / root + root) / 2 for each in losses if (root := each.mean() ** 0.5)]
        bottom = np.sum(halves, axis=0)
    side = 1 if top.sum() > 0 else -1
    near, far, luck = _positive_ratio(side * top, bottom)

    worst = [_outlier(each) for each in errors]
    leader = int(losses[1].sum() < losses[0].sum())
    if _decides(worst[leader], top):
        return no_interval(HEAVY)
    if any(_decides(row, top - top.sum() / bottom.sum() * bottom) for row in worst):
        return no_interval(HEAVY, luck)
    if np.isnan([near, far]).any():
        return no_interval(_("a few true values lie far from all the others"), luck)
    if isclose(near, far, rel_tol=1e-11):
        return no_interval(SAME, luck)
    return Interval(near, far, luck) if side > 0 else Interval(-far, -near, luck)


def _error(values: Array, direction: int) -> float:
    """The standard error of a sum. An unseen row is as extreme as the most extreme one seen.

    Errors are skewed, so the far end allows for more such rows than the end that faces 0.
    """
    pulls = values - values.mean()
    return Pulls(pulls, pulls, pulls).error(direction, FAR if direction > 0 else NEAR)


def _positive_ratio(top: Array, bottom: Array) -> Interval:
    """Every ratio r for which the sum of `top - r * bottom` is within Z errors of 0 (Fieller)."""
    total, size = top.sum(), bottom.sum()

    def end(direction: int) -> float:
        if Z * _error(-bottom, +1) > 0.95 * size:  # the divisor itself could be 0
            return np.nan
        ratio = 0.0
        for _step in range(500):
            last, ratio = (
                ratio,
                (total + direction * Z * _error(top - ratio * bottom, direction)) / size,
            )
            if isclose(ratio, last, rel_tol=1e-13):
                return float(ratio)
        return np.nan

    # One huge win swells the standard error, but is no reason for doubt: try it trimmed too.
    trimmed = np.minimum(top, max(-top.min(), np.median(top)))
    sure = (trimmed.sum() - Z * _error(trimmed, -1)) / size
    luck = min(p_value(max(each.sum(), 0), _error(each, -1)) for each in (top, trimmed))
    near = end(-1)
    return Interval(max(near, float(sure)) if sure > 0 else near, end(+1), luck)


def _outlier(errors: Array) -> int | None:
    """The worst row, if it is further out than even an exponential tail goes 1 time in 50."""
    wrong = np.count_nonzero(errors)
    is_far = wrong and errors.max() > (log(wrong) + 4) * errors.sum() / wrong
    return int(errors.argmax()) if is_far else None


def _decides(row: int | None, values: Array) -> bool:
    """Whether this one row makes over a tenth of the variance."""
    if row is None:
        return False
    squares = (values - values.mean()) ** 2
    return squares[row] > squares.sum() / 10
