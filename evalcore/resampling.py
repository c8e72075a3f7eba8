"""Make the classes count equally. Apply these to the training part only."""

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import checks
from .classes import numbered
from .randomness import stream


def _rows_by_class(y: ArrayLike) -> list[Array]:
    classes, codes = numbered(checks.labels(y, "y"))
    return [np.flatnonzero(codes == code) for code in range(len(classes))]


def oversample(y: ArrayLike, *, seed: int = 0) -> Array:
    """Positions in `y`: every row, plus random repeats until each class matches the largest.

    >>> oversample([0, 0, 0, 1])
    array([0, 1, 2, 3, 3, 3])
    """
    rng, classes = stream(seed, "resample"), _rows_by_class(y)
    largest = max(map(len, classes))
    repeats = [rng.choice(rows, largest - len(rows)) for rows in classes]
    return np.sort(np.concatenate(classes + repeats))


def undersample(y: ArrayLike, *, seed: int = 0) -> Array:
    """Positions in `y`: as many random rows of each class as the smallest has.

    >>> len(undersample([0, 0, 0, 1]))
    2
    """
    rng, classes = stream(seed, "resample"), _rows_by_class(y)
    smallest = min(map(len, classes))
    return np.sort(np.concatenate([rng.permutation(rows)[:smallest] for rows in classes]))


def class_weights(y: ArrayLike) -> Array:
    """A weight for each row, such that every class has the same total weight.

    >>> class_weights([0, 0, 0, 0, 1])
    array([0.625, 0.625, 0.625, 0.625, 2.5  ])
    """
    _, codes = numbered(checks.labels(y, "y"))
    sizes = np.bincount(codes)
    return len(codes) / (len(sizes) * sizes[codes])
