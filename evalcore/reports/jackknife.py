"""The jackknife: leave out each independent draw in turn, and see how far the score shifts.

A draw is a row or, where rows come in groups, a whole group. Each kind of score works out its
shifts with a short cut; this file turns them into a variance.
"""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import numbered

ROUNDING = 1e-14  # of the size of the numbers: a smaller difference is the computer's own


class Spread(NamedTuple):
    """A score's variance, and the degrees of freedom with which it was estimated."""

    variance: float
    df: float


class Count(NamedTuple):
    rows: int
    draws: int

    def at_most(self, other: "Count") -> "Count":
        return Count(min(self.rows, other.rows), min(self.draws, other.draws))


def satterthwaite(variances: Array, dfs: Array) -> Spread:
    """The sum of independent variances. The large ones decide how well it is known."""
    total = float(variances.sum())
    if total == 0:
        return Spread(0.0, float(dfs.min()))
    doubt = float(((variances / total) ** 2 / dfs).sum())
    return Spread(total, 1 / doubt if doubt else inf)


def spread_of(shifts: Array) -> Spread:
    """For a mean of rows this is s² / n, with n − 1 degrees of freedom."""
    n = len(shifts)
    return Spread((n - 1) / n * float(shifts @ shifts), n - 1)


def mean_shifts(sums: Array, sizes: Array) -> Array:
    """How far `sums.sum() / sizes.sum()` moves when each draw is left out."""
    mean = sums.sum() / sizes.sum()
    return (sizes * mean - sums) / (sizes.sum() - sizes)


def design_effects(tables: Array) -> Array:
    """Kish's 1 + (m − 1)ρ for each table of outcomes × groups: how many rows are worth one case.

    m is a group's mean size. ρ, how alike its rows are, comes from how far Pearson's χ² exceeds
    its degrees of freedom, over all the tables. Where nothing varies, a group is one case.
    """
    sizes, excess, most = np.ones(len(tables)), 0.0, 0.0
    for index, table in enumerate(tables):
        seen = table[table.any(axis=1)][:, table.any(axis=0)]
        if seen.size:
            expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
            df, sizes[index] = (len(seen) - 1) * (seen.shape[1] - 1), seen.sum() / seen.shape[1]
            excess += ((seen - expected) ** 2 / expected).sum() - df
            most += df * (sizes[index] - 1)
    return 1 + (sizes - 1) * (np.clip(excess / most, 0, 1) if most else 1)


class Draws:
    """Which of the `n` independent draws each row belongs to."""

    def __init__(self, rows: int, groups: ArrayLike | None) -> None:
        self.rows, self.n, self.of_row = rows, rows, np.arange(rows, dtype=np.int64)
        if groups is not None:
            names = inputs.names(groups, "groups")
            inputs.same_length(**{"the data": self.of_row}, groups=names)
            whole = names.dtype.kind in "iu"  # with many groups, numpy's own way is quicker
            found, of_row = np.unique(names, return_inverse=True) if whole else numbered(names)
            if len(found) < rows:
                self.n, self.of_row = len(found), of_row.astype(np.int64)
        self.grouped = self.n < rows
        self.sizes = self.sums(np.ones(rows))

    def sums(self, values: Array) -> Array:
        """Each draw's total, in floats: a product of counts can overflow the page's integers."""
        return np.bincount(self.of_row, values, self.n) if self.grouped else values.astype(float)

    def count(self, these: Array) -> Count:
        """How many of these rows there are, and how many draws hold any."""
        return Count(int(these.sum()), int(np.count_nonzero(self.sums(these))))

    def spread(self, shifts: Array, actual: Array | None = None) -> Spread:
        """For a score from 0 to 1. `actual` marks the positives, if it is a score of two classes.

        Ten positives among a million rows are still ten, so each class brings its own degrees of
        freedom. So do the groups that hold the rarer class, and those that do not.
        """
        shifts = np.where(abs(shifts) < ROUNDING, 0, shifts)
        if actual is None:
            return spread_of(shifts)
        holds_rarer = self.sums(actual == (actual.mean() <= 0.5)) > 0
        parts = [shifts[each] for each in (holds_rarer, ~holds_rarer) if each.any()]
        squares, sizes = np.array([(each @ each, len(each)) for each in parts]).T
        dfs = np.maximum(sizes - 1, 1)
        variances = squares * ((self.n - 1) / self.n if self.grouped else dfs / sizes)
        variance, df = satterthwaite(variances, dfs)
        return Spread(variance, min(df, self.n - 1))
