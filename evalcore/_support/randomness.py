"""Repeatable random numbers."""

import numpy as np

from . import inputs


def random_generator(seed: int, purpose: str) -> "np.random.Generator":
    """A generator of its own for each purpose.

    If data made with seed 0 were split with the same random numbers, the second shuffle would
    repeat the first, and the test set could hold one class only.
    """
    return np.random.default_rng([inputs.whole_number(seed, "seed", least=0), *purpose.encode()])
