"""Fit and score a model once for each split."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import checks
from .folds import FOLDS_SHOWN, Folds
from .models import Fit
from .tables import Shown, Table
from .undefined import Undefined, average


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Shown):
    """One score per fold. `predictions[i]` was made for row `rows[i]` while it was held out."""

    scores: Array
    rows: Array
    predictions: Array
    reasons: dict[int, Undefined]

    @property
    def mean(self) -> float:
        return average(
            self.scores, f"{len(self.reasons)} of {len(self.scores)} folds have no score"
        )

    @property
    def std(self) -> float:
        """The spread of the fold scores: their standard deviation, dividing by k."""
        return self.mean if self.reasons else float(self.scores.std())

    def table(self) -> Table:
        k = len(self.scores)
        folds = [
            [index + 1, self.reasons.get(index, score)]
            for index, score in enumerate(self.scores[:FOLDS_SHOWN])
        ]
        notes = [f"The first {FOLDS_SHOWN} of {k:,} folds are listed."] if k > FOLDS_SHOWN else []
        return Table(["fold", "score"], [*folds, ["mean", self.mean], ["spread", self.std]], notes)


def cross_validate(
    fit: Fit,
    X: Any,
    y: ArrayLike,
    splits: Iterable[tuple[ArrayLike, ArrayLike]],
    metric: Callable[[Any, Any], float],
) -> CrossValidation:
    """How does the model score on rows it was not trained on? Gives `.scores .mean .std`.

    `.predictions` holds the held-out predictions for the rows `.rows`, in row order.
    For a scikit-learn model, `fit` is `lambda X, y: clone(model).fit(X, y).predict`.

    >>> from evalcore import leave_one_out, mae, mean_guess
    >>> cross_validate(mean_guess, [0, 0, 0], [1, 2, 6], leave_one_out(3), mae).predictions
    array([4. , 3.5, 1.5])
    """
    if not callable(fit):
        raise ValueError("fit must be a function, such as lambda X, y: model.fit(X, y).predict.")
    if not isinstance(splits, Iterable):
        raise ValueError("splits must hold (train, test) pairs, such as k_fold(len(y), 5).")
    targets = checks.names(y, "y")
    checks.same_length(X=X, y=targets)
    if isinstance(splits, Folds):
        checks.same_length(y=targets, splits=range(splits.n))
    by_position = X.iloc if hasattr(X, "iloc") else np.asarray(X)  # a data frame keeps its names
    scores, tested, predictions = [], [], []
    for split in splits:
        train, test = _checked(split, len(targets))
        predict = fit(by_position[train], targets[train])
        if not callable(predict):
            raise ValueError("fit(X, y) must return a function, such as model.fit(X, y).predict.")
        predictions.append(checks.column(predict(by_position[test]), "the prediction"))
        scores.append(metric(targets[test], predictions[-1]))
        tested.append(test)
    if not scores:
        raise ValueError("splits is empty. A generator can be used only once: make it again.")
    rows = np.concatenate(tested)
    order = np.argsort(rows, kind="stable")
    reasons = {
        index: score if isinstance(score, Undefined) else Undefined("the metric gave no number")
        for index, score in enumerate(scores)
        if np.isnan(score)
    }
    pooled = np.concatenate(predictions)[order]
    return CrossValidation(np.array(scores, dtype=float), rows[order], pooled, reasons)


def _checked(split: Any, n: int) -> tuple[Array, Array]:
    if len(split) != 2 or np.isscalar(split[0]):
        raise ValueError("splits must hold (train, test) pairs. Put a single split in a list.")
    train, test = checks.column(split[0], "train"), checks.column(split[1], "test")
    for rows in (train, test):
        if rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n:
            raise ValueError(f"A split must hold row numbers from 0 to {n - 1}.")
    if np.isin(test, train, kind="table").any():
        raise ValueError("A split tests on rows that it also trains on. Keep the two parts apart.")
    return train, test
