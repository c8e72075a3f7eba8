"""The report on predicted classes."""

from dataclasses import replace
from functools import partial
from math import isnan
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import encode, listed, positive_class
from .._support.signatures import Metric
from .._support.words import _, plural
from .._support.writing import written
from ..confusion import ConfusionMatrix, confusion_matrix, per_class
from ..metrics import Outcomes, accuracy, balanced_accuracy, f1, precision
from ..thresholds import average_precision, chance_average_precision, roc_auc
from .comparison import compare
from .intervals import share_interval
from .pulls import interval_of
from .result import Estimate, Report, against_baseline, report

FEW = 30
Part = tuple[dict[str, Estimate], list[str]]  # some of a report's rows and sentences


def classification_report(
    y_true: ArrayLike, y_pred: ArrayLike, y_score: ArrayLike | None = None, pos_label: Any = None
) -> Report:
    """How good are these predicted classes, against doing nothing and allowing for luck?

    `y_score`, higher for the positive class, adds ROC AUC and average precision. With more than
    two classes and no `pos_label`, each class takes a turn as positive. At most 200 classes.

    >>> report = classification_report([1, 1, 0, 0, 0], [1, 0, 0, 0, 0])
    >>> report["accuracy"].value, report["accuracy"].baseline
    (0.8, 0.6)
    """
    matrix = confusion_matrix(y_true, y_pred)
    columns = inputs.label_columns(y_true=y_true, y_pred=y_pred)
    truth, predicted = (encode(each, matrix.labels) for each in columns)
    each_class = per_class(y_true, y_pred).classes
    estimates, notes = _overall(matrix, truth, predicted)
    sizes = {label: counts.tp + counts.fn for label, counts in each_class.items()}
    if len(sizes) > 2:
        notes += _commonest_error(matrix)
    if strangers := [label for label, size in sizes.items() if size == 0]:
        notes.append(
            _(
                "Predicted, but never the truth in these rows: {labels}. Check the spelling and "
                "the column.",
                labels=listed(strangers),
            )
        )
    if len(sizes) > 2 and pos_label is None and y_score is None:
        estimates |= _averages(matrix, truth, predicted)
        for label, counts in each_class.items():
            estimates |= {f"{name} of {label}": e for name, e in _one_class(label, counts).items()}
        rarest = min((label for label in sizes if sizes[label]), key=sizes.__getitem__)
        opening = _("No one class was taken as positive: each takes a turn against the rest.")
        return report(estimates, [opening, *notes, *_few_cases(rarest, each_class[rarest])])
    positive = positive_class(matrix.labels, pos_label)
    counts = each_class.get(positive, Outcomes(0, 0, 0, len(truth)))
    opening = _(
        "The positive class is {label} ({size:,} of {n:,} rows).",
        label=positive,
        size=sizes.get(positive, 0),
        n=len(truth),
    )
    estimates, notes = (
        estimates | _one_class(positive, counts),
        [opening, *notes, *_few_cases(positive, counts)],
    )
    if y_score is not None:
        actual = truth == (matrix.labels.index(positive) if positive in sizes else -1)
        of_scores, on_auc = _of_scores(actual, inputs.scores(y_score, "y_score"), positive)
        estimates, notes = estimates | of_scores, notes + on_auc
    return report(estimates, notes)


def _averages(matrix: ConfusionMatrix, truth: Array, predicted: Array) -> dict[str, Estimate]:
    """Macro recall is balanced accuracy. Weighted recall and the micro averages are accuracy."""
    commonest, found = matrix.counts.sum(axis=1).argmax(), {}
    for key, metric in [
        ("macro precision", partial(precision, average="macro")),
        ("macro F1", partial(f1, average="macro")),
        ("weighted F1", partial(f1, average="weighted")),
    ]:
        baseline = metric(truth, np.full(len(truth), commonest), zero_division=0)
        rule = _("always {label}", label=matrix.labels[commonest])
        found[key] = _by_pulls(metric, truth, predicted, baseline, rule)
    return found


