"""The metrics for predicted classes and for predicted numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from math import nan, sqrt
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support.averages import averaged, class_counts
from ._support.classes import label_pair, numbered, positives
from ._support.inputs import number_pair
from ._support.signatures import Metric, standing_for
from ._support.tables import ShownAsTable, Table
from ._support.undefined import Undefined, or_else, ratio


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """What share of the predictions are right?

    >>> accuracy(["cat", "dog", "dog", "owl"], ["cat", "dog", "cat", "owl"])
    0.75
    """
    truth, predicted = label_pair(y_true, y_pred)
    return float(np.mean(truth == predicted))


def error_rate(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """What share of the predictions are wrong?"""
    truth, predicted = label_pair(y_true, y_pred)
    return float(np.mean(truth != predicted))


def balanced_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """What would accuracy be if the classes were equally common? The mean of their recalls.

    >>> balanced_accuracy([1, 0, 0, 0], [0, 0, 0, 0])
    0.5
    """
    truth, predicted = label_pair(y_true, y_pred)
    classes, class_of_row = numbered(truth)
    if len(classes) == 1:
        return Undefined("the cases are all of one class")
    recalls = np.bincount(class_of_row, truth == predicted) / np.bincount(class_of_row)
    return float(recalls.mean())


def outcomes(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Any = None) -> "Outcomes":
    """How many hits, false alarms, misses and correct rejections? (`.tp .fp .fn .tn`)

    >>> outcomes([1, 1, 1, 0, 0], [1, 0, 0, 1, 0]).fn
    2
    """
    actual, flagged = positives(pos_label, y_true=y_true, y_pred=y_pred)
    return Outcomes(
        tp=int(np.count_nonzero(actual & flagged)),
        fp=int(np.count_nonzero(~actual & flagged)),
        fn=int(np.count_nonzero(actual & ~flagged)),
        tn=int(np.count_nonzero(~actual & ~flagged)),
    )


def from_labels(formula: Callable[..., Any]) -> Metric:
    """Turn a formula of the four counts into a metric that takes labels and counts them."""

    def metric(
        y_true: ArrayLike,
        y_pred: ArrayLike,
        pos_label: Any = None,
        zero_division: float = nan,
        average: str = "binary",
    ) -> float:
        if average != "binary":  # "macro", "weighted" or "micro"
            return averaged(formula, class_counts(y_true, y_pred)[1], average, zero_division)
        c = outcomes(y_true, y_pred, pos_label)
        return or_else(formula(c.tp, c.fp, c.fn, c.tn), zero_division)

    return standing_for(formula, metric)


@from_labels
def precision(tp: int, fp: int, fn: int, tn: int) -> float:
    """Of the cases predicted positive, what share really are?"""
    return ratio(tp, tp + fp, "nothing was predicted positive")


@from_labels
def recall(tp: int, fp: int, fn: int, tn: int) -> float:
    """Of the cases that really are positive, what share were found?"""
    return ratio(tp, tp + fn, "no case is actually positive")


@from_labels
def specificity(tp: int, fp: int, fn: int, tn: int) -> float:
    """Of the cases that really are negative, what share were left alone?"""
    return ratio(tn, tn + fp, "no case is actually negative")


@from_labels
def f1(tp: int, fp: int, fn: int, tn: int) -> float:
    """Are precision and recall both high? Their harmonic mean."""
    return ratio(2 * tp, 2 * tp + fp + fn, "no positives, actual or predicted")


def _of_counts(metric: Any) -> Any:
    return property(lambda c: metric.__wrapped__(c.tp, c.fp, c.fn, c.tn))


@dataclass(frozen=True, repr=False)
class Outcomes(ShownAsTable):
    """The four counts. Each may be an array, with a count for each threshold."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    precision = _of_counts(precision)
    recall = _of_counts(recall)
    specificity = _of_counts(specificity)
    f1 = _of_counts(f1)

    @property
    def false_positive_rate(self) -> Any:
        return ratio(self.fp, self.fp + self.tn, "no case is actually negative")

    @property
    def accuracy(self) -> Any:
        return ratio(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn, "no cases")

    def cost(self, miss: float, false_alarm: float = 1) -> Any:
        """What the errors cost, given the price of each kind."""
        return miss * self.fn + false_alarm * self.fp

    def table(self) -> Table:
        positive = ["positive", f"TP {self.tp:,}", f"FN {self.fn:,}"]
        negative = ["negative", f"FP {self.fp:,}", f"TN {self.tn:,}"]
        return Table(["truth \\ predicted", "positive", "negative"], [positive, negative])

    def columns(self) -> dict[str, Any]:
        names = [*vars(self), "precision", "recall", "f1", "false_positive_rate"]
        return {name: np.atleast_1d(getattr(self, name)) for name in names}


def residuals(y_true: ArrayLike, y_pred: ArrayLike) -> Array:
    """How far above its prediction is each true value?

    >>> residuals([3, 5], [2, 8])
    array([ 1., -3.])
    """
    truth, predicted = number_pair(y_true, y_pred)
    return truth - predicted


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """How far off is a prediction on average, in the target's units?"""
    return float(abs(residuals(y_true, y_pred)).mean())


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """What is the mean squared error?"""
    return float((residuals(y_true, y_pred) ** 2).mean())


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """How large are the errors, in the target's units, with big ones counting extra?

    >>> rmse([0, 0], [1, 7]), mae([0, 0], [1, 7])
    (5.0, 4.0)
    """
    return sqrt(mse(y_true, y_pred))


def r2(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """How much less squared error is there than from always guessing the mean?"""
    truth, predicted = number_pair(y_true, y_pred)
    if truth.min() == truth.max():
        return Undefined("the true values are all the same")
    model_error = ((truth - predicted) ** 2).sum()
    baseline_error = ((truth - truth.mean()) ** 2).sum()
    return float(1 - model_error / baseline_error)
