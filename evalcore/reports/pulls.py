"""How far each row pulls each classification metric."""

from collections.abc import Callable
from functools import partial
from inspect import unwrap
from typing import Any

import numpy as np
from numpy import ndarray as Array

from .._support.averages import averaged, class_counts
from .._support.classes import encode, numbered
from .._support.signatures import unwrapped
from .._support.words import _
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
from ..thresholds import Sweep, average_precision, brier, new_at_each, roc_auc, threshold_sweep
from .intervals import UNSEEN, Interval, Pulls, no_interval

# With fewer than these, the score itself runs far from its true value.
FEWEST_POSITIVES, FEWEST_IN_A_CLASS = 4, 5


def of_means(values: Array, classes: Array, least: Any = 0, most: Any = 1) -> Pulls:
    """For the sum of the classes' mean values. A new row's value lies from `least` to `most`."""
    sizes = np.bincount(classes).astype(float)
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


def of_average(formula: Callable[..., Any], kind: str, truth: Array, predicted: Array) -> Pulls:
    """For an average over classes. A wrong row is one class's FN and another's FP."""
    (classes, counts), sliver = class_counts(truth, predicted), 1e-4
    truth, predicted, score = (
        encode(truth, classes),
        encode(predicted, classes),
        averaged(formula, counts, kind),
    )
    slivers = sliver * np.eye(counts.size).reshape(-1, *counts.shape)[: 3 * len(classes)]
    tp, fp, fn = (
        np.reshape([averaged(formula, counts + each, kind) for each in slivers], (3, -1)) - score
    ) / sliver
    rows = np.where(truth == predicted, tp[truth], fn[truth] + fp[predicted])
    return Pulls(rows, fn + fp.min(), tp)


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
    brier: lambda truth, risk: _of_share((truth - risk) ** 2),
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
    metric, keywords = unwrapped(metric)
    pulls = PULLS[metric]
    if keywords:
        pulls = partial(of_average, unwrap(metric), keywords["average"])
        columns = [truth, a] if b is None else [truth, a, b]
        sizes = [np.bincount(each, minlength=np.max(columns) + 1) for each in columns]
        if keywords["average"] != "micro" and np.min(sizes) < FEWEST_IN_A_CLASS:
            return no_interval(
                _("a class has fewer than {n} cases or predictions", n=FEWEST_IN_A_CLASS)
            )
    if metric is average_precision and truth.sum() < FEWEST_POSITIVES:
        return no_interval(_("there are fewer than {n} positives", n=FEWEST_POSITIVES))
    if b is None:
        return pulls(truth, a).interval(value).within(0.0, 1.0)
    return (pulls(truth, a) - pulls(truth, b)).interval(value).within(-1.0, 1.0)