def _by_pulls(metric: Metric, truth: Array, answers: Array, baseline: float, rule: str) -> Estimate:
    score = metric(truth, answers)
    if isnan(score):
        return Estimate(score, score, score, score, rule)
    return Estimate.of(score, interval_of(metric, score, truth, answers), baseline, rule)


def _overall(matrix: ConfusionMatrix, truth: Array, predicted: Array) -> Part:
    sizes = matrix.counts.sum(axis=1)
    rule = _("always {label}", label=matrix.labels[sizes.argmax()])
    result = compare(truth, predicted, np.full(len(truth), sizes.argmax()), accuracy)
    ends, chance = (
        share_interval(int(matrix.counts.trace()), len(truth)),
        1 / int(np.sum(sizes > 0)),
    )
    estimates = {
        "accuracy": Estimate.of(result.a, ends, result.b, rule),
        "balanced accuracy": _by_pulls(balanced_accuracy, truth, predicted, chance, rule),
    }
    return estimates, [against_baseline(_("Accuracy"), rule, result)]


def _one_class(label: Any, c: Outcomes) -> dict[str, Estimate]:
    flag_all, rule = (
        Outcomes(tp=c.tp + c.fn, fp=c.fp + c.tn, fn=0, tn=0),
        _("always {label}", label=label),
    )
    # F1 is 2s / (1 + s), where s is the share TP / (TP + FP + FN).
    f1_ends = [s if isnan(s) else 2 * s / (1 + s) for s in share_interval(c.tp, c.tp + c.fp + c.fn)]
    precision_ends, recall_ends = (share_interval(c.tp, c.tp + wrong) for wrong in (c.fp, c.fn))
    return {
        "precision": Estimate.of(c.precision, precision_ends, flag_all.precision, rule),
        "recall": Estimate.of(c.recall, recall_ends, flag_all.recall, rule),
        "F1": Estimate.of(c.f1, f1_ends, flag_all.f1, rule),
    }


def _of_scores(actual: Array, scores: Array, positive: Any) -> Part:
    inputs.same_length(y_true=actual, y_score=scores)
    result, rule = compare(actual, scores, np.zeros(len(actual)), roc_auc), _("equal scores")
    result = replace(result, low=max(result.low, -0.5), high=min(result.high, 0.5))
    ends = [end if isnan(end) else 0.5 + end for end in (result.low, result.high)]
    chance = chance_average_precision(actual)
    estimates = {
        "ROC AUC": Estimate.of(result.a, ends, result.b, rule),
        "average precision": _by_pulls(
            average_precision, actual, scores, chance, _("random scores")
        ),
    }
    notes = [] if isnan(result.a) else [against_baseline("ROC AUC", rule, result)]
    if result.a <= 0.25 or result.winner == "B":
        notes.append(
            _(
                "Perhaps the score is for the other class: higher should mean {label}.",
                label=positive,
            )
        )
    return estimates, notes


def _few_cases(label: Any, counts: Outcomes) -> list[str]:
    size = counts.tp + counts.fn
    if not 0 < size < FEW:
        return []
    low, high = (written(end, 2) for end in share_interval(counts.tp, size)[:2])
    return [
        plural(
            "Class {label} has only {n} case: its recall may be anywhere from {low} to {high}.",
            "Class {label} has only {n} cases: its recall may be anywhere from {low} to {high}.",
            size,
            label=label,
            low=low,
            high=high,
        )
    ]


def _commonest_error(matrix: ConfusionMatrix) -> list[str]:
    errors = matrix.counts - np.diag(matrix.counts.diagonal())
    if not errors.any():
        return []
    row, column = np.unravel_index(errors.argmax(), errors.shape)
    found = dict(
        truth=matrix.labels[row], called=matrix.labels[column], n=errors.max(), all=errors.sum()
    )
    if 2 * errors.max() > errors.sum():
        return [
            _("Most errors are class {truth} called class {called} ({n:,} of {all:,}).", **found)
        ]
    return [
        _(
            "No error is commoner than class {truth} called class {called} ({n:,} of {all:,}).",
            **found,
        )
    ]
