"""The ROC and precision-recall curves, on matplotlib's axes or in any box."""

from typing import Any

import numpy as np

from ..thresholds import Sweep
from .drawing import Axes, InBox
from .palette import MUTED

POINTS = 60
DOTTED: dict[str, Any] = dict(color=MUTED, ls=":", lw=1.2)


def _drawn_on(ax: Axes, sweep: Sweep) -> np.ndarray | slice:
    """Every threshold, or for a box, even steps through the positives and through the negatives."""
    if not isinstance(ax, InBox):
        return slice(None)
    steps = np.linspace(0, 1, POINTS)
    at = np.union1d(*(np.searchsorted(count, steps * count[-1]) for count in (sweep.tp, sweep.fp)))
    return np.union1d(at, np.maximum(at - 1, 0))  # the corner before each


def draw_diagonal(ax: Axes, up_to: float = 1, **look: Any) -> None:
    ax.plot([0, up_to], [0, up_to], **DOTTED, **look)


def draw_roc(ax: Axes, sweep: Sweep, **look: Any) -> None:
    at = _drawn_on(ax, sweep)
    ax.plot([0, *sweep.false_positive_rate[at]], [0, *sweep.recall[at]], **look)


def draw_precision_recall(ax: Axes, sweep: Sweep, **look: Any) -> None:
    """In steps, as average precision adds it up."""
    at = _drawn_on(ax, sweep)
    ax.plot(np.append(0, sweep.recall[at]).repeat(2)[1:-1], sweep.precision[at].repeat(2), **look)
