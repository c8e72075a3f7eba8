"""Which classes a column holds, and which of them is the positive one."""

from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import checks

FEW = 3  # up to this many classes, comparing with each one beats a general search


def distinct(*columns: Array) -> list[Any]:
    """The labels that occur, sorted."""
    found = {label for values in columns for label in _occurring(values)}
    return sorted(str(label) if isinstance(label, str) else label for label in found)


def _occurring(values: Array) -> list[Any]:
    if values.dtype.kind in "bi":
        low, high = values.min().item(), values.max().item()
        if high - low <= 1:
            return [low, high]
        if low >= 0 and high < len(values):
            return np.flatnonzero(np.bincount(values)).tolist()
    if values.dtype.kind == "U":
        first = list(set(values[:100].tolist()))
        if len(first) <= FEW:  # then only the rows that differ from these need a look
            values = values[np.logical_and.reduce([values != label for label in first])]
            return [*first, *set(values.tolist())]
    return list(set(values.tolist())) if values.dtype.kind in "OU" else np.unique(values).tolist()


def encode(values: Array, classes: list[Any]) -> Array:
    """Each row's position in the list `classes`."""
    if values.dtype.kind in "biu" and classes == list(range(len(classes))):
        return values.astype(np.int64, copy=False)
    if classes != sorted(classes):
        return np.argsort(classes)[encode(values, sorted(classes))]
    if values.dtype.kind in "biuf":
        return np.searchsorted(classes, values).astype(np.int64, copy=False)
    if len(classes) <= FEW and values.dtype.kind in "OU":
        return sum((values >= label for label in classes[1:]), np.zeros(len(values), np.int64))
    position = {label: index for index, label in enumerate(classes)}
    return np.fromiter(map(position.__getitem__, values.tolist()), np.int64, len(values))


def numbered(values: Array) -> tuple[list[Any], Array]:
    """The labels that occur, and each row's position among them.

    >>> numbered(np.array(["spam", "ok", "spam"]))
    (['ok', 'spam'], array([1, 0, 1]))
    """
    classes = distinct(values)
    return classes, encode(values, classes)


def listed(classes: list[Any]) -> str:
    more = f" and {len(classes) - 10:,} more" if len(classes) > 10 else ""
    return ", ".join(map(repr, classes[:10])) + more


def positive_class(classes: list[Any], pos_label: Any) -> Any:
    """`pos_label`, or 1 (True) where the labels leave no doubt."""
    if pos_label is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return True if isinstance(classes[0], bool) else 1
        raise ValueError(
            f"Which class is positive? The labels are {listed(classes)}. "
            f"Name one, for example pos_label={classes[-1]!r}."
        )
    # A small test set may hold only negatives, so a lone label need not be the positive one.
    lone = len(classes) == 1 and isinstance(classes[0], str) == isinstance(pos_label, str)
    if np.ndim(pos_label) or not (lone or pos_label in classes):
        raise ValueError(f"pos_label={pos_label!r} is not one of the labels: {listed(classes)}.")
    return pos_label.item() if isinstance(pos_label, np.generic) else pos_label


def positives(y_true: ArrayLike, pos_label: Any) -> tuple[Array, Any]:
    """Whether each case is positive, and the label taken as positive."""
    truth = checks.labels(y_true, "y_true")
    positive = positive_class(distinct(truth), pos_label)
    return truth == positive, positive


def scored_cases(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any) -> tuple[Array, Array, Any]:
    """Whether each case is positive, its score, and the label taken as positive."""
    (actual, positive), scores = positives(y_true, pos_label), checks.scores(y_score, "y_score")
    checks.same_length(y_true=actual, y_score=scores)
    return actual, scores, positive


def looks_like_labels(answers: Array, truth: Array) -> bool:
    """Whether answers that should be scores are classes. Scores of 0.0 and 1.0 are still scores."""
    return answers.dtype.kind != "f" and set(distinct(answers)) <= {0, 1, *distinct(truth)}
