"""Read the inputs of a metric that is not the book's, so that it can be called on resamples."""

from functools import partial
from typing import Any

import numpy as np
from numpy import ndarray as Array

from .. import metrics, thresholds
from .._support import inputs
from .._support.classes import distinct, positive_class
from .._support.probabilities import class_table, is_table
from .._support.signatures import (
    Metric,
    check_reads_positive,
    is_known,
    name_of,
    takes,
    takes_scores,
    unwrapped,
)

SAME_AS_OURS: dict[str, Metric] = {
    "accuracy_score": metrics.accuracy,
    "zero_one_loss": metrics.error_rate,
    "balanced_accuracy_score": metrics.balanced_accuracy,
    "precision_score": metrics.precision,
    "recall_score": metrics.recall,
    "f1_score": metrics.f1,
    "roc_auc_score": thresholds.roc_auc,
    "average_precision_score": thresholds.average_precision,
    "brier_score_loss": thresholds.brier,
    "log_loss": thresholds.log_loss,
    "mean_absolute_error": metrics.mae,
    "mean_squared_error": metrics.mse,
    "root_mean_squared_error": metrics.rmse,
    "r2_score": metrics.r2,
}


def counterpart(metric: Metric) -> Metric | None:
    """The book's own version of one of scikit-learn's, which has a better test than resampling."""
    keywords, ours = unwrapped(metric)[1], SAME_AS_OURS.get(name_of(metric))
    usual = {"average", "pos_label", "labels", "zero_division", "multi_class"}
    if ours is None or not is_known(metric) or not usual >= set(keywords):
        return None
    keywords.pop("zero_division", None)
    return partial(ours, **{key: value for key, value in keywords.items() if takes(ours, key)})


def read(
    metric: Metric, y_true: Any, given: dict[str, Any], pos_label: Any, labels: Any
) -> tuple[Metric, Array, dict[str, Array]]:
    """The metric, told the positive class if it can be; the truth; and each model's answers."""
    truth, keywords = _as_array(y_true, "y_true"), unwrapped(metric)[1]
    answers = {name: _as_array(each, name) for name, each in given.items()}
    inputs.same_length(y_true=truth, **answers)
    for name, each in given.items():
        named = labels is not None or (hasattr(each, "columns") and "labels" not in keywords)
        if named and is_table(each) and truth.ndim == 1:
            classes, _truth, table = class_table(truth, each, labels, name)
            answers[name] = table[:, np.argsort(classes)]  # the order that scikit-learn expects
    if pos_label is None or "pos_label" in keywords or any(a.ndim > 1 for a in answers.values()):
        return metric, truth, answers
    if takes(metric, "pos_label"):
        metric = partial(metric, pos_label=pos_label)
    elif is_known(metric) and takes_scores(metric):
        truth = truth == positive_class(distinct(truth), pos_label)
    elif not is_known(metric) and any(a.dtype.kind == "f" for a in answers.values()):
        check_reads_positive(metric, distinct(truth), inputs.plain(pos_label))
    return metric, truth, answers


def _as_array(values: Any, name: str) -> Array:
    if is_table(values):
        return inputs.features(values, name)
    array = inputs.names(values, name)
    short_text = array.dtype == object and inputs.is_text(array) and max(map(len, array)) < 100
    return array.astype(str) if short_text else array  # which scikit-learn sorts much faster
