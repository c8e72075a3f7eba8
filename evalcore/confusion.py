"""Many classes: the confusion matrix, and each class's turn as the positive one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support import inputs
from ._support.classes import distinct, encode, in_order, stated_labels
from ._support.tables import ShownAsTable, Table, TranslatedTable
from .metrics import AVERAGES, ClassAverages, Outcomes

MAX_CLASSES = 200


@dataclass(frozen=True, repr=False, eq=False)
class ConfusionMatrix(ShownAsTable):
    """`counts[i, j]` cases of class `labels[i]` were predicted to be `labels[j]`."""

    labels: list[Any]
    counts: Array

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.counts, dtype=dtype, copy=copy)

    def table(self) -> Table:
        rows = [[name, *row, row.sum()] for name, row in zip(self.labels, self.counts, strict=True)]
        totals = ["total", *self.counts.sum(axis=0), self.counts.sum()]
        return Table(["truth \\ predicted", *self.labels, "total"], [*rows, totals])


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None = None
) -> ConfusionMatrix:
    """Which classes are mistaken for which? Rows are truth, columns are predictions.

    `labels` sets the order, and must name every class that occurs. At most 200 classes.
    `np.asarray` gives the counts.
    """
    truth, predicted = inputs.label_columns(y_true=y_true, y_pred=y_pred)
    found = distinct(truth, predicted)
    order = in_order(found, y_true, y_pred) if labels is None else stated_labels(labels, found)
    check_class_count(k := len(order))
    cell_of_case = encode(truth, order) * k + encode(predicted, order)
    counts = np.bincount(cell_of_case, minlength=k * k).astype(np.int64)
    return ConfusionMatrix(order, counts.reshape(k, k))


def check_class_count(k: int, limit: float = MAX_CLASSES) -> None:
    if k > limit:
        raise ValueError(
            f"Found {k:,} different labels; the limit is {int(limit):,} classes. If these are IDs, "
            "pick another column. If they are amounts, use a regression metric or report."
        )


class PerClass(ClassAverages, ShownAsTable):
    """`result[label]` is that class's `Outcomes`."""

    @cached_property
    def classes(self) -> dict[Any, Outcomes]:
        counts = (each.tolist() for each in vars(self.counts).values())
        return dict(zip(self.labels, map(Outcomes, *counts), strict=True))

    def __getitem__(self, label: Any) -> Outcomes:
        return self.classes[inputs.plain(label)]

    def averages(self) -> Table:
        """All three averages of precision, recall and F1."""
        metrics = ("precision", "recall", "f1")
        rows = [[kind, *map(getattr(self, kind), metrics)] for kind in AVERAGES]
        return TranslatedTable(["average", "precision", "recall", "F1"], rows)

    def table(self) -> Table:
        rows = [[k, c.tp, c.fp, c.fn, c.precision, c.recall, c.f1] for k, c in self.classes.items()]
        return Table(["class", "TP", "FP", "FN", "precision", "recall", "F1"], rows)


def per_class(y_true: ArrayLike, y_pred: ArrayLike) -> PerClass:
    """How does each class fare as the positive one?

    `.macro(metric)`, `.weighted(metric)` and `.micro(metric)` average over the classes;
    `.averages()` shows them all.

    >>> per_class([0, 1, 2, 2], [0, 2, 2, 2]).weighted("recall")
    0.75
    """
    return PerClass(y_true, y_pred)
