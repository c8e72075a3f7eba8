"""Many classes: the confusion matrix, and each class's turn as the positive one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support import inputs
from ._support.classes import distinct, encode, in_order, listed
from ._support.tables import Shown, Table
from ._support.undefined import average
from .metrics import Outcomes

MAX_CLASSES = 200
METRICS = ("precision", "recall", "f1")


@dataclass(frozen=True, repr=False, eq=False)
class ConfusionMatrix(Shown):
    """`counts[i, j]` cases of class `labels[i]` were predicted to be `labels[j]`."""

    labels: list[Any]
    counts: Array

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.counts, dtype=dtype, copy=copy)

    def table(self) -> Table:
        rows = [[name, *row, row.sum()] for name, row in zip(self.labels, self.counts, strict=True)]
        totals = ["total", *self.counts.sum(axis=0), self.counts.sum()]
        return Table(["truth \\ predicted", *self.labels, "total"], [*rows, totals])

    def per_class(self) -> "PerClass":
        """The four outcomes of each class against all the others."""
        tp = self.counts.diagonal()
        fp = self.counts.sum(axis=0) - tp  # the rest of its column
        fn = self.counts.sum(axis=1) - tp  # the rest of its row
        tn = self.counts.sum() - tp - fp - fn
        each = [Outcomes(*counts) for counts in np.column_stack([tp, fp, fn, tn]).tolist()]
        return PerClass(dict(zip(self.labels, each, strict=True)))


@dataclass(frozen=True, repr=False)
class PerClass(Shown):
    """`result[label]` is that class's `Outcomes`."""

    classes: dict[Any, Outcomes]

    def __getitem__(self, label: Any) -> Outcomes:
        return self.classes[label]

    def macro(self, metric: str) -> float:
        """The mean over classes of "precision", "recall" or "f1"."""
        return average(self._values(metric), f"a class has no {metric}")

    def weighted(self, metric: str) -> float:
        """The same mean, with each class weighted by its number of cases."""
        sizes = np.array([counts.tp + counts.fn for counts in self.classes.values()])
        values = self._values(metric)
        return average(values[sizes > 0], f"a class has no {metric}", sizes[sizes > 0])

    def micro(self, metric: str) -> float:
        """The metric of the counts added over classes."""
        counts = [(each.tp, each.fp, each.fn, each.tn) for each in self.classes.values()]
        return _metric(Outcomes(*map(sum, zip(*counts, strict=True))), metric)

    def averages(self) -> Table:
        """All three averages of all three metrics."""
        kinds = (self.macro, self.weighted, self.micro)
        rows = [[kind.__name__, *map(kind, METRICS)] for kind in kinds]
        return Table(["average", "precision", "recall", "F1"], rows)

    def table(self) -> Table:
        rows = [
            [label, each.tp, each.fp, each.fn, each.precision, each.recall, each.f1]
            for label, each in self.classes.items()
        ]
        return Table(["class", "TP", "FP", "FN", "precision", "recall", "F1"], rows)

    def _values(self, metric: str) -> Array:
        return np.array([_metric(counts, metric) for counts in self.classes.values()])


def _metric(counts: Outcomes, name: str) -> float:
    if name not in METRICS:
        raise ValueError(f"metric must be one of {METRICS}, not {name!r}.")
    return getattr(counts, name)


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None = None
) -> ConfusionMatrix:
    """Which classes are mistaken for which? Rows are truth, columns are predictions.

    `labels` sets the order, and must name every class that occurs. At most 200 classes.
    `np.asarray` gives the counts.

    >>> confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    truth \\ predicted  cat  dog  total
    cat                  1    1      2
    dog                  0    1      1
    total                1    2      3
    """
    truth, predicted = inputs.label_columns(y_true=y_true, y_pred=y_pred)
    found = distinct(truth, predicted)
    order = in_order(found, y_true, y_pred) if labels is None else _label_order(labels, found)
    k = len(order)
    if k > MAX_CLASSES:
        raise ValueError(
            f"Found {k:,} different labels; the limit is {MAX_CLASSES} classes. If these are IDs, "
            "pick another column. If they are amounts, use a regression metric."
        )
    cells = encode(truth, order) * k + encode(predicted, order)
    return ConfusionMatrix(
        order, np.bincount(cells, minlength=k * k).astype(np.int64).reshape(k, k)
    )


def _label_order(labels: ArrayLike, found: list[Any]) -> list[Any]:
    order = inputs.labels(labels, "labels").tolist()
    if left_out := sorted(set(found) - set(order)):
        raise ValueError(f"labels leaves out {listed(left_out)}. List every class that occurs.")
    if len(set(order)) < len(order):
        raise ValueError("labels names a class twice. List each class once.")
    return order


def per_class(y_true: ArrayLike, y_pred: ArrayLike) -> PerClass:
    """How does each class fare as the positive one?

    `.macro(metric)`, `.weighted(metric)` and `.micro(metric)` average over the classes;
    `.averages()` shows them all.

    >>> per_class([0, 1, 2, 2], [0, 2, 2, 2]).weighted("recall")
    0.75
    """
    return confusion_matrix(y_true, y_pred).per_class()
