"""Pictures of classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import confusion
from .._support import inputs
from .._support.classes import distinct, in_order
from ..text.words import _
from ..text.writing import shortened
from .chart import Chart, dot_size, few_enough, on_own_axes
from .drawing import BOLD, MIDDLE, Axes, Box, InBox, block, room
from .palette import BLUE, CLASSES, MUTED, ORANGE, WIDTH, mark
from .picture import Picture
from .sketch import Sketch

MOST_DRAWN = 12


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

    def marks(plot: InBox) -> None:
        for label, look, (name, x, y) in zip(found, CLASSES, places, strict=False):
            own = points[labels == label]
            plot.plot(*own[few_enough(plot, *own.T)].T, **mark(*look, size=dot_size(len(points))))
            plot.ax.plot(x, y - 5, **mark(*look))
            plot.ax.text(x + 10, y, name, color=look[0])

    chart = Chart(_("The cases, by class"), axes, marks)
    return Picture(chart.around(points[:, 0], points[:, 1], extra=22 + 18 * row))


def _draw_row(ax: Axes, row: int, counts: np.ndarray, **letters: Any) -> None:
    for column, count in enumerate(counts):
        colour = BLUE if row == column else ORANGE if count else MUTED
        shade = round(0.04 + 0.4 * count / max(counts.sum(), 1), 2)
        block(ax, column - 0.48, row - 0.47, column + 0.48, row + 0.47, colour, alpha=shade)
        ax.text(column, row, str(count), va="center", clip_on=True, **MIDDLE, **letters)


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, labels: ArrayLike | None = None, *, ax: Axes = None
) -> Picture | Axes:
    """The matrix of up to twelve classes. Each cell is shaded by its share of its row.

    Given a matplotlib Axes as `ax`, it draws on that and returns it.
    """
    matrix = confusion.confusion_matrix(y_true, y_pred, labels)
    k, title = len(matrix.labels), _("The confusion matrix")
    if k > MOST_DRAWN:
        raise ValueError(
            f"This picture takes at most {MOST_DRAWN} classes. Print ev.confusion_matrix."
        )
    xlim, ylim = (-0.5, k - 0.5), (k - 0.5, -0.5)

    def marks(plot: Axes) -> None:
        for row, counts in enumerate(matrix.counts):
            _draw_row(plot, row, counts)
        for axis in (plot.xaxis, plot.yaxis):
            axis.set_ticks(range(k), [*map(str, matrix.labels)], parse_math=False)
        plot.set(xlim=xlim, ylim=ylim)

    if ax is not None:
        return on_own_axes(ax, Chart(title, (_("predicted"), _("truth")), marks))
    names = heads = [shortened(str(each), 14) for each in matrix.labels]
    widest = max(map(room, names))
    if widest > (WIDTH - 12 - widest) / k - 4:  # too wide to head a column
        heads = list("ABCDEFGHIJKL"[:k])
        names = [f"{name} {head}" for name, head in zip(names, heads, strict=True)]
    left, tall = 12 + max(44, *map(room, names)), min(300 // k, 70)
    sketch, box = Sketch(title, 68 + k * tall), Box(left, 66, WIDTH - 2, 66 + k * tall, xlim, ylim)
    size = min(16, round((box.right - left) / k / 0.7 / len(str(matrix.counts.max()))))

    @sketch.draw
    def cells(ax: Axes) -> None:
        ax.text(2, 16, title, **BOLD)
        ax.text(box.x((k - 1) / 2), 38, _("predicted"), color=MUTED, **MIDDLE)
        ax.text(left - 8, 58, _("truth"), color=MUTED, ha="right")
        for row, counts in enumerate(matrix.counts):
            ax.text(box.x(row), 58, heads[row], **MIDDLE)
            ax.text(left - 8, box.y(row) + 5, names[row], ha="right")
            _draw_row(InBox(box, ax), row, counts, size=size)

    return Picture(sketch)
