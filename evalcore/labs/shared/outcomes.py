"""Which of the four outcomes each case has, and the mark that shows it."""

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from ...plots.drawing import Axes
from ...plots.palette import OUTCOME
from ...plots.things import envelopes


def outcome_of(actual: ArrayLike, flagged: ArrayLike) -> Array:
    """For each case, "tp", "fn", "fp" or "tn"."""
    return np.where(actual, np.where(flagged, "tp", "fn"), np.where(flagged, "fp", "tn"))


def draw_outcomes(ax: Axes, x: Array, y: Array, outcomes: Array, size: float) -> None:
    for name, look in OUTCOME.items():
        ax.plot(x[outcomes == name], y[outcomes == name], **look.mark(size))


def draw_emails(ax: Axes, x: Array, y: Array, outcomes: Array, size: float) -> None:
    for name, look in OUTCOME.items():
        envelopes(ax, x[outcomes == name], y[outcomes == name], look, size)
