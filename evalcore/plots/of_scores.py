"""Pictures of scores and risks."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import thresholds
from ..reports.intervals import wilson
from ..text.words import _
from ..text.writing import shortened, written
from .chart import Chart, on_own_axes
from .curve_parts import DOTTED, draw_diagonal, draw_precision_recall, draw_roc
from .drawing import UNIT, Axes, Box, InBox, room, round_step, strokes
from .palette import BLUE, GREEN, ORANGE, PINK, WIDTH, mark
from .picture import Picture

LINES: list[dict[str, Any]] = [
    dict(color=BLUE),
    dict(color=ORANGE, ls="--"),
    dict(color=GREEN, ls=":"),
    dict(color=PINK, lw=1),
]


def curves(
    y_true: ArrayLike,
    y_score: ArrayLike | Mapping[str, ArrayLike],
    pos_label: Any = None,
    *,
    ax: Axes = None,
) -> Picture | Axes:
    """The ROC and precision-recall curves, with their areas. Dotted is what guessing gives.

    For up to four models on one pair of curves, pass `{name: scores}`.
    Given a pair of matplotlib axes as `ax`, it draws on them, in their colours, and returns them.
    One Axes gets the ROC curve, and `(None, ax)` the other.
    """
    models = dict(y_score) if isinstance(y_score, Mapping) else {"": y_score}
    if not 0 < len(models) <= len(LINES):
        raise ValueError(f"This picture takes from one to {len(LINES)} models.")
    sweeps = [thresholds.threshold_sweep(y_true, each, pos_label) for each in models.values()]

    def each_model(plot: Axes, draw_curve: Callable, area_name: str, area: Callable) -> None:
        for row, (name, sweep, look) in enumerate(zip(models, sweeps, LINES, strict=False)):
            score = f"{area_name} {written(area(y_true, models[name], pos_label), 3)}"
            words = f"{shortened(str(name), 18)}: {score}" if name else score
            if isinstance(plot, InBox):
                draw_curve(plot, sweep, **look)
                plot.ax.plot([2, 26], [31 + 18 * row] * 2, **look)
                plot.ax.text(32, 36 + 18 * row, words, color=look["color"])
            else:
                plot.update_datalim([(0, 0), (1, 1)])
                draw_curve(plot, sweep, label=_as_typed(words))

    def roc(plot: Axes) -> None:
        draw_diagonal(plot)
        each_model(plot, draw_roc, "AUC", thresholds.roc_auc)

    def pr(plot: Axes) -> None:
        area = thresholds.average_precision
        each_model(plot, draw_precision_recall, _("average precision"), area)
        plot.axhline(sweeps[0].precision[-1], **DOTTED)

    charts = (
        Chart(_("ROC curve"), (_("false positive rate"), _("recall")), roc, "lower right"),
        Chart(_("Precision-recall curve"), (_("recall"), _("precision")), pr, "lower left"),
    )
    if ax is not None:
        return on_own_axes(ax, *charts)
    top = 54 + 18 * len(models)
    box = Box(40, top, WIDTH - 20, top + 220)
    return Picture(*(chart.in_box(box, UNIT, UNIT) for chart in charts))


def _as_typed(words: str) -> str:
    """A legend reads what lies between two $ as maths, and skips a label that starts with _."""
    return " " * words.startswith("_") + words.replace("$", r"\$")


def calibration(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Any = None,
    *,
    bins: int | None = None,
    ax: Axes = None,
) -> Picture | Axes:
    """Stated against observed risk, with each band's 95% interval. The diagonal is calibrated.

    Given a matplotlib Axes as `ax`, it draws on that and returns it.
    """
    bands = thresholds.calibration(y_true, y_score, pos_label, bins=bins)
    ends = [wilson(share, n)[:2] for share, n in zip(bands.observed, bands.cases, strict=True)]
    most = max(bands.stated.max(), bands.observed.max(), 1e-3)
    top = min(round_step(1.2 * most, 1), 1)  # or rare risks would crowd into a corner

    def marks(plot: Axes) -> None:
        low, high = np.minimum(ends, top if ax is None else 1).T  # a box cuts nothing off itself
        drawn = 0 if ax is None else sum(line.get_marker() == "o" for line in plot.lines)
        draw_diagonal(plot, top, label=_("calibrated") * (not drawn))
        colour = BLUE if ax is None else f"C{drawn}"  # each model takes the next colour
        strokes(plot, bands.stated, low, bands.stated, high, colour, alpha=0.5)
        plot.plot(bands.stated, bands.observed, label=_("observed"), **mark(colour))

    names = _("stated risk"), _("share that were positive")
    chart = Chart(_("Calibration"), names, marks, "upper left")
    if ax is not None:
        return on_own_axes(ax, chart)
    ticks = {share: f"{share:g}" for share in (0, top / 2, top)}
    box = Box(max(40, 12 + room(ticks[top / 2])), 56, WIDTH - 20, 292, (0, top), (0, top))
    return Picture(chart.in_box(box, ticks, ticks))
