"""Find nearest rows a block at a time, so that memory does not grow with the square of the rows."""

import numpy as np
from numpy import ndarray as Array

DISTANCES_AT_ONCE = 100_000


def nearest(known: Array, new: Array, k: int) -> Array:
    """For each new row, the numbers of the `k` closest known rows. Of equals, the first wins."""
    features, found = np.ascontiguousarray(known.T), []
    for block in np.array_split(new, min(len(new), len(new) * len(known) // DISTANCES_AT_ONCE + 1)):
        distances = np.zeros((len(block), len(known)))
        for ours, theirs in zip(block.T, features, strict=True):
            distances += (ours[:, None] - theirs) ** 2
        reach = np.partition(distances, k - 1, axis=1)[:, [k - 1]]
        rows, near = np.divmod(np.flatnonzero(distances <= reach), len(known))  # ties add to the k
        near = near[np.lexsort([distances[rows, near], rows])]
        found.append(near[np.searchsorted(rows, range(len(block)))[:, None] + np.arange(k)])
    return np.concatenate(found)
