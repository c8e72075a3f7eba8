"""Small models to evaluate. Each is `fit(X, y) -> predict`, and `predict(X)` gives predictions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support import inputs
from ._support.classes import distinct, listed, numbered
from ._support.neighbours import nearest
from ._support.rows import row_count

Predict = Callable[[Any], Any]
Fit = Callable[[Any, Any], Predict]


def majority_class(X: ArrayLike, y: ArrayLike) -> Predict:
    """The baseline for classes: always answer the commonest training label.

    >>> majority_class([1, 2, 3], [0, 0, 1])([7, 8])
    array([0, 0])
    """
    classes, class_of_row = numbered(inputs.labels(y, "y"))
    return lambda X_new: np.full(row_count(X_new), classes[np.bincount(class_of_row).argmax()])


def mean_guess(X: ArrayLike, y: ArrayLike) -> Predict:
    """The baseline for numbers: always answer the training mean.

    >>> mean_guess([1, 2], [10, 20])([7])
    array([15.])
    """
    mean = inputs.numbers(y, "y").mean()
    return lambda X_new: np.full(row_count(X_new), mean)


def nearest_neighbours(k: int) -> Fit:
    """A model in which the `k` closest training rows vote. It does not rescale the features.

    >>> nearest_neighbours(1)([0, 10], ["low", "high"])([2, 9]).tolist()
    ['low', 'high']
    """

    def fit(X: ArrayLike, y: ArrayLike) -> Predict:
        classes, codes = numbered(inputs.labels(y, "y"))
        votes = _neighbour_values(X, codes, k)

        def predict(X_new: ArrayLike) -> Array:
            ballots = votes(X_new)
            tally = [(ballots == each).sum(axis=1) for each in range(len(classes))]
            return np.array(classes)[np.argmax(tally, axis=0)]

        return predict

    return fit


def neighbour_average(k: int) -> Fit:
    """A model for numbers: the mean target of the `k` closest training rows.

    >>> neighbour_average(2)([0, 1, 10], [4, 6, 90])([0])
    array([5.])
    """

    def fit(X: ArrayLike, y: ArrayLike) -> Predict:
        targets = _neighbour_values(X, inputs.numbers(y, "y"), k)
        return lambda X_new: targets(X_new).mean(axis=1)

    return fit


def _neighbour_values(X: ArrayLike, values: Array, k: int) -> Predict:
    known, read = _training_rows(X, values), inputs.reader_of(X)
    if inputs.whole_number(k, "k", least=1) > len(known):
        raise ValueError(f"k={k} is more than the {len(known)} training rows. Use a smaller k.")
    return lambda X_new: values[nearest(known, read(X_new), k)]


def scaled(fit: Fit) -> Fit:
    """The same model on features rescaled to equal spread, as learned from the training rows.

    >>> scaled(nearest_neighbours(1))([[0, 0], [1, 900]], ["a", "b"])([[1, 400]]).tolist()
    ['b']
    """

    def fit_scaled(X: ArrayLike, y: ArrayLike) -> Predict:
        rescale = _rescaler(X)
        predict = fit(rescale(X), y)
        return lambda X_new: predict(rescale(X_new))

    return fit_scaled


def linear_regression(X: ArrayLike, y: ArrayLike) -> Predict:
    """The straight line (or plane) with the least squared error.

    >>> linear_regression([0, 1, 2], [1, 3, 5])([10]).round(6)
    array([21.])
    """
    targets = inputs.numbers(y, "y")
    design = _standardiser(X)
    slopes = np.linalg.lstsq(_training_rows(design(X), targets), targets)[0]
    return lambda X_new: design(X_new) @ slopes


def least_squares_classifier(X: ArrayLike, y: ArrayLike) -> Predict:
    """Fit a line to targets of −1 and +1, one for each of two classes, and predict by its sign.

    >>> least_squares_classifier([0, 1, 8, 9], [0, 0, 1, 1])([2, 7])
    array([0, 1])
    """
    labels = inputs.labels(y, "y")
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
    labels = inputs.labels(y, "y")
    if distinct(labels) != [0, 1]:
        found = listed(distinct(labels))
        raise ValueError(f"y must hold both 0 and 1, but holds {found}. Pass y == positive_label.")
    weight = np.ones(len(labels)) if weights is None else inputs.numbers(weights, "weights")
    inputs.same_length(y=labels, weights=weight)
    design = _standardiser(X)
    rows = _training_rows(design(X), labels)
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


def _rescaler(X: ArrayLike) -> Predict:
    known, read = inputs.features(X), inputs.reader_of(X)
    mean, spread = known.mean(axis=0), np.where(np.ptp(known, axis=0), known.std(axis=0), np.inf)
    return lambda X_new: (read(X_new) - mean) / spread


def _standardiser(X: ArrayLike) -> Predict:
    """Rescale the features, and put a column of ones first."""
    rescale = _rescaler(X)
    return lambda X_new: np.insert(rescale(X_new), 0, 1, axis=1)


def _training_rows(X: ArrayLike, y: Array) -> Array:
    rows = inputs.features(X)
    inputs.same_length(X=rows, y=y)
    return rows.copy()
