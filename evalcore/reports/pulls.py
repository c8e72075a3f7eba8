"""How far each row pulls each classification metric."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray as Array

from ..classes import numbered
from ..classification import (
    Outcomes,
    accuracy,
    balanced_accuracy,
    error_rate,
    f1,
    outcomes,
    precision,
    recall,
)
from ..ranking import Ranking, average_precision, beaten, ranking, roc_auc
from .intervals import UNSEEN, Pulls


def of_means(values: Array, classes: Array, least: Any = 0, most: Any = 1) -> Pulls:
    """For the sum of the classes' mean values. A new row's value lies from `least` to `most`."""
    sizes = np.bincount(classes)
    means = np.bincount(classes, values) / sizes
    # A row drags its own class's mean with it, which hides some of its pull: hence the n − 1.
    # A lone row hides all of it, so it is measured from the mean of all the classes.
    centres = np.where(sizes > 1, means, means.mean())
    scales = np.sqrt(sizes * np.maximum(sizes - 1, 1))
    rows = (values - centres[classes]) / scales[classes]
    return Pulls(rows, (least - means) / sizes, (most - means) / sizes)


def of_counts(name: str, actual: Array, flagged: Array) -> Pulls:
    """For precision, recall or F1: add a sliver of a row to each outcome, and see what changes."""
    counts, sliver = outcomes(actual, flagged), 1e-4
    more = np.array([counts.tn, counts.fp, counts.fn, counts.tp]) + sliver * np.eye(4)
    tn, fp, fn, tp = more.T
    pull = (getattr(Outcomes(tp, fp, fn, tn), name) - getattr(counts, name)) / sliver
    by_class = pull.reshape(2, 2)
    return Pulls(pull[2 * actual + flagged], by_class.min(axis=1), by_class.max(axis=1))


def _by_rank(actual: Array, scores: Array, value: Callable[[int, Array], Array]) -> Array:
    """`value(class, scores)` for each row. Sorted scores are far quicker to look up."""
    order, values = np.argsort(scores), np.empty(len(scores))
    for positive in (0, 1):
        rows = order[actual[order] == positive]
        values[rows] = value(positive, scores[rows])
    return values


def of_roc_auc(actual: Array, scores: Array) -> Pulls:
    """AUC is either class's mean share of pairs that are in the right order."""
    ranks = ranking(actual, scores)

    def in_order(positive: int, scores: Array) -> Array:
        rivals = ranks.negatives if positive else ranks.positives
        share = beaten(scores, rivals) / len(rivals)
        return share if positive else 1 - share

    ends = np.sort([in_order(each, np.array([scores.min(), scores.max()])) for each in (0, 1)])
    return of_means(_by_rank(actual, scores, in_order), actual.astype(int), *ends.T)


def of_average_precision(actual: Array, scores: Array) -> Pulls:
    """A row changes the precision at each positive below it, and a positive brings its own."""
    ranks = ranking(actual, scores)
    at, score = ranks.at_each_positive, ranks.average_precision

    def pull(positive: int, scores: Array) -> Array:
        change = (at.fp if positive else -at.tp) / (at.tp + at.fp) ** 2
        below = np.searchsorted(ranks.positives, scores, "right")
        own = at.precision - score if positive else 0
        return (np.append(0, change.cumsum())[below] + own) / len(ranks.positives)

    # At the top of the ranking a pull is far from constant, so really add the unseen rows.
    top, bottom = np.full(UNSEEN, scores.max()), np.full(UNSEEN, scores.min())
    missed = Ranking(np.append(bottom, ranks.positives), ranks.negatives)
    found = Ranking(np.append(ranks.positives, top), ranks.negatives)
    alarms = Ranking(ranks.positives, np.append(ranks.negatives, top))
    ends = (np.array([each.average_precision for each in (alarms, missed, found)]) - score) / UNSEEN
    return Pulls(_by_rank(actual, scores, pull), ends[:2], np.array([0, ends[2]]))


def of_balanced_accuracy(truth: Array, predicted: Array) -> Pulls:
    found, classes = numbered(truth)
    return of_means((truth == predicted) / len(found), classes, 0, 1 / len(found))


def _of_share(hits: Array) -> Pulls:
    return of_means(hits, np.zeros(len(hits), int))


PULLS: dict[Callable[..., float], Callable[[Array, Array], Pulls]] = {
    accuracy: lambda truth, predicted: _of_share(truth == predicted),
    error_rate: lambda truth, predicted: _of_share(truth != predicted),
    balanced_accuracy: of_balanced_accuracy,
    **{metric: partial(of_counts, metric.__name__) for metric in (precision, recall, f1)},
    roc_auc: of_roc_auc,
    average_precision: of_average_precision,
}
