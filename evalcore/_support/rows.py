"""Count and cut the rows of any kind of `X`, and check the splits that cut them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy import ndarray as Array

from . import inputs


def row_count(X: Any) -> int:
    if isinstance(X, Mapping):
        inputs.same_length(**{f"column {name!r}": values for name, values in X.items()})
        return len(next(iter(X.values()), ()))
    if isinstance(X, str) or not (getattr(X, "shape", ()) or isinstance(X, Sequence)):
        raise ValueError(f"X is one {type(X).__name__}. Pass a list, an array or a table.")
    return X.shape[0] if hasattr(X, "shape") else len(X)


def one_for_each_row(y: Any, X: Any) -> Array:
    """`y` as an array."""
    truth = inputs.names(y, "y")
    inputs.same_length(X=range(row_count(X)), y=truth)
    return truth


def take(X: Any, rows: Array) -> Any:
    """These rows, by position, as the same kind of thing.

    >>> take({"words": [["a"], ["b", "c"]], "size": (1, 2)}, np.array([1]))
    {'words': [['b', 'c']], 'size': (2,)}
    """
    if isinstance(X, Mapping):
        return {name: take(values, rows) for name, values in X.items()}
    if isinstance(X, Sequence):
        picked = [X[row] for row in rows.tolist()]
        return tuple(picked) if isinstance(X, tuple) else picked
    if hasattr(X, "tocsr"):  # sparse
        return X.tocsr()[rows].asformat(X.format)
    if hasattr(X, "iloc"):
        return X.iloc[rows]
    return X.take(rows) if hasattr(X, "nbytes") and not hasattr(X, "dtype") else X[rows]  # Arrow


def checked_splits(splits: Any, n: int) -> Iterator[tuple[Array, Array]]:
    if not isinstance(splits, Iterable):
        raise ValueError("splits must hold (train, test) pairs, such as k_fold(len(y), 5).")
    inputs.same_length(y=range(n), splits=range(getattr(splits, "n", n)))
    split = None
    for split in splits:
        if len(split) != 2 or np.isscalar(split[0]):
            raise ValueError("splits must hold (train, test) pairs. Put a single split in a list.")
        train, test = inputs.column(split[0], "train"), inputs.column(split[1], "test")
        for rows in (train, test):
            if rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n:
                raise ValueError(f"A split must hold row numbers from 0 to {n - 1}.")
        if np.isin(test, train, kind="table").any():
            raise ValueError("A split tests on rows that it also trains on. Keep the parts apart.")
        yield train, test
    if split is None:
        raise ValueError("splits is empty. A generator can be used only once: make it again.")
