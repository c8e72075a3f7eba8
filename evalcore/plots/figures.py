"""The chapters' fixed pictures."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import distinct, in_order
from .._support.writing import shortened
from ..thresholds import Sweep, threshold_sweep
from .palette import BLUE, CLASSES, INK, MUTED, ORANGE, mark
from .panel import Panel, key_places, style
from .picture import Picture

UNIT_SQUARE: dict[str, Any] = dict(
    xlim=(0, 1), ylim=(0, 1.03), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1]
)
CURVE_POINTS = 200


def classes(
    X: ArrayLike, y: ArrayLike, names: tuple[str, str] = ("feature 1", "feature 2")
) -> Picture:
    """Two features, with a marker for each of up to five classes."""
    points, labels = inputs.features(X), inputs.labels(y, "y")
    inputs.same_length(X=points, y=labels)
    found = in_order(distinct(labels), y)
    if points.shape[1] != 2 or len(found) > len(CLASSES):
        raise ValueError(f"This picture takes two features and at most {len(CLASSES)} classes.")
    top = 50 + 18 * key_places(map(str, found))[-1][2]
    across, up = (shortened(name, 34) for name in names)
    panel = Panel(
        "The cases, by class", height=250 + top, top=top, left=54, xlabel=across, ylabel=up
    )
    with style():
        for label, look in zip(found, CLASSES, strict=False):
            panel.ax.plot(*points[labels == label].T, **mark(*look, size=3.5))
    panel.key({str(label): mark(*look) for label, look in zip(found, CLASSES, strict=False)})
    return Picture(panel)


def curve_panels() -> tuple[Panel, Panel]:
    """Empty axes for a ROC curve and a precision-recall curve."""
    roc = Panel("ROC curve", left=50, xlabel="false positive rate", ylabel="recall", **UNIT_SQUARE)
    roc.ax.plot([0, 1], [0, 1], color=MUTED, ls=":", lw=1.2)
    pr = Panel(
        "Precision-recall curve", left=50, xlabel="recall", ylabel="precision", **UNIT_SQUARE
    )
    return roc, pr


def _thinned(sweep: Sweep) -> np.ndarray:
    """Enough thresholds to draw: even steps through the positives and through the negatives."""
    steps = np.linspace(0, 1, CURVE_POINTS)
    return np.union1d(
        *(np.searchsorted(count, steps * count[-1]) for count in (sweep.tp, sweep.fp))
    )


def draw_roc(ax: Any, sweep: Sweep) -> None:
    at = _thinned(sweep)
    ax.plot([0, *sweep.false_positive_rate[at]], [0, *sweep.recall[at]], color=BLUE)


def draw_precision_recall(ax: Any, sweep: Sweep) -> None:
    at = _thinned(sweep)
    ax.axhline(sweep.precision[-1], color=MUTED, ls=":", lw=1.2)
    heights = sweep.precision[at]
    ax.step([0, *sweep.recall[at]], [heights[0], *heights], where="pre", color=BLUE)


def curves(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None) -> Picture:
    """The ROC and precision-recall curves. The dotted lines are what guessing gives."""
    sweep = threshold_sweep(y_true, y_score, pos_label)
    roc, pr = curve_panels()
    with style():
        draw_roc(roc.ax, sweep)
        draw_precision_recall(pr.ax, sweep)
    return Picture(roc, pr)


def fit(
    x: ArrayLike, y_true: ArrayLike, y_pred: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> Picture:
    """The data with its predictions, and the residuals that remain."""
    along, (truth, predicted) = inputs.moments(x, "x"), inputs.number_pair(y_true, y_pred)
    inputs.same_length(x=along, y_true=truth)
    order = np.argsort(along)
    data = Panel("Data and predictions", left=62, xlabel=names[0], ylabel=names[1])
    errors = Panel("Residuals", left=66, xlabel=names[0], ylabel="truth − prediction")
    with style():
        data.ax.plot(along, truth, **mark(BLUE, size=3))
        data.ax.plot(along[order], predicted[order], color=INK)
        errors.ax.plot(along, truth - predicted, **mark(ORANGE, size=3))
        errors.ax.axhline(0, color=INK)
    return Picture(data, errors)


def forecast(times: ArrayLike, y_true: ArrayLike, rows: ArrayLike, y_pred: ArrayLike) -> Picture:
    """A series in time order, with the predictions that were made for `rows`."""
    when, truth = inputs.moments(times), inputs.numbers(y_true, "y_true")
    at, predicted = inputs.column(rows, "rows"), inputs.numbers(y_pred, "y_pred")
    inputs.same_length(times=when, y_true=truth)
    inputs.same_length(rows=at, y_pred=predicted)
    panel = Panel("The series and its forecasts", top=50, xlabel="time")
    looks: dict[str, Any] = {"truth": dict(color=BLUE, lw=0.8), "forecast": dict(color=ORANGE)}
    with style():
        for x, y, look in zip((when, when[at]), (truth, predicted), looks.values(), strict=True):
            order = np.argsort(x, kind="stable")
            panel.ax.plot(x[order], y[order], **look)
    panel.key(looks)
    return Picture(panel)
