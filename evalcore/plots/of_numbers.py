"""Pictures of predicted numbers."""

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import encode
from ..text.words import _
from ..text.writing import shortened
from .drawing import BOLD, Axes, Box, Ticks, limits, round_ticks, strokes
from .palette import BLUE, INK, ORANGE, mark
from .picture import Picture
from .scatter import dot_size, few_enough, plot_area
from .sketch import Sketch


def _along(values: ArrayLike, name: str) -> tuple[Array, Ticks | None]:
    """Positions for numbers, dates or ordered categories; and ticks, unless they are numbers."""
    when = inputs.moments(values, name)
    if when.dtype.kind in "biuf":
        return when.astype(float), None
    order = inputs.stated_order(values)
    if when.dtype == object and not order:  # dates, perhaps with a time zone
        when = np.array([str(each)[:19] for each in when], "datetime64[s]")
    x = encode(when, order) if order else ((when - when.min()) / (np.ptp(when) or 1)).astype(float)
    rows = np.argsort(x, kind="stable")[[len(x) // 6, len(x) // 2, -1 - len(x) // 6]]
    rows = rows if np.diff(x[rows]).min() > 0.3 * np.ptp(x) else rows[[0, -1]]
    words = (str(when[row]).replace("T", " ").split(" 00:00:00")[0][:16] for row in rows)
    return x, dict(zip(x[rows].tolist(), (shortened(each, 16) for each in words), strict=True))


def _residual_plot(x: Array, errors: Array, name: str, ticks: Ticks | None = None) -> Sketch:
    names = name, _("truth − prediction")
    sketch, box = plot_area(_("Residuals"), x, np.append(errors, 0), names, x_ticks=ticks)
    rows = few_enough(x, errors)
    sketch.draw(
        lambda ax: box.plot(ax, x[rows], errors[rows], **mark(ORANGE, size=dot_size(len(x))))
    )
    sketch.draw(lambda ax: box.plot(ax, box.xlim, [0, 0], color=INK))
    return sketch


def fit(
    x: ArrayLike, y_true: ArrayLike, y_pred: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> Picture:
    """One feature: the data with its predictions, and the residuals that remain."""
    (along, ticks), (truth, predicted) = _along(x, "x"), inputs.number_pair(y_true, y_pred)
    inputs.same_length(x=along, y_true=truth)
    both = np.append(truth, predicted)
    data, box = plot_area(_("Data and predictions"), along, both, names, x_ticks=ticks)
    rows = few_enough(along, truth)
    rows = rows[np.argsort(along[rows], kind="stable")]

    @data.draw
    def marks(ax: Axes) -> None:
        box.plot(ax, along[rows], truth[rows], **mark(BLUE, size=dot_size(len(along))))
        box.plot(ax, along[rows], predicted[rows], color=INK)

    return Picture(data, _residual_plot(along, truth - predicted, names[0], ticks))


def residuals(y_true: ArrayLike, y_pred: ArrayLike) -> Picture:
    """Any model: the truth against the prediction, and the residuals against the predictions."""
    truth, predicted = inputs.number_pair(y_true, y_pred)
    both, names = np.append(truth, predicted), (_("prediction"), _("truth"))
    data, box = plot_area(_("Truth against prediction"), both, both, names)
    rows = few_enough(truth, predicted, truth - predicted)

    @data.draw
    def marks(ax: Axes) -> None:
        box.plot(ax, predicted[rows], truth[rows], **mark(BLUE, size=dot_size(len(truth))))
        box.plot(ax, box.xlim, box.ylim, color=INK, lw=1.2)
        ax.text(box.right, box.top - 13, _("on the line: exactly right"), ha="right")

    return Picture(data, _residual_plot(predicted, truth - predicted, names[0]))


def forecast(times: ArrayLike, y_true: ArrayLike, rows: ArrayLike, y_pred: ArrayLike) -> Picture:
    """A series in time order, with the predictions that were made for `rows`."""
    (when, ticks), truth = _along(times, "times"), inputs.numbers(y_true, "y_true")
    at, predicted = inputs.column(rows, "rows"), inputs.numbers(y_pred, "y_pred")
    inputs.same_length(times=when, y_true=truth)
    inputs.same_length(rows=at, y_pred=predicted)
    title, both = _("The series and its forecasts"), np.append(truth, predicted)
    sketch, box = plot_area(title, when, both, (_("time"), ""), x_ticks=ticks)

    @sketch.draw
    def lines(ax: Axes) -> None:
        for x, y, colour, lw in [(when, truth, BLUE, 0.8), (when[at], predicted, ORANGE, 2)]:
            shown = np.argsort(x, kind="stable")[few_enough(x)]
            box.plot(ax, x[shown], y[shown], color=colour, lw=lw)
        ax.text(box.left + 10, 41, _("truth"), color=BLUE)
        ax.text(box.left + 80, 41, _("forecast"), color=ORANGE)

    return Picture(sketch)


def errors(y_true: ArrayLike, y_pred: ArrayLike, name: str = "") -> Picture:
    """Up to eight cases, each as a bar from its prediction to its truth. `name` is the unit."""
    truth, predicted = inputs.number_pair(y_true, y_pred)
    if len(truth) > 8:
        raise ValueError("This picture takes at most 8 cases. For more, use plots.residuals.")
    xlim, rows = limits(truth, predicted), 50 + 36 * np.arange(len(truth))
    sketch = Sketch(_("Each prediction and its truth"), int(rows[-1]) + 66)
    box = Box(16, 0, 340, int(rows[-1]) + 22, xlim)

    @sketch.draw
    def bars(ax: Axes) -> None:
        box.x_axis(ax, round_ticks(*xlim), shortened(name, 36))
        strokes(ax, box.x(predicted), rows, box.x(truth), rows, ORANGE, lw=6)
        ax.plot(box.x(predicted), rows, **mark(INK, "s", size=10, filled=False))
        ax.plot(box.x(truth), rows, **mark(BLUE, size=11))
        ax.text(2, 18, _("□ prediction"), **BOLD)
        ax.text(130, 18, _("● truth"), color=BLUE, **BOLD)
        ax.text(438, 18, _("residual"), color=ORANGE, ha="right", **BOLD)
        for y, error in zip(rows, truth - predicted, strict=True):
            ax.text(438, y + 5, f"{error:+.4g}", color=ORANGE, ha="right", **BOLD)

    return Picture(sketch)
