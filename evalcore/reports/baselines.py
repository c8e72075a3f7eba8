"""Ways to do nothing. Each is a rule in words, and the answers that it gives."""

from typing import Any

import numpy as np
from numpy import ndarray as Array

from .._support import inputs
from .._support.classes import encode
from .._support.signatures import RANKING, Metric, responses
from ..metrics import mae, mse, specificity
from ..text.words import _


def for_all(rows: Array, answer: Any) -> Array:
    return np.full((len(rows), *np.shape(answer)), answer)


def always(label: Any) -> str:
    return _("always {label}", label=label)


def one_answer(metric: Metric, positive: Any, actual: Array) -> tuple[str, Array]:
    """Flag every case, or for specificity none."""
    if metric is specificity:
        return _("never {label}", label=positive), for_all(actual, False)
    return always(positive), for_all(actual, True)


def best_constant(metric: Metric, truth: Array) -> dict[str, Array]:
    """The constant with the least error."""
    if metric is mae:
        return {_("always the median"): for_all(truth, np.median(truth))}
    return {_("always the mean"): for_all(truth, truth.mean(axis=0))}


def class_shares(truth: Array, classes: list[Any]) -> Array:
    """A table that gives every row the classes' shares as its probabilities."""
    return for_all(truth, np.bincount(encode(truth, classes), minlength=len(classes)) / len(truth))


def shares_rule(metric: Metric) -> str:
    return _("equal scores") if responses(metric) == RANKING else _("the classes' shares")


def constants(truth: Array, like: Array) -> dict[str, Array]:
    """For a metric that is not the book's: the likely ones, of the kind that a model answered."""
    if truth.ndim > 1:
        return best_constant(mse, truth)
    found, sizes = np.unique(truth, return_counts=True)
    if like.ndim > 1:
        return {_("the classes' shares"): class_shares(truth, found.tolist())}
    if like.dtype.kind == "f" and (like != like.round()).any():
        if len(found) == 2 or inputs.is_text(truth):  # they are scores, for one class or another
            shares = np.unique(sizes) / len(truth)
            return {always(f"{share:.3g}"): for_all(truth, share) for share in shares}
        return best_constant(mae, truth) | best_constant(mse, truth)
    labels = found.tolist() if len(found) == 2 else [inputs.plain(found[sizes.argmax()])]
    if len(found) > 2 and truth.dtype.kind in "iuf":  # these may be counts, not classes
        labels += [found[abs(found - f(truth)).argmin()].item() for f in (np.median, np.mean)]
    return {always(label): for_all(truth, label) for label in labels}
