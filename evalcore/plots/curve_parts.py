"""The ROC and precision-recall curves, on any box."""

import numpy as np

from ..text.words import _
from ..thresholds import Sweep
from .drawing import UNIT, Axes, Box
from .palette import MUTED

POINTS = 60


def _thinned(sweep: Sweep) -> np.ndarray:
    """Enough thresholds to draw: even steps through the positives and through the negatives."""
    steps = np.linspace(0, 1, POINTS)
    at = np.union1d(*(np.searchsorted(count, steps * count[-1]) for count in (sweep.tp, sweep.fp)))
    return np.union1d(at, np.maximum(at - 1, 0))  # the corner before each


def roc_axes(ax: Axes, box: Box) -> None:
    box.x_axis(ax, UNIT, _("false positive rate"))
    box.y_axis(ax, UNIT, _("recall"))
    box.plot(ax, [0, 1], [0, 1], color=MUTED, ls=":", lw=1.2)


def precision_recall_axes(ax: Axes, box: Box) -> None:
    box.x_axis(ax, UNIT, _("recall"))
    box.y_axis(ax, UNIT, _("precision"))


def draw_roc(ax: Axes, box: Box, sweep: Sweep, **look: object) -> None:
    at = _thinned(sweep)
    box.plot(ax, [0, *sweep.false_positive_rate[at]], [0, *sweep.recall[at]], **look)


def draw_precision_recall(ax: Axes, box: Box, sweep: Sweep, **look: object) -> None:
    """In steps, as average precision adds it up."""
    at = _thinned(sweep)
    recalls = np.append(0, sweep.recall[at]).repeat(2)[1:-1]
    box.plot(ax, recalls, sweep.precision[at].repeat(2), **look)
