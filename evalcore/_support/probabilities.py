"""A model's scores: one column for the positive class, or a table with a column for each class."""

import re
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import inputs
from .classes import distinct, encode, listed, positive_class, positives, stated_labels


def column_count(y_score: Any) -> int:
    shape: Any = getattr(y_score, "shape", ())
    if isinstance(y_score, list | tuple) and y_score:
        shape = (0, *np.shape(y_score[0]))
    return shape[1] if len(shape) == 2 else 1


def is_table(y_score: Any) -> bool:
    """Whether there is a column for each class."""
    return column_count(y_score) > 1


def class_table(
    y_true: ArrayLike, y_score: Any, labels: ArrayLike | None = None, name: str = "y_score"
) -> tuple[list[Any], Array, Array]:
    """The class of each column, each row's true column, and the table."""
    truth = inputs.labels(y_true, "y_true")
    classes, table = class_columns(y_score, distinct(truth), labels, name)
    inputs.same_length(y_true=truth, **{name: table})
    return classes, encode(truth, classes), table


def class_columns(
    y_score: Any, found: list[Any], labels: ArrayLike | None, name: str
) -> tuple[list[Any], Array]:
    """The class of each column, and the table. It must cover the classes `found` in the truth."""
    table = inputs.features(y_score, name)
    classes = _named(y_score, found, name) if labels is None else stated_labels(labels, found)
    if len(classes) != table.shape[1]:
        source = "y_true holds" if labels is None else "labels names"
        raise ValueError(
            f"{name} has {table.shape[1]} columns, but {source} {len(classes)} classes: "
            f"{listed(classes)}. Name each column's class, as in labels=model.classes_."
        )
    return classes, table


def _named(table: Any, classes: list[Any], name: str) -> list[Any]:
    """The classes that a DataFrame's headings name. Other tables are in sorted order."""
    headings = [inputs.plain(each) for each in getattr(table, "columns", [])]
    if headings == list(range(len(headings))):  # pandas numbers the columns that have no name
        return classes
    by_text = {str(label): label for label in classes}
    by_text |= {str(int(label)): label for label in classes if isinstance(label, bool)}
    named = [by_text.get(str(each), each) for each in headings]
    if set(named) >= set(classes) and len({isinstance(each, str) for each in named}) == 1:
        return named
    for heading, label in zip(headings, classes, strict=False):
        hinted = [each for each in classes if _mentions(heading, each)]
        if hinted and label not in hinted:
            raise ValueError(
                f"Column {heading!r} of {name} stands where sorted order puts class {label!r}. "
                "Name each column's class with labels=[...]."
            )
    return classes


def _mentions(heading: Any, label: Any) -> bool:
    """As p_dog, pDog and p1 do."""

    def words(text: Any) -> str:
        found = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|-?\d+|[^\W\d_]", str(text))
        return f" {' '.join(found).casefold()} "

    names = [label, int(label)] if isinstance(label, bool) else [label]
    return any(words(name).strip() and words(name) in words(heading) for name in names)


def scored_cases(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any, labels: ArrayLike | None = None
) -> tuple[Array, Array]:
    """Whether each case is positive, and its score for that class."""
    if is_table(y_score):
        classes, truth, table = class_table(y_true, y_score, labels)
        column = classes.index(positive_class(classes, pos_label))
        return truth == column, table[:, column]
    (actual,), scores = positives(pos_label, y_true=y_true), inputs.scores(y_score, "y_score")
    inputs.same_length(y_true=actual, y_score=scores)
    return actual, scores


def each_against_the_rest(
    y_true: ArrayLike,
    y_score: Any,
    pos_label: Any,
    labels: ArrayLike | None,
    symmetric: bool = False,
) -> list[tuple[Array, Array]]:
    """`scored_cases` for the positive class or, if a table has no such class, for each class.

    Of two classes one must be positive, unless the metric is `symmetric` in them.
    """
    if not is_table(y_score) or pos_label is not None:
        return [scored_cases(y_true, y_score, pos_label, labels)]
    classes, truth, table = class_table(y_true, y_score, labels)
    columns = list(range(len(classes)))
    if len(classes) == 2 and not symmetric:
        columns = [classes.index(positive_class(classes, None))]
    return [(truth == column, table[:, column]) for column in columns]


def risks(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any, labels: ArrayLike | None = None
) -> tuple[Array, Array]:
    """Whether each case is positive, and the probability that was stated for that."""
    actual, scores = scored_cases(y_true, y_score, pos_label, labels)
    if scores.min() < 0 or scores.max() > 1:
        outside = inputs.cell(scores, (scores < 0) | (scores > 1))
        raise ValueError(f"y_score must hold probabilities from 0 to 1, but has {outside}.")
    return actual, scores.astype(np.float64, copy=False)


def improper_rows(table: Array) -> Array:
    """The rows that are not probabilities of one class each, even allowing for rounding."""
    rounding = min(0.005 * table.shape[1], 0.05) + 1e-6  # to two places, in each column
    if table.min() < 0 or table.max() > 1:
        return np.flatnonzero(((table < 0) | (table > 1)).any(axis=1))
    return np.flatnonzero(abs(table @ np.ones(table.shape[1]) - 1) > rounding)


def class_risks(y_true: ArrayLike, y_score: Any, labels: ArrayLike | None) -> tuple[Array, Array]:
    """Two tables with a column for each class: whether it was the truth, and its probability."""
    classes, truth, table = class_table(y_true, y_score, labels)
    if len(rows := improper_rows(table)):
        raise ValueError(
            "Each row of y_score must hold probabilities that add up to 1, but the row at "
            f"position {rows[0]} is {listed(table[rows[0]].tolist())}. Pass predict_proba(X)."
        )
    return truth[:, None] == np.arange(len(classes)), table
