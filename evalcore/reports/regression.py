"""The report on predicted numbers."""

from math import isnan

from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ..metrics import mae, mse, r2, rmse
from ..text.words import _
from .baselines import best_constant
from .digits import apart, number, with_span
from .jackknife import ROUNDING, Draws
from .means import Mean
from .result import Estimate, Report, headlines, on_deciding_rows, report, sure_sign, verdict
from .scoring import as_numbers, of_errors


def regression_report(
    y_true: ArrayLike, y_pred: ArrayLike, *, groups: ArrayLike | None = None
) -> Report:
    """How good are these predicted numbers, against a constant guess and allowing for luck?

    `groups` names each row's person or source, where rows share one.

    >>> regression_report([1, 2, 3], [1, 2, 4])["R²"].value
    0.5
    """
    truth, predicted = as_numbers(y_true=y_true, y_pred=y_pred)
    draws, estimates, verdicts = Draws(len(truth), groups), {}, {}
    for key, metric in [("MAE", mae), ("RMSE", rmse), ("MSE", mse), ("R²", r2)]:
        ((rule, constant),) = best_constant(metric, truth).items()
        score = of_errors(metric, truth, predicted, draws)
        estimates[key] = Estimate.of(score.value, score.interval(), metric(truth, constant), rule)
        if metric in (mae, r2):
            test = score.gap(of_errors(metric, truth, constant, draws))
            verdicts[key] = verdict(key, estimates[key], test, greater_is_better=metric is r2)
    said = headlines(verdicts["R²"], verdicts["MAE"])
    remarks = [*_on_r2(estimates["R²"]), *_on_bias(truth, predicted, draws)]
    return report(estimates, said, on_deciding_rows(truth, {"": predicted}), remarks, draws)


def _on_r2(fit: Estimate) -> list[str]:
    if isnan(fit.value) or fit.value == 0:
        return []
    share = number(100 * abs(fit.value), apart(fit.value, 1, fit.places) - 2) + "%"
    if fit.value < 0:
        return [
            _(
                "The squared error is {share} more than that of always guessing the mean.",
                share=share,
            )
        ]
    return [
        _(
            "The squared error is {share} less than that of always guessing the mean. R² is not a "
            "share of right answers.",
            share=share,
        )
    ]


def _on_bias(truth: Array, predicted: Array, draws: Draws) -> list[str]:
    """A paired t-test of the truth against the predictions."""
    actual, stated = (Mean(v.mean(), draws, v, ROUNDING * abs(v)) for v in (truth, predicted))
    bias, test = float((truth - predicted).mean()), actual.gap(stated)
    if sure_sign(test, bias) > 0:
        return [
            _("The predictions run low, on average by {size}.", size=with_span(bias, *test[:2]))
        ]
    if sure_sign(test, bias) < 0:
        size = with_span(-bias, -test.high, -test.low)
        return [_("The predictions run high, on average by {size}.", size=size)]
    return []
