"""Cut the rows many times, so that each part takes a turn as the test set."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import checks
from .classes import numbered
from .randomness import stream
from .splits import Holdout, part_numbers, shuffled_by_class
from .tables import Shown, Table

FOLDS_SHOWN = 10


@dataclass(frozen=True, repr=False)
class Folds(Shown):
    """`k` pairs `(train, test)` over `n` rows, each made only when it is asked for."""

    n: int
    k: int
    make: Callable[[int], Holdout]

    def __len__(self) -> int:
        return self.k

    def __getitem__(self, index: int) -> Holdout:
        return self.make(range(self.k)[index])

    def __iter__(self) -> Iterator[Holdout]:
        return map(self.make, range(self.k))

    def table(self) -> Table:
        rows = [[index + 1, *map(len, self[index])] for index in range(min(self.k, FOLDS_SHOWN))]
        notes = [f"The first {FOLDS_SHOWN} of {self.k:,} folds."] if self.k > FOLDS_SHOWN else []
        return Table(["fold", "training rows", "test rows"], rows, notes)


def _take_turns(fold_of_row: Array, k: int) -> Folds:
    def make(fold: int) -> Holdout:
        return Holdout(np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold))

    return Folds(len(fold_of_row), k, make)


def _fold_count(k: int, available: int, what: str) -> int:
    if checks.whole_number(k, "k", least=2) > available:
        raise ValueError(f"k={k} is more than the {available} {what}. Use fewer folds.")
    return int(k)


def k_fold(n: int, k: int = 5, *, shuffle: bool = True, seed: int = 0) -> Folds:
    """`k` splits in which every row is tested exactly once.

    >>> [test.tolist() for train, test in k_fold(5, 2, shuffle=False)]
    [[0, 1, 2], [3, 4]]
    """
    k = _fold_count(k, checks.whole_number(n, "n", least=2), "rows")
    fold_of_row = np.repeat(part_numbers(k), n // k + (np.arange(k) < n % k))
    if shuffle:
        stream(seed, "folds").shuffle(fold_of_row)
    return _take_turns(fold_of_row, k)


def leave_one_out(n: int) -> Folds:
    """`n` splits, each testing one row.

    >>> leave_one_out(3)[0]
    train: 2 rows, test: 1 rows
    """
    return k_fold(n, n, shuffle=False)


def stratified_k_fold(y: ArrayLike, k: int = 5, *, seed: int = 0) -> Folds:
    """k-fold with each class dealt evenly across the folds.

    >>> y = np.array([0, 0, 0, 0, 1, 1])
    >>> [y[test].tolist() for train, test in stratified_k_fold(y, 2)]
    [[0, 0, 1], [0, 0, 1]]
    """
    classes, codes = numbered(checks.labels(y, "y"))
    sizes = np.bincount(codes)
    k = _fold_count(k, sizes.min(), f"rows of class {classes[sizes.argmin()]!r}")
    turns = np.tile(part_numbers(k), len(codes) // k + 1)[: len(codes)]  # 0, 1, ..., 0, 1, ...
    fold_of_row = np.empty_like(turns)
    fold_of_row[shuffled_by_class(codes, seed)] = turns
    return _take_turns(fold_of_row, k)


def group_k_fold(groups: ArrayLike, k: int = 5) -> Folds:
    """k-fold that keeps each group's rows together. Large groups go first, to the emptiest fold.

    >>> [test.tolist() for train, test in group_k_fold(["a", "b", "a", "c"], 2)]
    [[0, 2], [1, 3]]
    """
    _, codes = numbered(checks.names(groups, "groups"))
    sizes = np.bincount(codes)
    k = _fold_count(k, len(sizes), "groups")
    loads = [(0, fold) for fold in range(k)]
    fold_of_group = np.empty_like(part_numbers(k), shape=len(sizes))
    for group in np.argsort(-sizes, kind="stable").tolist():
        load, fold = loads[0]
        fold_of_group[group] = fold
        heapq.heapreplace(loads, (load + int(sizes[group]), fold))
    return _take_turns(fold_of_group[codes], k)


def time_series_splits(times: ArrayLike, k: int = 5) -> Folds:
    """`k` splits that train on the past and test on what comes next. Equal times stay together.

    >>> [test.tolist() for train, test in time_series_splits([2003, 2001, 2002, 2002], 2)]
    [[2, 3], [0]]
    """
    moments = checks.moments(times).copy()  # the splits are made later, when they are asked for
    ordered = np.sort(moments)
    steps = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    k = _fold_count(k, len(steps) - 1, "times that have an earlier time to train on")
    # The last time of the first training block, then that of each test block.
    ends = steps[len(steps) - 1 - len(steps) // (k + 1) * np.arange(k, -1, -1)]

    def make(fold: int) -> Holdout:
        past = moments <= ends[fold]
        return Holdout(np.flatnonzero(past), np.flatnonzero(~past & (moments <= ends[fold + 1])))

    return Folds(len(moments), k, make)
