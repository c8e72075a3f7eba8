"""The metrics for predicted classes and for predicted numbers."""

from dataclasses import dataclass
from math import nan, sqrt
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support.classes import label_pair, numbered, numbered_pair, positives
from ._support.inputs import number_pair, one_of
from ._support.phrases import no_score
from ._support.tables import ShownAsTable, Table
from ._support.undefined import Undefined, mean, or_else, ratio

AVERAGES = ("macro", "weighted", "micro")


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
    if isinstance(y_true, Outcomes):  # counted already
        return y_true
    actual, flagged = positives(pos_label, y_true=y_true, y_pred=y_pred)
    return Outcomes(
        tp=int(np.count_nonzero(actual & flagged)),
        fp=int(np.count_nonzero(~actual & flagged)),
        fn=int(np.count_nonzero(actual & ~flagged)),
        tn=int(np.count_nonzero(~actual & ~flagged)),
    )


def precision(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Any = None,
    zero_division: float = nan,
    average: str = "binary",
) -> float:
    """Of the cases predicted positive, what share really are?

    >>> precision([1, 0, 0, 1], [1, 1, 0, 0])  # 1 is positive, unless pos_label names another
    0.5
    """
    if average != "binary":  # only for an average over many classes
        return over_classes("precision", y_true, y_pred, average, zero_division)
    c = outcomes(y_true, y_pred, pos_label)  # tp: true positives, fp: false positives
    return ratio(c.tp, c.tp + c.fp, "nothing was predicted positive", zero_division)


def recall(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Any = None,
    zero_division: float = nan,
    average: str = "binary",
) -> float:
    """Of the cases that really are positive, what share were found?"""
    if average != "binary":  # only for an average over many classes
        return over_classes("recall", y_true, y_pred, average, zero_division)
    c = outcomes(y_true, y_pred, pos_label)  # fn: false negatives, or misses
    return ratio(c.tp, c.tp + c.fn, "no case is actually positive", zero_division)


def specificity(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Any = None,
    zero_division: float = nan,
    average: str = "binary",
) -> float:
    """Of the cases that really are negative, what share were left alone?"""
    if average != "binary":  # only for an average over many classes
        return over_classes("specificity", y_true, y_pred, average, zero_division)
    c = outcomes(y_true, y_pred, pos_label)
    return ratio(c.tn, c.tn + c.fp, "no case is actually negative", zero_division)


def f1(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Any = None,
    zero_division: float = nan,
    average: str = "binary",
) -> float:
    """Are precision and recall both high? Their harmonic mean."""
    if average != "binary":  # only for an average over many classes
        return over_classes("f1", y_true, y_pred, average, zero_division)
    c = outcomes(y_true, y_pred, pos_label)
    return ratio(
        2 * c.tp, 2 * c.tp + c.fp + c.fn, "no positives, actual or predicted", zero_division
    )


def _of_counts(metric: Any) -> Any:
    """The counts stand in for the labels, so each formula is written once."""
    return property(lambda counts: metric(counts, counts))


@dataclass(frozen=True, repr=False)
class Outcomes(ShownAsTable):
    """The four counts. Each may be an array, with a count for each threshold or class."""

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


class ClassAverages:
    """Each class takes a turn as the positive one. `metric` is a name, such as "recall"."""

    def __init__(self, y_true: ArrayLike, y_pred: ArrayLike, zero_division: float = nan) -> None:
        self.labels, truth, predicted = numbered_pair(y_true, y_pred)
        k = len(self.labels)
        tp = np.bincount(truth, weights=truth == predicted, minlength=k).astype(np.int64)
        fp = np.bincount(predicted, minlength=k) - tp  # the rest of its column
        fn = np.bincount(truth, minlength=k) - tp  # the rest of its row
        self.counts = Outcomes(tp, fp, fn, len(truth) - tp - fp - fn)
        self.zero_division = zero_division

    def macro(self, metric: str) -> float:
        """The plain mean of the classes' scores."""
        return mean(self._score(metric, self.counts), no_score(metric))

    def weighted(self, metric: str) -> float:
        """The same mean, with each class weighted by its number of cases."""
        scores, cases = self._score(metric, self.counts), self.counts.tp + self.counts.fn
        return mean(scores[cases > 0], no_score(metric), weights=cases[cases > 0])

    def micro(self, metric: str) -> float:
        """Add up the classes' counts first, and score those totals."""
        totals = Outcomes(*(int(count.sum()) for count in vars(self.counts).values()))
        return self._score(metric, totals)

    def _score(self, metric: str, counts: Outcomes) -> Any:
        name = one_of(metric, "metric", ("precision", "recall", "specificity", "f1"))
        return or_else(getattr(counts, name), self.zero_division)


def over_classes(metric: str, y_true: Any, y_pred: Any, average: str, zero: float) -> float:
    averaged = getattr(ClassAverages(y_true, y_pred, zero), one_of(average, "average", AVERAGES))
    return averaged(metric)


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
