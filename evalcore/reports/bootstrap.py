"""95% intervals by resampling the rows, for metrics that have no formula for one."""

import numpy as np
from numpy import ndarray as Array

from ..randomness import stream
from .intervals import NONE, Interval

BATCHES = 200
RESAMPLES = 1999
FEWEST_ROWS = 10


def batch_sums(values: Array, batches: int, seed: int) -> Array:
    """Add the rows up in random batches, so that resampling costs no more on a million rows."""
    if len(values) <= batches:
        return values
    batch = stream(seed, "batches").permutation(len(values)) % batches
    return np.bincount(batch, values)


def ratio_interval(top: Array, bottom: Array, seed: int) -> Interval:
    """Studentised bootstrap for sum(top) / sum(bottom), where neither is ever negative."""
    if len(top) < FEWEST_ROWS or not top.any() or not bottom.any():
        return NONE

    def ratio_and_error(a: Array, b: Array) -> tuple[Array, Array]:
        ratio = a.sum(axis=1) / b.sum(axis=1)
        return ratio, np.linalg.norm(a - ratio[:, None] * b, axis=1) / b.sum(axis=1)

    top, bottom = batch_sums(top, BATCHES, seed), batch_sums(bottom, BATCHES, seed)
    rows = stream(seed, "interval").integers(len(top), size=(RESAMPLES, len(top)))
    (ratio,), (error,) = ratio_and_error(top[None], bottom[None])
    if error <= 1e-12 * ratio:  # every row gives the same ratio, so resampling shows nothing
        return NONE
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios, errors = ratio_and_error(top[rows], bottom[rows])
        low, high = np.nanquantile((ratios - ratio) / errors, [0.025, 0.975], method="nearest")
    return max(0.0, float(ratio - high * error)), float(ratio - low * error)
