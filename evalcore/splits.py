"""Cut the rows: once, or into folds. Every split is a set of arrays of row numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ._support import inputs, phrases
from ._support.classes import numbered, time_steps
from ._support.dealing import by_class_or_group, deal_groups, shuffled_by_class
from ._support.randomness import random_generator
from ._support.tables import ShownAsTable, Table

FOLDS_SHOWN = 10


def _sizes(split: Any) -> str:
    return ", ".join(f"{name}: {len(rows):,} rows" for name, rows in split._asdict().items())


class Holdout(NamedTuple):
    train: Array
    test: Array

    def __repr__(self) -> str:
        return _sizes(self)


class ThreeWaySplit(NamedTuple):
    train: Array
    validation: Array
    test: Array

    def __repr__(self) -> str:
        return _sizes(self)


def holdout(
    n: int,
    test_size: float = 0.2,
    *,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    shuffle: bool = True,
    seed: int = 0,
) -> Holdout:
    """Row numbers `(train, test)`. `test_size` is a share of the rows, rounded up, or a number.

    `stratify=y` keeps the classes' shares in each part. `groups` keeps each group in one part,
    so a size may be off by about a group. With `shuffle=False` the last rows are tested.

    >>> holdout(100, 0.07)
    train: 93 rows, test: 7 rows
    """
    n_test = _test_rows(n, test_size)
    sizes = _none_empty([n - n_test, n_test])  # or it raises an error
    if stratify is not None or groups is not None:  # these limit where a row may go
        return Holdout(*by_class_or_group(sizes, stratify, groups, shuffle, seed))
    # Give each row a random place in a line, then cut the line in two.
    place = random_generator(seed, "split").permutation(n) if shuffle else np.arange(n)
    rows, cut = np.arange(n), n - n_test
    return Holdout(train=rows[place < cut], test=rows[place >= cut])


def _test_rows(n: int, test_size: float) -> int:
    inputs.whole_number(n, "n", least=2)
    if isinstance(test_size, int | np.integer):
        return int(test_size)
    if not (isinstance(test_size, float | np.floating) and 0 < test_size < 1):
        raise ValueError(f"test_size must be a share between 0 and 1, not {test_size!r}.")
    return ceil(round(n * float(str(test_size)), 6))  # 100 * 0.07 is 7.000000000000001


def _none_empty(sizes: list[int]) -> list[int]:
    if min(sizes) < 1:
        raise ValueError(f"The parts would have sizes {sizes}. Use more data or other shares.")
    return sizes


def three_way_split(
    n: int,
    ratios: Sequence[float] = (6, 2, 2),
    *,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    shuffle: bool = True,
    seed: int = 0,
) -> ThreeWaySplit:
    """Row numbers `(train, validation, test)`. The keywords are those of `holdout`.

    >>> three_way_split(1000, (8, 1, 1))
    train: 800 rows, validation: 100 rows, test: 100 rows
    """
    n, shares = inputs.whole_number(n, "n", least=2), inputs.numbers(ratios, "ratios")
    if len(shares) != 3 or shares.min() <= 0:
        raise ValueError(f"ratios must be three positive numbers such as (6, 2, 2), not {ratios}.")
    n_validation, n_test = (round(n * share / shares.sum()) for share in shares[1:])
    sizes = _none_empty([n - n_validation - n_test, n_validation, n_test])
    if stratify is not None or groups is not None:
        return ThreeWaySplit(*by_class_or_group(sizes, stratify, groups, shuffle, seed))
    place = random_generator(seed, "split").permutation(n) if shuffle else np.arange(n)
    part = np.repeat([0, 1, 2], sizes)[place]  # the line of holdout, cut twice
    return ThreeWaySplit(*(np.flatnonzero(part == each) for each in range(3)))


@dataclass(frozen=True, repr=False)
class Folds(ShownAsTable):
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
        notes = phrases.first_of(FOLDS_SHOWN, self.k)
        return Table(["fold", "training rows", "held-out rows"], rows, notes)

    def columns(self) -> dict[str, Any]:
        train, test = np.transpose([[*map(len, split)] for split in self])
        return {"training rows": train, "held-out rows": test}


def _split(is_test: Array) -> Holdout:
    return Holdout(train=np.flatnonzero(~is_test), test=np.flatnonzero(is_test))


def _fold_count(k: int, available: int, what: str) -> int:
    if inputs.whole_number(k, "k", least=2) > available:
        raise ValueError(f"k={k} is more than the {available} {what}. Use fewer folds.")
    return int(k)


def k_fold(n: int, k: int = 5, *, shuffle: bool = True, seed: int = 0) -> Folds:
    """Cut the rows into `k` parts, called folds. Gives `k` splits: each holds out one fold.

    >>> [test.tolist() for train, test in k_fold(5, 2, shuffle=False)]
    [[0, 1, 2], [3, 4]]
    """
    n = inputs.whole_number(n, "n", least=2)
    k = _fold_count(k, available=n, what="rows")
    fold_of_row = np.sort(np.arange(n) % k)  # 5 rows in 2 folds: 0, 0, 0, 1, 1
    if shuffle:
        random_generator(seed, "folds").shuffle(fold_of_row)

    def split(fold: int) -> Holdout:
        return _split(is_test=fold_of_row == fold)  # all the other rows train

    return Folds(n, k, split)  # which gives split(0), split(1) and so on


def leave_one_out(n: int) -> Folds:
    """`n` splits, each holding out one row."""
    return k_fold(n, n, shuffle=False)


def stratified_k_fold(y: ArrayLike, k: int = 5, *, seed: int = 0) -> Folds:
    """k-fold with each class dealt evenly across the folds, like cards."""
    classes, class_of_row = numbered(inputs.labels(y, "y"))
    sizes = np.bincount(class_of_row)
    k = _fold_count(k, int(sizes.min()), f"rows of class {classes[sizes.argmin()]!r}")
    fold_of_row = np.empty_like(class_of_row)
    fold_of_row[shuffled_by_class(class_of_row, seed)] = np.arange(len(class_of_row)) % k
    return Folds(len(fold_of_row), k, lambda fold: _split(fold_of_row == fold))


def group_k_fold(groups: ArrayLike, k: int = 5, *, stratify: ArrayLike | None = None) -> Folds:
    """k-fold that keeps each group's rows together. `stratify=y` also evens out the classes.

    >>> [test.tolist() for train, test in group_k_fold(["a", "b", "a", "c"], 2)]
    [[0, 2], [1, 3]]
    """
    found, group_of_row = numbered(inputs.names(groups, "groups"))
    k = _fold_count(k, len(found), "groups")
    fold_of_row = deal_groups(group_of_row, [1] * k, stratify)
    return Folds(len(fold_of_row), k, lambda fold: _split(fold_of_row == fold))


def time_series_splits(times: ArrayLike, k: int = 5) -> Folds:
    """`k` splits that train on the past and test on what comes next. Equal times stay together.

    >>> [test.tolist() for train, test in time_series_splits([2003, 2001, 2002, 2002], 2)]
    [[2, 3], [0]]
    """
    when, steps = time_steps(times)
    k = _fold_count(k, len(steps) - 1, "times that have an earlier time to train on")
    # The last time of the first training block, then that of each test block.
    ends = steps[len(steps) - 1 - len(steps) // (k + 1) * np.arange(k, -1, -1)]

    def make(fold: int) -> Holdout:
        past = when <= ends[fold]
        return Holdout(np.flatnonzero(past), np.flatnonzero(~past & (when <= ends[fold + 1])))

    return Folds(len(when), k, make)


def _rows_by_class(y: ArrayLike) -> list[Array]:
    classes, class_of_row = numbered(inputs.labels(y, "y"))
    return [np.flatnonzero(class_of_row == each) for each in range(len(classes))]


def oversample(y: ArrayLike, *, seed: int = 0) -> Array:
    """Positions in `y`: every row, plus random repeats until each class matches the largest.

    >>> oversample([0, 0, 0, 1])
    array([0, 1, 2, 3, 3, 3])
    """
    rng, classes = random_generator(seed, "resample"), _rows_by_class(y)
    largest = max(map(len, classes))
    repeats = [rng.choice(rows, largest - len(rows)) for rows in classes]
    return np.sort(np.concatenate(classes + repeats))


def undersample(y: ArrayLike, *, seed: int = 0) -> Array:
    """Positions in `y`: as many random rows of each class as the smallest has."""
    rng, classes = random_generator(seed, "resample"), _rows_by_class(y)
    smallest = min(map(len, classes))
    return np.sort(np.concatenate([rng.permutation(rows)[:smallest] for rows in classes]))


def class_weights(y: ArrayLike) -> Array:
    """A weight for each row, such that every class has the same total weight.

    >>> class_weights([0, 0, 0, 0, 1])
    array([0.625, 0.625, 0.625, 0.625, 2.5  ])
    """
    classes, class_of_row = numbered(inputs.labels(y, "y"))
    return len(class_of_row) / len(classes) / np.bincount(class_of_row)[class_of_row]
