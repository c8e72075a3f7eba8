"""Student's t distribution. The page's Python has no scipy to supply it."""

from functools import cache, lru_cache
from math import atan2, erfc, exp, inf, lgamma, pi, sqrt

import numpy as np
from numpy import ndarray as Array

LEVEL = 0.05  # a test may name a winner this often between equal models; an interval may miss
Z = 1.959963984540054  # what `critical` comes to for the normal distribution
NORMAL_FROM = 1e7  # degrees of freedom


@cache
def _gauss_legendre() -> tuple[Array, Array]:
    return np.polynomial.legendre.leggauss(64)


def _scale(df: float) -> float:
    return exp(lgamma((df + 1) / 2) - lgamma(df / 2)) / sqrt(pi)


def p_value(t: float, df: float = inf) -> float:
    """The chance of a value at least this far from 0, on either side.

    >>> round(p_value(2.228, 10), 4)
    0.05
    """
    if df > NORMAL_FROM:
        return erfc(abs(t) / sqrt(2))
    # Write t as √df / tan(angle). The tail is then the integral of sin(angle) ** (df − 1).
    end = atan2(sqrt(df), abs(t))
    start = max(end - 12 / sqrt(df), 0)  # nothing is left 12 standard deviations further out
    nodes, weights = _gauss_legendre()
    heights = np.sin(start + (end - start) * (nodes + 1) / 2) ** (df - 1)
    return min(_scale(df) * (end - start) * float(weights @ heights), 1.0)


@lru_cache(maxsize=4096)
def critical(df: float) -> float:
    """How many standard errors a 95% interval reaches to each side.

    >>> round(critical(10), 3)
    2.228
    """
    t, step = Z, float(df <= NORMAL_FROM)
    while step > 1e-9:  # Newton's method, which here rises steadily to the answer
        density = _scale(df) / sqrt(df) * (1 + t**2 / df) ** (-(df + 1) / 2)
        t += (step := (p_value(t, df) - LEVEL) / (2 * density))
    return t
