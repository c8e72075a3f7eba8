"""Each class's four counts against the rest, and the three ways to average a formula over them."""

from collections.abc import Callable
from math import isnan, nan
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ..text.words import _
from . import inputs
from .classes import distinct, encode, in_order
from .undefined import average, or_else

KINDS = ("macro", "weighted", "micro")


def class_counts(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[list[Any], Array]:
    """The classes, and four rows with a count for each: TP, FP, FN and TN."""
    columns = inputs.label_columns(y_true=y_true, y_pred=y_pred)
    classes = in_order(distinct(*columns), y_true, y_pred)
    truth, predicted = (encode(each, classes) for each in columns)
    tp = np.bincount(truth, truth == predicted, len(classes)).astype(np.int64)
    fp = np.bincount(predicted, minlength=len(classes)) - tp  # the rest of its column
    fn = np.bincount(truth, minlength=len(classes)) - tp  # the rest of its row
    return classes, np.array([tp, fp, fn, len(truth) - tp - fp - fn])


def averaged(formula: Callable[..., Any], counts: Array, kind: str, zero: float = nan) -> float:
    """`zero` stands in for a class's 0/0."""
    if kind not in KINDS:
        raise ValueError(f"average must be 'binary' or one of {KINDS}, not {kind!r}.")
    if kind == "micro":
        return or_else(formula(*counts.sum(axis=1).tolist()), zero)
    values, sizes = formula(*counts), counts[0] + counts[2]
    values = values if isnan(or_else(nan, zero)) else np.nan_to_num(values, nan=zero)
    reason = _("a class has no {metric}", metric=formula.__name__)
    if kind == "macro":
        return average(values, reason)
    return average(values[sizes > 0], reason, sizes[sizes > 0])
