"""The metrics for scores: what happens at every threshold at once."""

from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support import classes, inputs, phrases
from ._support.probabilities import (
    class_risks,
    each_against_the_rest,
    is_table,
    risks,
    scored_cases,
)
from ._support.tables import ShownAsTable, Table
from ._support.undefined import mean, ratio
from .metrics import Outcomes
from .text.writing import exactly, shortest_threshold

ROWS_SHOWN = 20
RARE, FEWEST_IN_A_BAND = np.array([0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03]), 20
Labels = ArrayLike | None  # the class of each column in a table of scores, if not in sorted order


@dataclass(frozen=True, repr=False, eq=False)
class Sweep(Outcomes):
    """The outcomes at each distinct score, from the highest threshold to the lowest."""

    thresholds: Array

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    def at(self, threshold: float) -> Outcomes:
        """The outcomes when a score of `threshold` or more counts as positive."""
        if np.isnan(threshold):
            raise ValueError("The threshold is NaN. Pass a number.")
        passed = np.count_nonzero(self.thresholds >= threshold)
        tp, fp = (int(self.tp[passed - 1]), int(self.fp[passed - 1])) if passed else (0, 0)
        return Outcomes(tp, fp, self.positives - tp, self.negatives - fp)

    def cheapest_threshold(self, miss: float, false_alarm: float = 1) -> float:
        """The threshold whose errors cost least: infinity if flagging nothing is cheapest."""
        if inputs.numbers([miss, false_alarm], "the costs").min() < 0:
            raise ValueError("A cost is negative. Pass what each error costs, as 0 or more.")
        costs = self.cost(miss, false_alarm)
        return self._shortened(costs.argmin()) if costs.min() < miss * self.positives else np.inf

    def _shortened(self, step: int) -> float:
        """This step's threshold, with as few digits as flag the same cases."""
        lower = self.thresholds[step + 1] if step + 1 < len(self.thresholds) else -np.inf
        return shortest_threshold(self.thresholds[step], lower)

    def table(self) -> Table:
        total, rows = len(self.thresholds), []
        for step in np.linspace(0, total - 1, min(total, ROWS_SHOWN)).astype(int):
            c = self.at(threshold := self._shortened(step))
            rows.append([exactly(threshold), c.tp, c.fp, c.fn, c.precision, c.recall])
        notes = phrases.some_of(ROWS_SHOWN, total)
        return Table(["threshold", "TP", "FP", "FN", "precision", "recall"], rows, notes)


def threshold_sweep(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None) -> Sweep:
    """What happens at each threshold? A case is positive when its score ≥ the threshold.

    Gives arrays `.thresholds .tp .fp .fn .tn .precision .recall .f1 .false_positive_rate`,
    `.at(threshold)` for one threshold's outcomes, and `.cheapest_threshold(miss, false_alarm)`.

    >>> threshold_sweep([1, 0, 1, 1], [0.9, 0.8, 0.7, 0.6]).precision.round(2)
    array([1.  , 0.5 , 0.67, 0.75])
    """
    actual, scores = scored_cases(y_true, y_score, pos_label)  # actual: is each case positive?
    thresholds, cases = np.unique(scores, return_counts=True)  # each distinct score, lowest first
    unflagged = cases.cumsum(dtype=np.int64) - cases  # for each threshold, the cases below it
    fn = count_below(np.sort(scores[actual]), thresholds)  # the positives among those are missed
    tn = unflagged - fn  # the rest are negatives, rightly left alone
    tp = np.count_nonzero(actual) - fn  # the other positives are found
    fp = np.count_nonzero(~actual) - tn  # the other negatives are false alarms
    return Sweep(tp[::-1], fp[::-1], fn[::-1], tn[::-1], thresholds[::-1])  # highest first


def count_below(in_order: Array, marks: Array, or_equal: bool = False) -> Array:
    """For each mark, how many of these sorted scores are lower: the mark's place among them."""
    places = in_order.searchsorted(marks, side="right" if or_equal else "left")
    return places.astype(np.int64, copy=False)


def roc_auc(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None, *, labels: Labels = None
) -> float:
    """How often does a positive case outscore a negative one? A tie counts as half.

    That is also the area under the ROC curve (AUC).
    With columns for more than two classes and no `pos_label`: the mean over the classes.

    >>> roc_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.8])
    0.75
    """
    if is_table(y_score):  # only for a column of scores for each class
        tasks = each_against_the_rest(y_true, y_score, pos_label, labels, symmetric=True)
        return mean([roc_auc(actual, scores) for actual, scores in tasks], "a class has no cases")
    actual, scores = scored_cases(y_true, y_score, pos_label)  # actual: is each case positive?
    positives, negatives = np.sort(scores[actual]), np.sort(scores[~actual])
    beaten = count_below(negatives, positives)  # for each positive, the negatives that score lower
    tied = count_below(negatives, positives, or_equal=True) - beaten
    pairs_won = float(beaten.sum() + tied.sum() / 2)
    pairs = len(positives) * len(negatives)
    return ratio(pairs_won, pairs, "it needs both positive and negative cases")


