"""Random inputs for the exercises. Each takes a generator and a size, which is at least 4."""

import numpy as np
from numpy import ndarray as Array
from numpy.random import Generator

from .judging import Case


def _some_ones(rng: Generator, size: int) -> Array:
    labels = (rng.random(size) < rng.uniform(0.1, 0.9)).astype(int)
    labels[rng.integers(size)] = 1
    return labels


def two_classes(rng: Generator, size: int) -> Case:
    return _some_ones(rng, size), _some_ones(rng, size)


def many_classes(rng: Generator, size: int) -> Case:
    return tuple(rng.choice(rng.choice(12, rng.integers(2, 6), replace=False), (2, size)))


def labels(rng: Generator, size: int) -> Case:
    return (rng.integers(rng.integers(1, 6), size=size) * rng.integers(1, 3),)


def candidates(rng: Generator, size: int) -> Case:
    scores = range(-99, 0) if size % 5 == 0 else range(50, 100)  # a score can be negative
    return tuple(rng.choice(scores, size // 2, replace=False) / 100 for _ in range(2))


def matrix(rng: Generator, size: int) -> Case:
    k = 2 + size % 4
    return rng.integers(3 * size, size=(k, k)) + np.eye(k, k, dtype=int)[::-1], int(rng.integers(k))


def scored(rng: Generator, size: int) -> Case:
    scores = rng.integers(-5 * (size % 2), 11, size=size) / 10
    return _some_ones(rng, size), scores, min(int(rng.integers(-1, 9)) / 10, float(scores.max()))


def rates(rng: Generator, size: int) -> Case:
    return tuple(
        (rng.integers([1, 50, 50], [40, 100, 100]) / [rng.choice([100, 1000]), 100, 100]).tolist()
    )


def fold_scores(rng: Generator, size: int) -> Case:
    return (rng.integers(50, 100, size // 2) / 100,)


def regression_case(rng: Generator, size: int) -> Case:
    truth = rng.permutation(4 * size)[:size] / 2 - size // 2
    return truth, rng.choice([1, 1, -1]) * truth + rng.integers(-5, 9, size) / 2


def line_and_split(rng: Generator, size: int) -> Case:
    x, y = regression_case(rng, size + 3)
    rows = rng.permutation(size + 3)
    return x, y, rows[: size // 2 + 2], rows[size // 2 + 2 + size % 2 :]


def row_count(rng: Generator, size: int) -> Case:
    return (int(rng.integers(50, 20 * size)),)


def rare(rng: Generator, size: int) -> Case:
    """Shuffled, or sorted either way. There are enough positives for any random split."""
    y = np.arange(600 + 3 * size) < rng.integers(80, 150)
    return ([y, y[::-1], rng.permutation(y)][size % 3].astype(int),)


def rows_and_folds(rng: Generator, size: int) -> Case:
    k = int(rng.integers(2, size))
    return k + int(rng.integers(3 * size)), k


def times(rng: Generator, size: int) -> Case:
    years = 1900 + rng.choice(5 * size, 2 * size + 5, replace=False)
    return (np.sort(years) if size % 3 == 1 else years,)
