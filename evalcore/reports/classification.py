"""The report on predicted classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..classes import positive_class
from ..classification import Outcomes, accuracy, balanced_accuracy
from ..confusion import ConfusionMatrix, confusion_matrix
from ..ranking import Ranking, ranking
from . import intervals
from .result import INDEPENDENT, Estimate, Report, against_baseline

FEW = 30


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
    truth, predicted = checks.label_pair(y_true, y_pred)
    matrix = confusion_matrix(truth, predicted)
    each_class = matrix.per_class().classes
    estimates = _overall(matrix, accuracy(truth, predicted), balanced_accuracy(truth, predicted))
    notes = [against_baseline("Accuracy", estimates["accuracy"])]
    if len(each_class) > 2:
        notes += _commonest_error(matrix)
    if len(each_class) > 2 and pos_label is None and y_score is None:
        notes.insert(0, "No one class was taken as positive: each takes a turn against the rest.")
        for label, counts in each_class.items():
            estimates |= {f"{name} of {label}": e for name, e in _one_class(label, counts).items()}
        present = [label for label, counts in each_class.items() if counts.tp + counts.fn]
        rarest = min(present, key=lambda label: each_class[label].tp + each_class[label].fn)
        notes += _few_cases("case{s} of {label}", rarest, each_class[rarest])
    else:
        positive = positive_class(matrix.labels, pos_label)
        counts = each_class.get(positive, Outcomes(0, 0, 0, len(truth)))
        size = f"{counts.tp + counts.fn:,} of {len(truth):,} rows"
        notes.insert(0, f"The positive class is {positive} ({size}).")
        estimates |= _one_class(positive, counts)
        notes += _few_cases("positive{s}", positive, counts)
        if y_score is not None:
            actual = truth == positive
            estimates |= _of_scores(ranking(actual, y_score))
            notes.append(_on_auc(estimates["ROC AUC"], positive))
    return Report(estimates, [*filter(None, notes), INDEPENDENT])


def _overall(matrix: ConfusionMatrix, plain: float, balanced: float) -> dict[str, Estimate]:
    right, sizes = matrix.counts.diagonal(), matrix.counts.sum(axis=1)
    n, present = int(sizes.sum()), sizes > 0
    rule = f"always {matrix.labels[sizes.argmax()]}"
    plain_ends = intervals.share_interval(int(right.sum()), n)
    balanced_ends = intervals.mean_share_interval(right[present], sizes[present])
    return {
        "accuracy": Estimate(plain, *plain_ends, int(sizes.max()) / n, rule),
        "balanced accuracy": Estimate(balanced, *balanced_ends, 1 / int(present.sum()), rule),
    }


def _one_class(label: Any, counts: Outcomes) -> dict[str, Estimate]:
    flag_all = Outcomes(tp=counts.tp + counts.fn, fp=counts.fp + counts.tn, fn=0, tn=0)
    rule = f"always {label}"
    precision_ends = intervals.share_interval(counts.tp, counts.tp + counts.fp)
    recall_ends = intervals.share_interval(counts.tp, counts.tp + counts.fn)
    return {
        "precision": Estimate(counts.precision, *precision_ends, flag_all.precision, rule),
        "recall": Estimate(counts.recall, *recall_ends, flag_all.recall, rule),
        "F1": Estimate(counts.f1, *intervals.f1_interval(counts), flag_all.f1, rule),
    }


def _of_scores(ranks: Ranking) -> dict[str, Estimate]:
    rule = "equal scores"
    share = len(ranks.positives) / (len(ranks.positives) + len(ranks.negatives))
    ends = intervals.average_precision_interval(ranks)
    return {
        "ROC AUC": Estimate(ranks.roc_auc, *intervals.auc_interval(ranks), 0.5, rule),
        "average precision": Estimate(ranks.average_precision, *ends, share, rule),
    }


def _few_cases(what: str, label: Any, counts: Outcomes) -> list[str]:
    size = counts.tp + counts.fn
    if not 0 < size < FEW:
        return []
    low, high = intervals.share_interval(counts.tp, size)
    cases = what.format(s="s" if size > 1 else "", label=label)
    return [f"Only {size} {cases}: recall is between {low:.2f} and {high:.2f}."]


def _commonest_error(matrix: ConfusionMatrix) -> list[str]:
    errors = matrix.counts - np.diag(matrix.counts.diagonal())
    if not errors.any():
        return []
    row, column = np.unravel_index(errors.argmax(), errors.shape)
    lead = "Most errors are" if 2 * errors.max() > errors.sum() else "No error is commoner than"
    return [
        f"{lead} class {matrix.labels[row]} called class {matrix.labels[column]} "
        f"({errors.max():,} of {errors.sum():,})."
    ]


def _on_auc(auc: Estimate, positive: Any) -> str:
    if auc.high < 0.5 or auc.value <= 0.25:
        return (
            "ROC AUC is below 0.5, which suggests that the score is for the other class. "
            f"Check that a higher score means {positive}."
        )
    return against_baseline("ROC AUC", auc)
