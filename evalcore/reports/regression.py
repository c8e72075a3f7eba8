"""The report on predicted numbers."""

from math import isnan, sqrt

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..regression import mae, mse, r2, residuals, rmse
from ..tables import written
from .bootstrap import FEWEST_ROWS, ratio_interval
from .intervals import NONE
from .result import INDEPENDENT, Estimate, Report, against_baseline


def regression_report(y_true: ArrayLike, y_pred: ArrayLike, *, seed: int = 0) -> Report:
    """How good are these predicted numbers, against a constant guess and allowing for luck?

    Intervals need at least 10 rows.

    >>> regression_report([1, 2, 3], [1, 2, 4])["R²"].value
    0.5
    """
    truth, predicted = checks.number_pair(y_true, y_pred)
    errors, ones = residuals(truth, predicted), np.ones(len(truth))
    mean, median = ones * truth.mean(), ones * np.median(truth)
    low, high = ratio_interval(errors**2, ones, seed)
    absolute = ratio_interval(abs(errors), ones, seed)
    fit = r2(truth, predicted)
    least, most = NONE if isnan(fit) else ratio_interval(errors**2, (truth - mean) ** 2, seed)
    rule = "always the mean"
    estimates = {
        "MAE": Estimate(mae(truth, predicted), *absolute, mae(truth, median), "always the median"),
        "RMSE": Estimate(rmse(truth, predicted), sqrt(low), sqrt(high), rmse(truth, mean), rule),
        "MSE": Estimate(mse(truth, predicted), low, high, mse(truth, mean), rule),
        "R²": Estimate(fit, 1 - most, 1 - least, r2(truth, mean), rule),
    }
    notes = [*_on_errors(errors, fit), against_baseline("R²", estimates["R²"]), INDEPENDENT]
    return Report(estimates, [*filter(None, notes)])


def _on_errors(errors: np.ndarray, fit: float) -> list[str]:
    n, bias, squares = len(errors), float(errors.mean()), errors**2
    notes = []
    if not isnan(fit):
        notes.append(
            f"The squared error is {abs(fit):.1%} {'less' if fit >= 0 else 'more'} than that of "
            "always guessing the mean. R² is not a share of right answers."
        )
    if n < FEWEST_ROWS:
        return [*notes, f"An interval needs at least {FEWEST_ROWS} rows."]
    if abs(bias) > max(3 / sqrt(n), 0.1) * errors.std():
        direction = "low" if bias > 0 else "high"
        notes.append(f"The predictions run {direction}, by {written(abs(bias))} on average.")
    if squares.max() > squares.sum() / 2:
        notes.append(
            f"One row, at position {squares.argmax()}, makes {squares.max() / squares.sum():.0%} "
            "of the squared error. Look at it before you trust RMSE, R² or their intervals."
        )
    return notes
