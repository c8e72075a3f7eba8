"""Cut the rows once: into training and test parts, with or without a validation part."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from . import checks
from .classes import listed, numbered
from .randomness import stream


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


def _sizes(split: Holdout | ThreeWaySplit) -> str:
    return ", ".join(f"{name}: {len(rows):,} rows" for name, rows in split._asdict().items())


def holdout(
    n: int,
    test_size: float = 0.2,
    *,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    shuffle: bool = True,
    seed: int = 0,
) -> Holdout:
    """Row numbers `(train, test)`. `test_size` is a share, rounded up, or a whole number of rows.

    `stratify=y` keeps the classes' shares in each part. `groups` keeps each group in one part,
    and sizes then count groups. With `shuffle=False` the last rows are the test set.

    >>> holdout(100, 0.07)
    train: 93 rows, test: 7 rows
    """
    units, total = _units(n, stratify, groups)
    if isinstance(test_size, int | np.integer):
        test = int(test_size)
    elif isinstance(test_size, float | np.floating) and 0 < test_size < 1:
        test = ceil(round(total * float(str(test_size)), 6))  # 100 * 0.07 is 7.000000000000001
    else:
        raise ValueError(f"test_size must be a share between 0 and 1, not {test_size!r}.")
    return Holdout(*_cut([total - test, test], units, stratify, shuffle, seed))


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
    units, total = _units(n, stratify, groups)
    shares = checks.numbers(ratios, "ratios")
    if len(shares) != 3 or shares.min() <= 0:
        raise ValueError(f"ratios must be three positive numbers such as (6, 2, 2), not {ratios}.")
    validation, test = (round(total * share / shares.sum()) for share in shares[1:])
    sizes = [total - validation - test, validation, test]
    return ThreeWaySplit(*_cut(sizes, units, stratify, shuffle, seed))


def _units(
    n: int, stratify: ArrayLike | None, groups: ArrayLike | None
) -> tuple[Array | slice, int]:
    """What is dealt out (rows, or whole groups): each row's unit, and how many units there are."""
    n = checks.whole_number(n, "n", least=2)
    if groups is None:
        return slice(None), n
    if stratify is not None:
        raise ValueError("Pass stratify or groups, not both. If rows are related, keep groups.")
    members = checks.names(groups, "groups")
    checks.same_length(n=range(n), groups=members)
    found, codes = numbered(members)
    return codes, len(found)


def _cut(
    sizes: list[int], units: Array | slice, stratify: ArrayLike | None, shuffle: bool, seed: int
) -> list[Array]:
    if min(sizes) < 1:
        raise ValueError(f"The parts would have sizes {sizes}. Use more data or other shares.")
    if not shuffle and (stratify is not None or not isinstance(units, slice)):
        raise ValueError("shuffle=False cuts the rows in order, so leave out stratify and groups.")
    if stratify is not None:
        part = _stratified(sizes, checks.labels(stratify, "stratify"), seed)
    else:
        part = np.repeat(part_numbers(len(sizes)), sizes)
        if shuffle:
            stream(seed, "split").shuffle(part)
    return [np.flatnonzero(part[units] == index) for index in range(len(sizes))]


def _stratified(sizes: list[int], y: Array, seed: int) -> Array:
    """Each row's part. Line the rows up by class, and take each part at even steps along them."""
    checks.same_length(n=range(sum(sizes)), stratify=y)
    classes, codes = numbered(y)
    part = np.zeros(len(y), dtype=np.uint8)
    left = shuffled_by_class(codes, seed)
    for index, size in enumerate(sizes[1:], start=1):
        steps = (2 * np.arange(size, dtype=np.int64) + 1) * len(left) // (2 * size)
        part[left[steps]] = index
        left = np.delete(left, steps)
    counts = np.bincount(codes * len(sizes) + part, minlength=len(classes) * len(sizes))
    if rare := [classes[index] for index in np.unique(np.flatnonzero(counts == 0) // len(sizes))]:
        raise ValueError(
            f"Class {listed(rare)} has too few rows to reach every part. "
            "Use larger shares, merge rare classes or leave out stratify."
        )
    return part


def part_numbers(count: int) -> Array:
    """0 to `count - 1` in the smallest integer type, which shuffles and compares fastest."""
    return np.arange(count, dtype=np.min_scalar_type(count))


def shuffled_by_class(codes: Array, seed: int) -> Array:
    """Row numbers, class by class, in random order within each class."""
    rows = stream(seed, "split").permutation(len(codes))
    small = codes.astype(np.min_scalar_type(codes.max()))  # small integers sort fastest
    return rows[np.argsort(small[rows], kind="stable")]
