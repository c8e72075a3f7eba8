"""How far each row pulls each classification metric."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray as Array

from .._support.classes import numbered
from ..metrics import (
    Outcomes,
    accuracy,
    balanced_accuracy,
    error_rate,
    f1,
    outcomes,
    precision,
    recall,
)
from ..thresholds import Sweep, average_precision, new_at_each, roc_auc, threshold_sweep
from .intervals import UNSEEN, Interval, Pulls, no_interval

FEWEST_POSITIVES = 4  # with fewer, average precision runs far above its true value


def of_means(values: Array, classes: Array, least: Any = 0, most: Any = 1) -> Pulls:
    """For the sum of the classes' mean values. A new row's value lies from `least` to `most`."""
    sizes = np.bincount(classes)
    means = np.bincount(classes, values) / sizes
    # A row drags its own class's mean with it, which hides some of its pull: hence the n − 1.
    # A lone row hides all of it, so it is measured from the mean of all the classes.
    centres = np.where(sizes > 1, means, means.mean())
    scales = np.sqrt(sizes * np.maximum(sizes - 1, 1))
    rows = (values - centres[classes]) / scales[classes]
    # Unseen rows would enlarge their class, so each pulls a little less than a present one.
    return Pulls(rows, (least - means) / (sizes + 2), (most - means) / (sizes + 2))


def of_counts(name: str, actual: Array, flagged: Array) -> Pulls:
    """For precision, recall or F1: add a sliver of a row to each outcome, and see what changes."""
    counts, sliver = outcomes(actual, flagged), 1e-4
    more = np.array([counts.tn, counts.fp, counts.fn, counts.tp]) + sliver * np.eye(4)
    tn, fp, fn, tp = more.T
    pull = (getattr(Outcomes(tp, fp, fn, tn), name) - getattr(counts, name)) / sliver
    by_class = pull.reshape(2, 2)
    return Pulls(pull[2 * actual + flagged], by_class.min(axis=1), by_class.max(axis=1))


def _steps(actual: Array, scores: Array) -> tuple[Sweep, Array]:
    """The sweep, and the step of it at which each row is first flagged."""
    sweep = threshold_sweep(actual, scores)
    return sweep, len(sweep.thresholds) - 1 - np.unique(scores, return_inverse=True)[1]


def of_roc_auc(actual: Array, scores: Array) -> Pulls:
    """AUC is either class's mean share of pairs that are in the right order."""
    sweep, step = _steps(actual, scores)
    for_negative = (sweep.tp - new_at_each(sweep.tp) / 2) / sweep.positives
    for_positive = (sweep.tn + new_at_each(sweep.fp) / 2) / sweep.negatives
    in_order, classes = np.array([for_negative, for_positive]), actual.astype(int)
    return of_means(in_order[classes, step], classes, in_order.min(axis=1), in_order.max(axis=1))


def of_average_precision(actual: Array, scores: Array) -> Pulls:
    """A row changes the precision at each positive below it, and a positive brings its own."""
    (sweep, step), score = _steps(actual, scores), average_precision(actual, scores)
    change = new_at_each(sweep.tp) * np.array([-sweep.tp, sweep.fp]) / (sweep.tp + sweep.fp) ** 2
    pull = change[:, ::-1].cumsum(axis=1)[:, ::-1]
    pull[1] += sweep.precision - score

    def unseen(positive: bool, at: float) -> float:
        """At the top of the ranking a pull is far from constant, so really add the rows."""
        more = np.append(actual, [positive] * UNSEEN), np.append(scores, [at] * UNSEEN)
        return (average_precision(*more) - score) / UNSEEN

    least = np.array([unseen(False, scores.max()), unseen(True, scores.min())])
    most = np.array([0, unseen(True, scores.max())])
    return Pulls(pull[actual.astype(int), step] / sweep.positives, least, most)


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


def interval_of(
    metric: Callable[..., float], value: float, truth: Array, a: Array, b: Array | None = None
) -> Interval:
    """For `value`: model A's score or, if `b` is given, its lead over model B."""
    if metric is average_precision and truth.sum() < FEWEST_POSITIVES:
        return no_interval(f"there are fewer than {FEWEST_POSITIVES} positives")
    if b is None:
        return PULLS[metric](truth, a).interval(value).within(0.0, 1.0)
    return (PULLS[metric](truth, a) - PULLS[metric](truth, b)).interval(value).within(-1.0, 1.0)
