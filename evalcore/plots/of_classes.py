"""Pictures of classes and of scores."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import confusion, thresholds
from .._support import inputs
from .._support.classes import distinct, in_order
from ..reports.intervals import wilson
from ..text.words import _
from ..text.writing import shortened, written
from ..thresholds import average_precision, roc_auc, threshold_sweep
from .curve_parts import draw_precision_recall, draw_roc, precision_recall_axes, roc_axes
from .drawing import BOLD, MIDDLE, Axes, Box, block, room, round_step, strokes
from .palette import BLUE, CLASSES, GREEN, MUTED, ORANGE, PINK, WIDTH, mark
from .picture import Picture
from .scatter import dot_size, few_enough, plot_area
from .sketch import Sketch

MOST_DRAWN = 12
LINES: list[dict[str, Any]] = [
    dict(color=BLUE),
    dict(color=ORANGE, ls="--"),
    dict(color=GREEN, ls=":"),
    dict(color=PINK, lw=1),
]


def classes(X: ArrayLike, y: ArrayLike, names: tuple[str, str] | None = None) -> Picture:
    """Two features, or one against the row number, with a marker for each of up to five classes.

    `names` names the axes.
    """
    points, labels = inputs.features(X), inputs.labels(y, "y")
    inputs.same_length(X=points, y=labels)
    found = in_order(distinct(labels), y)
    if points.shape[1] > 2 or len(found) > len(CLASSES):
        raise ValueError(f"This picture takes at most two features and {len(CLASSES)} classes.")
    axes = names or (_("feature 1"), _("feature 2") if points.shape[1] == 2 else _("row"))
    if points.shape[1] == 1:
        points = np.column_stack([points, range(len(points))])
    words = [each if isinstance(each, str) else _("class {label}", label=each) for each in found]
    places, x, row = [], 8.0, 0
    for name in (shortened(each, 30) for each in words):
        x, row = (x, row) if x + 1.5 * room(name) < WIDTH else (8, row + 1)
        places.append((name, x, 38 + 18 * row))
        x += 24 + 1.5 * room(name) if len(name) > 10 else 30 + room(name)
    sketch, box = plot_area(
        _("The cases, by class"), points[:, 0], points[:, 1], axes, extra=22 + 18 * row
    )

    @sketch.draw
    def marks(ax: Axes) -> None:
        for label, look, (name, x, y) in zip(found, CLASSES, places, strict=False):
            own = points[labels == label]
            box.plot(ax, *own[few_enough(*own.T)].T, **mark(*look, size=dot_size(len(points))))
            ax.plot(x, y - 5, **mark(*look))
            ax.text(x + 10, y, name, color=look[0])

    return Picture(sketch)


def curves(
    y_true: ArrayLike, y_score: ArrayLike | Mapping[str, ArrayLike], pos_label: Any = None
) -> Picture:
    """The ROC and precision-recall curves, with their areas. Dotted is what guessing gives.

    For up to four models on one pair of curves, pass `{name: scores}`.
    """
    models = dict(y_score) if isinstance(y_score, Mapping) else {"": y_score}
    if not 0 < len(models) <= len(LINES):
        raise ValueError(f"This picture takes from one to {len(LINES)} models.")
    sweeps = [threshold_sweep(y_true, scores, pos_label) for scores in models.values()]
    top = 54 + 18 * len(models)
    box = Box(40, top, WIDTH - 20, top + 220)

    def one(title: str, area_name: str, area: Any, draw_axes: Any, draw_curve: Any) -> Sketch:
        sketch = Sketch(title, top + 264)

        @sketch.draw
        def everything(ax: Axes) -> None:
            ax.text(2, 16, title, **BOLD)
            draw_axes(ax, box)
            for row, (name, sweep, look) in enumerate(zip(models, sweeps, LINES, strict=False)):
                draw_curve(ax, box, sweep, **look)
                score = f"{area_name} {written(area(y_true, models[name], pos_label), 3)}"
                words = f"{shortened(str(name), 18)}: {score}" if name else score
                ax.plot([2, 26], [31 + 18 * row] * 2, **look)
                ax.text(32, 36 + 18 * row, words, color=look["color"])

        return sketch

    roc = one(_("ROC curve"), "AUC", roc_auc, roc_axes, draw_roc)
    pr = one(
        _("Precision-recall curve"),
        _("average precision"),
        average_precision,
        precision_recall_axes,
        draw_precision_recall,
    )
    pr.draw(
        lambda ax: box.plot(ax, [0, 1], [sweeps[0].precision[-1]] * 2, color=MUTED, ls=":", lw=1.2)
    )
    return Picture(roc, pr)


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None = None
) -> Picture:
    """The matrix of up to twelve classes. Each cell is shaded by its share of its row."""
    matrix = confusion.confusion_matrix(y_true, y_pred, labels)
    k, names = len(matrix.labels), [shortened(str(each), 14) for each in matrix.labels]
    if k > MOST_DRAWN:
        raise ValueError(
            f"This picture takes at most {MOST_DRAWN} classes. Print ev.confusion_matrix."
        )
    heads = names
    if (
        max(map(room, names)) > (WIDTH - 12 - max(map(room, names))) / k - 4
    ):  # too wide: use letters
        heads = list("ABCDEFGHIJKL"[:k])
        names = [f"{name} {head}" for name, head in zip(names, heads, strict=True)]
    left, tall = 12 + max(44, *map(room, names)), min(300 // k, 70)
    box = Box(left, 66, WIDTH - 2, 66 + k * tall, (-0.5, k - 0.5), (k - 0.5, -0.5))
    size = min(16, round((box.right - left) / k / 0.7 / len(str(matrix.counts.max()))))
    sketch = Sketch(_("The confusion matrix"), 68 + k * tall)

    @sketch.draw
    def cells(ax: Axes) -> None:
        ax.text(2, 16, sketch.title, **BOLD)
        ax.text(box.x((k - 1) / 2), 38, _("predicted"), color=MUTED, **MIDDLE)
        ax.text(left - 8, 58, _("truth"), color=MUTED, ha="right")
        for row, counts in enumerate(matrix.counts):
            ax.text(box.x(row), 58, heads[row], **MIDDLE)
            ax.text(left - 8, box.y(row) + 5, names[row], ha="right")
            for column, count in enumerate(counts):
                corners = (
                    box.x(column - 0.48),
                    box.y(row - 0.47),
                    box.x(column + 0.48),
                    box.y(row + 0.47),
                )
                shade = round(0.04 + 0.4 * count / max(counts.sum(), 1), 2)
                block(
                    ax, *corners, BLUE if row == column else ORANGE if count else MUTED, alpha=shade
                )
                ax.text(box.x(column), box.y(row) + 5, str(count), size=size, **MIDDLE)

    return Picture(sketch)


def calibration(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None, *, bins: int | None = None
) -> Picture:
    """Stated against observed risk, with each band's 95% interval. The diagonal is calibrated."""
    bands = thresholds.calibration(y_true, y_score, pos_label, bins=bins)
    ends = [wilson(share, n)[:2] for share, n in zip(bands.observed, bands.cases, strict=True)]
    most = max(bands.stated.max(), bands.observed.max(), 1e-3)
    top = min(
        round_step(1.2 * most, 1), 1
    )  # rare risks would crowd into a corner of the unit square
    ticks = {share: f"{share:g}" for share in (0, top / 2, top)}
    left = max(40, 12 + room(ticks[top / 2]))
    sketch, box = Sketch(_("Calibration"), 336), Box(left, 56, WIDTH - 20, 292, (0, top), (0, top))
    low, high = box.y(np.minimum(ends, top)).T

    @sketch.draw
    def dots(ax: Axes) -> None:
        ax.text(2, 16, sketch.title, **BOLD)
        box.x_axis(ax, ticks, _("stated risk"))
        box.y_axis(ax, ticks, _("share that were positive"))
        box.plot(ax, box.xlim, box.ylim, color=MUTED, ls=":", lw=1.2)
        strokes(ax, box.x(bands.stated), low, box.x(bands.stated), high, BLUE, alpha=0.5)
        box.plot(ax, bands.stated, bands.observed, **mark(BLUE))

    return Picture(sketch)
