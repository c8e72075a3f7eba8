"""What happens at every threshold at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import checks
from .classes import scored_cases
from .classification import Outcomes
from .tables import Table

ROWS_SHOWN = 20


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
        passed = len(self.thresholds) - np.searchsorted(self.thresholds[::-1], threshold)
        tp, fp = (int(self.tp[passed - 1]), int(self.fp[passed - 1])) if passed else (0, 0)
        return Outcomes(tp, fp, self.positives - tp, self.negatives - fp)

    def cheapest_threshold(self, miss: float, false_alarm: float = 1) -> float:
        """The threshold whose errors cost least: infinity if flagging nothing is cheapest."""
        if checks.numbers([miss, false_alarm], "the costs").min() < 0:
            raise ValueError("A cost is negative. Pass what each error costs, as 0 or more.")
        costs = np.append(self.at(np.inf).cost(miss, false_alarm), self.cost(miss, false_alarm))
        return float(np.append(np.inf, self.thresholds)[np.argmin(costs)])

    def table(self) -> Table:
        total = len(self.thresholds)
        shown = self.thresholds[np.linspace(0, total - 1, min(total, ROWS_SHOWN)).astype(int)]
        rows = [
            [f"{threshold:g}", each.tp, each.fp, each.fn, each.precision, each.recall]
            for threshold, each in zip(shown, map(self.at, shown), strict=True)
        ]
        notes = [f"Showing {ROWS_SHOWN} of {total:,} thresholds."] if total > ROWS_SHOWN else []
        return Table(["threshold", "TP", "FP", "FN", "precision", "recall"], rows, notes)


def threshold_sweep(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None) -> Sweep:
    """What happens at each threshold? A case is positive when its score ≥ the threshold.

    Gives arrays `.thresholds .tp .fp .fn .tn .precision .recall .f1 .false_positive_rate`,
    `.at(threshold)` for one threshold's outcomes, and `.cheapest_threshold(miss, false_alarm)`.

    >>> threshold_sweep([1, 0, 1, 1], [0.9, 0.8, 0.7, 0.6]).precision.round(2)
    array([1.  , 0.5 , 0.67, 0.75])
    """
    actual, scores, _ = scored_cases(y_true, y_score, pos_label)
    thresholds, flagged = _flagged_at_each(scores)
    tp = _reaching(thresholds, scores.compress(actual))
    fp = flagged - tp
    return Sweep(tp, fp, tp[-1] - tp, fp[-1] - fp, thresholds)


def _flagged_at_each(scores: Array) -> tuple[Array, Array]:
    """The distinct scores, highest first, and how many scores are at least as high as each."""
    ranked = np.sort(scores)
    below = np.flatnonzero(np.append(True, ranked[1:] != ranked[:-1]))  # tied scores move together
    return ranked[below][::-1], np.int64(len(scores)) - below[::-1]


def _reaching(thresholds: Array, scores: Array) -> Array:
    """How many of the scores, each equal to some threshold, are at least as high as each one."""
    homes = np.searchsorted(thresholds[::-1], np.sort(scores))
    return np.bincount(homes, minlength=len(thresholds))[::-1].cumsum(dtype=np.int64)
