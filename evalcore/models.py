"""Small models to evaluate. Each is `fit(X, y) -> predict`, and `predict(X)` gives predictions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import checks
from .classes import distinct, listed, numbered

Predict = Callable[[Any], Any]
Fit = Callable[[Any, Any], Predict]


def majority_class(X: ArrayLike, y: ArrayLike) -> Predict:
    """The baseline for classes: always answer the commonest training label.

    >>> majority_class([1, 2, 3], [0, 0, 1])([7, 8])
    array([0, 0])
    """
    classes, counts = np.unique(checks.labels(y, "y"), return_counts=True)
    return lambda X_new: np.full(len(X_new), classes[counts.argmax()])


def mean_guess(X: ArrayLike, y: ArrayLike) -> Predict:
    """The baseline for numbers: always answer the training mean.

    >>> mean_guess([1, 2], [10, 20])([7])
    array([15.])
    """
    mean = checks.numbers(y, "y").mean()
    return lambda X_new: np.full(len(X_new), mean)


def nearest_neighbours(k: int) -> Fit:
    """A model in which the `k` closest training rows vote. It does not rescale the features.

    >>> nearest_neighbours(1)([0, 10], ["low", "high"])([2, 9]).tolist()
    ['low', 'high']
    """

    def fit(X: ArrayLike, y: ArrayLike) -> Predict:
        classes, codes = numbered(checks.labels(y, "y"))
        votes = _neighbour_values(X, codes, k)

        def predict(X_new: ArrayLike) -> Array:
            tally = (votes(X_new)[:, :, None] == np.arange(len(classes))).sum(axis=1)
            return np.array(classes)[tally.argmax(axis=1)]

        return predict

    return fit


def neighbour_average(k: int) -> Fit:
    """A model for numbers: the mean target of the `k` closest training rows.

    >>> neighbour_average(2)([0, 1, 10], [4, 6, 90])([0])
    array([5.])
    """

    def fit(X: ArrayLike, y: ArrayLike) -> Predict:
        targets = _neighbour_values(X, checks.numbers(y, "y"), k)
        return lambda X_new: targets(X_new).mean(axis=1)

    return fit


def _neighbour_values(X: ArrayLike, values: Array, k: int) -> Predict:
    known = _training_rows(X, values)
    if checks.whole_number(k, "k", least=1) > len(known):
        raise ValueError(f"k={k} is more than the {len(known)} training rows. Use a smaller k.")

    def look_up(X_new: ArrayLike) -> Array:
        columns = zip(_new_rows(X_new, known).T, known.T, strict=True)
        distances = np.add.reduce([(new[:, None] - old) ** 2 for new, old in columns])
        if k == 1:
            return values[distances.argmin(axis=1, keepdims=True)]
        return values[np.argsort(distances, axis=1, kind="stable")[:, :k]]

    return look_up


def linear_regression(X: ArrayLike, y: ArrayLike) -> Predict:
    """The straight line (or plane) with the least squared error.

    >>> linear_regression([0, 1, 2], [1, 3, 5])([10]).round(6)
    array([21.])
    """
    targets = checks.numbers(y, "y")
    design = _standardiser(_training_rows(X, targets))
    slopes = np.linalg.lstsq(design(X), targets)[0]
    return lambda X_new: design(X_new) @ slopes


def least_squares_classifier(X: ArrayLike, y: ArrayLike) -> Predict:
    """Fit a line to targets of −1 and +1, one for each of two classes, and predict by its sign.

    >>> least_squares_classifier([0, 1, 8, 9], [0, 0, 1, 1])([2, 7])
    array([0, 1])
    """
    labels = checks.labels(y, "y")
    classes = distinct(labels)
    if len(classes) > 2:
        raise ValueError(f"This model takes two classes, but y holds {listed(classes)}.")
    line = linear_regression(X, np.where(labels == classes[-1], 1, -1))
    return lambda X_new: np.where(line(X_new) >= 0, classes[-1], classes[0])


def logistic_regression(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Predict:
    """A model whose `predict` gives the probability of class 1. `y` holds 0 and 1, or booleans.

    >>> logistic_regression([0, 1, 8, 9], [0, 0, 1, 1])([2, 7]) >= 0.5
    array([False,  True])
    """
    labels = checks.labels(y, "y")
    if distinct(labels) != [0, 1]:
        found = listed(distinct(labels))
        raise ValueError(f"y must hold both 0 and 1, but holds {found}. Pass y == positive_label.")
    weight = np.ones(len(labels)) if weights is None else checks.numbers(weights, "weights")
    checks.same_length(y=labels, weights=weight)
    design = _standardiser(_training_rows(X, labels))
    rows = design(X)
    penalty = np.diag([0.0] + [1.0] * (rows.shape[1] - 1))  # keeps the slopes finite
    slopes = np.zeros(rows.shape[1])
    for _ in range(100):  # Newton's method
        p = _sigmoid(rows @ slopes)
        gradient = rows.T @ (weight * (p - labels)) + penalty @ slopes
        step = np.linalg.solve((rows.T * (weight * p * (1 - p))) @ rows + penalty, gradient)
        slopes -= step
        if np.abs(step).max() < 1e-9:
            break
    # Rounding keeps equal rows tied, whatever order the machine adds their terms in.
    return lambda X_new: _sigmoid(design(X_new) @ slopes).round(12)


def _sigmoid(z: Array) -> Array:
    return (1 + np.tanh(z / 2)) / 2


def _standardiser(known: Array) -> Predict:
    """Rescale features by the training rows' mean and spread, and put a column of ones first."""
    mean, spread = known.mean(axis=0), np.where(np.ptp(known, axis=0), known.std(axis=0), np.inf)
    return lambda X: np.insert((_new_rows(X, known) - mean) / spread, 0, 1, axis=1)


def _training_rows(X: ArrayLike, y: Array) -> Array:
    rows = checks.features(X)
    checks.same_length(X=rows, y=y)
    return rows.copy()


def _new_rows(X: ArrayLike, known: Array) -> Array:
    rows = checks.features(X)
    if rows.shape[1] != known.shape[1]:
        raise ValueError(f"X has {rows.shape[1]} columns; the model was fit on {known.shape[1]}.")
    return rows
