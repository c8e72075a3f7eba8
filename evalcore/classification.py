"""The four outcomes, and the metrics that are made of them."""

from dataclasses import dataclass
from math import isnan, nan
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .classes import distinct, numbered, positive_class
from .tables import Shown, Table
from .undefined import Undefined, ratio


@dataclass(frozen=True, repr=False)
class Outcomes(Shown):
    """The four counts and their formulas. Each count may be an array, one for each threshold."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    @property
    def precision(self) -> Any:
        return ratio(self.tp, self.tp + self.fp, "nothing was predicted positive")

    @property
    def recall(self) -> Any:
        return ratio(self.tp, self.tp + self.fn, "no case is actually positive")

    @property
    def f1(self) -> Any:
        return ratio(
            2 * self.tp, 2 * self.tp + self.fp + self.fn, "no positives, actual or predicted"
        )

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
        return Table(
            ["truth \\ predicted", "positive", "negative"],
            [
                ["positive", f"TP {self.tp:,}", f"FN {self.fn:,}"],
                ["negative", f"FP {self.fp:,}", f"TN {self.tn:,}"],
            ],
        )


def outcomes(y_true: ArrayLike, y_pred: ArrayLike, pos_label: Any = None) -> Outcomes:
    """How many hits, false alarms, misses and correct rejections? (`.tp .fp .fn .tn`)

    >>> outcomes([1, 1, 1, 0, 0], [1, 0, 0, 1, 0]).fn
    2
    """
    truth, predicted = checks.label_pair(y_true, y_pred)
    positive = positive_class(distinct(truth, predicted), pos_label)
    actual, flagged = truth == positive, predicted == positive
    return Outcomes(
        tp=int(np.count_nonzero(actual & flagged)),
        fp=int(np.count_nonzero(~actual & flagged)),
        fn=int(np.count_nonzero(actual & ~flagged)),
        tn=int(np.count_nonzero(~actual & ~flagged)),
    )


def precision(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Any = None, zero_division: float = nan
) -> float:
    """Of the cases predicted positive, what share really are? TP / (TP + FP).

    >>> precision([1, 1, 1, 0, 0], [1, 0, 0, 1, 0])
    0.5
    """
    return _or_else(outcomes(y_true, y_pred, pos_label).precision, zero_division)


def recall(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Any = None, zero_division: float = nan
) -> float:
    """Of the cases that really are positive, what share were found? TP / (TP + FN).

    >>> recall([1, 1, 1, 1, 0], [1, 0, 0, 0, 0])
    0.25
    """
    return _or_else(outcomes(y_true, y_pred, pos_label).recall, zero_division)


def f1(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: Any = None, zero_division: float = nan
) -> float:
    """Are precision and recall both high? 2TP / (2TP + FP + FN).

    >>> f1([1, 1, 1, 0, 0], [1, 0, 0, 1, 0])
    0.4
    """
    return _or_else(outcomes(y_true, y_pred, pos_label).f1, zero_division)


def _or_else(value: float, zero_division: float) -> float:
    if not isinstance(zero_division, checks.NUMBER):
        raise ValueError(f"zero_division must be a number such as 0.0, not {zero_division!r}.")
    return float(zero_division) if isnan(value) and not isnan(zero_division) else value


def accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """What share of the predictions are right?

    >>> accuracy(["cat", "dog", "dog", "owl"], ["cat", "dog", "cat", "owl"])
    0.75
    """
    truth, predicted = checks.label_pair(y_true, y_pred)
    return int(np.count_nonzero(truth == predicted)) / len(truth)


def error_rate(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """What share of the predictions are wrong?

    >>> error_rate([1, 0, 0, 0], [0, 0, 0, 0])
    0.25
    """
    truth, predicted = checks.label_pair(y_true, y_pred)
    return int(np.count_nonzero(truth != predicted)) / len(truth)


def balanced_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """What would accuracy be if the classes were equally common? The mean of their recalls.

    >>> balanced_accuracy([1, 0, 0, 0], [0, 0, 0, 0])
    0.5
    """
    truth, predicted = checks.label_pair(y_true, y_pred)
    found, classes = numbered(truth)
    if len(found) == 1:
        return Undefined("the cases are all of one class")
    return float(np.mean(np.bincount(classes, truth == predicted) / np.bincount(classes)))
