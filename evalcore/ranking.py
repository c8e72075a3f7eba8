"""Metrics that ask whether the positives outscore the negatives."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .classes import positives, scored_cases
from .classification import Outcomes
from .undefined import Undefined, ratio


def beaten(scores: Array, rivals: Array) -> Array:
    """For each score, how many of the sorted `rivals` it beats. A tie counts as half."""
    below = np.searchsorted(rivals, scores, "left")
    if len(rivals) == 0 or not (rivals.take(below, mode="clip") == scores).any():  # no ties
        return below
    return (below + np.searchsorted(rivals, scores, "right")) / 2


@dataclass(frozen=True)
class Ranking:
    """Each class's scores, from lowest to highest."""

    positives: Array
    negatives: Array

    @cached_property
    def wins(self) -> Array:
        """How many negatives each positive outscores."""
        return beaten(self.positives, self.negatives)

    @property
    def roc_auc(self) -> float:
        wins = self.wins.sum(dtype=np.float64)
        pairs = len(self.positives) * len(self.negatives)
        return ratio(float(wins), pairs, "it needs both positive and negative cases")

    @property
    def average_precision(self) -> float:
        total = self.at_each_positive.precision.sum()
        return ratio(float(total), len(self.positives), "no case is actually positive")

    @cached_property
    def at_each_positive(self) -> Outcomes:
        """The outcomes with the threshold at each positive's own score."""
        fn = np.searchsorted(self.positives, self.positives).astype(np.int64, copy=False)
        tn = np.searchsorted(self.negatives, self.positives).astype(np.int64, copy=False)
        return Outcomes(tp=len(self.positives) - fn, fp=len(self.negatives) - tn, fn=fn, tn=tn)


def ranking(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None) -> Ranking:
    actual, scores, _ = scored_cases(y_true, y_score, pos_label)
    return Ranking(np.sort(scores.compress(actual)), np.sort(scores.compress(~actual)))


def roc_auc(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None) -> float:
    """How often does a positive case outscore a negative one? A tie counts as half.

    >>> roc_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8])
    0.75
    """
    return ranking(y_true, y_score, pos_label).roc_auc


def average_precision(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None) -> float:
    """Going down the ranking, what is the precision, on average, as each positive is found?

    >>> average_precision([1, 0, 0, 1], [0.9, 0.8, 0.7, 0.6])
    0.75
    """
    return ranking(y_true, y_score, pos_label).average_precision


def chance_average_precision(y_true: ArrayLike, pos_label: Any = None) -> float:
    """The mean average precision of random scores. On few rows it is above the share of positives.

    >>> round(chance_average_precision([1, 0]), 2)
    0.75
    """
    actual, _ = positives(y_true, pos_label)
    m, n = int(actual.sum()), len(actual)
    if m == 0:
        return Undefined("no case is actually positive")
    place = np.arange(1, n + 1)  # a positive is equally likely to be at each place
    positives_above = (place - 1) * (m - 1) / max(n - 1, 1)
    return float(np.mean((1 + positives_above) / place))
