"""The report on predicted numbers."""

from dataclasses import replace
from math import isnan, sqrt

import numpy as np
from numpy.typing import ArrayLike

from .._support.words import _
from .._support.writing import percent, written
from ..metrics import mae, mse, r2, residuals, rmse
from . import amounts
from .comparison import compare
from .result import Estimate, Report, against_baseline, report


def regression_report(y_true: ArrayLike, y_pred: ArrayLike) -> Report:
    """How good are these predicted numbers, against a constant guess and allowing for luck?

    Intervals need at least 10 rows, and are withheld where a few huge errors decide the score.

    >>> regression_report([1, 2, 3], [1, 2, 4])["R²"].value
    0.5
    """
    truth, predicted = amounts.checked(y_true=y_true, y_pred=y_pred)
    mean, median = np.full(len(truth), truth.mean()), np.full(len(truth), np.median(truth))
    absolute, squared = (
        amounts.gap(metric, truth, predicted, truth).within(0.0, np.inf)[:2]
        for metric in (mae, mse)
    )
    roots = [end if isnan(end) else sqrt(end) for end in squared]
    fit, rule = (
        compare(truth, predicted, mean, r2),
        _("always the mean"),
    )  # R² is a gap from the mean
    estimates = {
        "MAE": Estimate.of(
            mae(truth, predicted), absolute, mae(truth, median), _("always the median")
        ),
        "RMSE": Estimate.of(rmse(truth, predicted), roots, rmse(truth, mean), rule),
        "MSE": Estimate.of(mse(truth, predicted), squared, mse(truth, mean), rule),
        "R²": Estimate(fit.a, fit.low, min(fit.high, 1.0), fit.b, rule),
    }
    notes = _on_errors(residuals(truth, predicted), fit.a)
    if not isnan(fit.a) and len(truth) >= amounts.FEWEST_ROWS:
        notes.append(against_baseline("R²", rule, replace(fit, high=estimates["R²"].high)))
    return report(estimates, notes)


def _on_errors(errors: np.ndarray, fit: float) -> list[str]:
    n, bias, squares = len(errors), float(errors.mean()), errors**2
    notes = []
    if fit >= 0:
        size = _("over 99.9%") if fit > 0.999 and errors.any() else percent(fit, 1)
        notes.append(
            _(
                "The squared error is {share} less than that of always guessing the mean. R² is "
                "not a share of right answers.",
                share=size,
            )
        )
    elif fit < 0:
        notes.append(
            _(
                "The squared error is {share} more than that of always guessing the mean.",
                share=percent(-fit, 1),
            )
        )
    if n < amounts.FEWEST_ROWS:
        return notes
    if abs(bias) > max(3 / sqrt(n), 0.1) * errors.std():
        low = _("The predictions run low, by {size} on average.", size=written(bias))
        high = _("The predictions run high, by {size} on average.", size=written(-bias))
        notes.append(low if bias > 0 else high)
    if squares.max() > squares.sum() / 2:
        notes.append(
            _(
                "One row, at position {row}, makes {share} of the squared error. Look at it "
                "before you trust RMSE or R².",
                row=squares.argmax(),
                share=percent(squares.max() / squares.sum()),
            )
        )
    return notes