def average_precision(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None, *, labels: Labels = None
) -> float:
    """Going down the ranking, what is the precision, on average, as each positive is found?

    With columns for more than two classes and no `pos_label`: the mean over the classes.

    >>> average_precision([1, 0, 0, 1], [0.9, 0.8, 0.7, 0.6])
    0.75
    """
    if is_table(y_score):
        tasks = each_against_the_rest(y_true, y_score, pos_label, labels)
        return mean([average_precision(*task) for task in tasks], "a class has no cases")
    sweep = threshold_sweep(y_true, y_score, pos_label)
    newly_found = np.diff(sweep.tp, prepend=0)  # by each step down
    total = float((newly_found * sweep.precision).sum())
    return ratio(total, sweep.positives, "no case is actually positive")


def chance_average_precision(y_true: ArrayLike, pos_label: Any = None) -> float:
    """The mean average precision of random scores. On few rows it is above the share of positives.

    >>> chance_average_precision([1, 0])
    0.75
    """
    (actual,) = classes.positives(pos_label, y_true=y_true)
    m, n = int(actual.sum()), len(actual)
    place = np.arange(1.0, n + 1)  # a positive is equally likely to be at each place
    positives_above = (place - 1) * (m - 1) / max(n - 1, 1)
    total = m * float(np.mean((1 + positives_above) / place))
    return ratio(total, m, "no case is actually positive")


def brier(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None, *, labels: Labels = None
) -> float:
    """How far are the stated risks from what happened (1 or 0)? Their mean squared error.

    With columns for more than two classes and no `pos_label`, a row's squares are added up.

    >>> brier([1, 0], [1.0, 0.5])
    0.125
    """
    return float(np.mean(squared_misses(y_true, y_score, pos_label, labels)))


def squared_misses(y_true: ArrayLike, y_score: Any, pos_label: Any, labels: Labels) -> Array:
    if is_table(y_score) and pos_label is None:
        happened, risk = class_risks(y_true, y_score, labels)
        squares = (happened - risk) ** 2
        return squares.sum(axis=1) if risk.shape[1] > 2 else squares.mean(axis=1)
    happened, risk = risks(y_true, y_score, pos_label, labels)
    return (happened - risk) ** 2


def log_loss(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None, *, labels: Labels = None
) -> float:
    """How surprising was the truth? The mean of −log(the probability that was given to it).

    >>> round(log_loss(["cat", "dog"], [[0.5, 0.5], [0.0, 1.0]]), 4)
    0.3466
    """
    return float(np.mean(surprises(y_true, y_score, pos_label, labels)))


def surprises(y_true: ArrayLike, y_score: Any, pos_label: Any, labels: Labels) -> Array:
    if is_table(y_score) and pos_label is None:
        happened, risk = class_risks(y_true, y_score, labels)
        given_to_truth = risk[happened]
    else:
        happened, risk = risks(y_true, y_score, pos_label, labels)
        given_to_truth = np.where(happened, risk, 1 - risk)
    return -np.log(given_to_truth.clip(np.finfo(float).eps))  # not log(0)


@dataclass(frozen=True, repr=False, eq=False)
class Calibration(ShownAsTable):
    """For each band of risk that has cases: how many, the mean risk, and the share positive."""

    cases: Array
    stated: Array
    observed: Array

    def table(self) -> Table:
        rows = zip(count(1), self.cases, self.stated, self.observed)
        return Table(["band", "cases", "stated risk", "observed"], list(rows))


def calibration(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None, *, bins: int | None = None
) -> Calibration:
    """Does a risk of 70% come true 70% of the time? Gives `.stated .observed .cases`.

    The bands are tenths, cut finer where cases crowd near 0 or 1. `bins` asks for equal bands.

    >>> calibration([0, 0, 1, 1], [0.2, 0.7, 0.7, 0.7], bins=2).observed.round(2)
    array([0.  , 0.67])
    """
    happened, risk = risks(y_true, y_score, pos_label)
    if bins is None:  # a risk of 0.2% and one of 8% are far apart, though in the same tenth
        edges = np.sort([*_rare_edges(risk), *np.arange(1, 10) / 10, *1 - _rare_edges(1 - risk)])
    else:
        edges = np.arange(1, inputs.whole_number(bins, "bins", least=1)) / bins
    band = np.searchsorted(edges, risk)  # a risk on an edge joins the lower band
    cases = np.bincount(band)
    stated, observed = (np.bincount(band, each)[cases > 0] for each in (risk, happened))
    return Calibration(cases[cases > 0], stated / cases[cases > 0], observed / cases[cases > 0])


def _rare_edges(risk: Array) -> Array:
    return RARE[np.diff([0, *(np.sum(risk <= edge) for edge in RARE)]) >= FEWEST_IN_A_BAND]
