"""Where a threshold slider should stop, for scores on any scale."""

from itertools import pairwise

import numpy as np
from numpy import ndarray as Array

from ..._support.inputs import numbers
from ...plots.drawing import round_step

STEPS = 100
CROWDED = 0.25


def threshold_stops(actual: Array, scores: Array) -> tuple[list[float], bool]:
    """Round thresholds from "flag all" to "flag none", and whether they are evenly spaced.

    Even steps are used unless one of them would jump over a quarter of a class. Then the stops
    follow the scores' quantiles instead.
    """
    classes = [each for each in (scores[actual], scores[~actual]) if len(each)]
    low, high = float(scores.min()), float(scores.max())
    step = round_step(high - low or abs(high) or 1, STEPS)
    grid = step * np.arange(np.floor(low / step), np.ceil(high / step) + 1)
    digits = int(np.ceil(-np.log10(step) + 0.01))
    even = sorted({round(float(stop), digits) + 0.0 for stop in [*grid, grid[-1] + step]})
    even = even[:-1] if len(even) > 2 and even[-2] > scores.max() else even
    if even[0] <= scores.min() < scores.max() < even[-1] and not any(
        _crowded(each, even) for each in classes
    ):
        return even, True
    shares = np.linspace(0, 1, STEPS // 2)
    marks = np.unique([np.quantile(each, shares, method="nearest") for each in classes]).tolist()
    reach = (high - low) / STEPS or abs(high) or 1
    edges = [low - reach, *marks, max(high + reach, np.nextafter(high, np.inf))]
    stops = {_roundest(a, b) for a, b in pairwise(edges)}
    return sorted(stops | ({0.5} if 0 <= low < 0.5 < high <= 1 else set())), False


def with_start(stops: list[float], start: float | None) -> tuple[list[float], float]:
    """A start between two stops takes the nearer one's place, so the scale stays as it was."""
    if start is None:
        are_risks = stops[0] >= 0 and stops[-1] < 1.1 and 0.5 in stops
        return stops, 0.5 if are_risks else stops[len(stops) // 2]
    if start == np.inf:  # as the cheapest threshold may be; the last stop also flags nothing
        return stops, stops[-1]
    start = float(numbers([start], "start")[0])
    nearest = min(stops, key=lambda stop: abs(stop - start))
    return sorted({*stops, start} - ({nearest} - {stops[0], stops[-1], start})), start


def _crowded(scores: Array, stops: list[float]) -> bool:
    return int(np.histogram(scores, stops)[0].max()) > max(CROWDED * len(scores), 3)


def _roundest(above: float, up_to: float) -> float:
    """A number with few digits in the range (above, up_to]."""
    candidates = [0.0, *(float(f"{(above + up_to) / 2:.{digits}g}") for digits in range(1, 18))]
    return next((each for each in candidates if above < each <= up_to), float(up_to))
