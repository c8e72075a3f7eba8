"""Pictures of predicted numbers."""

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support import inputs
from .._support.classes import encode
from .._support.phrases import heading
from ..text.words import _
from ..text.writing import shortened
from .chart import Chart, dot_size, few_enough, ink, on_own_axes
from .drawing import BOLD, Axes, Box, InBox, Ticks, limits, round_ticks, strokes
from .palette import BLUE, INK, PINK, mark
from .picture import Picture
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


def _residual_chart(x: Array, errors: Array, name: str) -> Chart:
    def marks(plot: Axes) -> None:
        rows = few_enough(plot, x, errors)
        plot.plot(x[rows], errors[rows], **mark(PINK, size=dot_size(len(x))))
        plot.axhline(0, color=ink(plot))

    return Chart(_("Residuals"), (name, _("truth − prediction")), marks)


def fit(
    x: ArrayLike, y_true: ArrayLike, y_pred: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> Picture:
    """One feature: the data with its predictions, and the residuals that remain."""
    (along, ticks), (truth, predicted) = _along(x, "x"), inputs.number_pair(y_true, y_pred)
    inputs.same_length(x=along, y_true=truth)
    both, errors = np.append(truth, predicted), truth - predicted

    def marks(plot: Axes) -> None:
        rows = few_enough(plot, along, truth)
        rows = rows[np.argsort(along[rows], kind="stable")]
        plot.plot(along[rows], truth[rows], **mark(BLUE, size=dot_size(len(along))))
        plot.plot(along[rows], predicted[rows], color=INK)

    return Picture(
        Chart(_("Data and predictions"), names, marks).around(along, both, ticks),
        _residual_chart(along, errors, names[0]).around(along, np.append(errors, 0), ticks),
    )


def residuals(y_true: ArrayLike, y_pred: ArrayLike, *, ax: Axes = None) -> Picture | Axes:
    """Any model: the truth against the prediction, and the residuals against the predictions.

    Given a pair of matplotlib axes as `ax`, it draws on them and returns them.
    One Axes gets the residuals, and `(ax, None)` the other.
    """
    truth, predicted = inputs.number_pair(y_true, y_pred)
    both, errors = np.append(truth, predicted), truth - predicted
    names, key = (_("prediction"), _("truth")), _("on the line: exactly right")

    def marks(plot: Axes) -> None:
        rows = few_enough(plot, truth, predicted, errors)
        plot.plot(predicted[rows], truth[rows], **mark(BLUE, size=dot_size(len(truth))))
        plot.plot(limits(both), limits(both), color=ink(plot), lw=1.2, label=key)
        if ax is None:
            plot.ax.text(plot.box.right, plot.box.top - 13, key, ha="right")

    data = Chart(_("Truth against prediction"), names, marks, "upper left")
    left_over = _residual_chart(predicted, errors, names[0])
    if ax is not None:
        return on_own_axes(ax, data, left_over, main=1)
    return Picture(data.around(both, both), left_over.around(predicted, np.append(errors, 0)))


def forecast(times: ArrayLike, y_true: ArrayLike, rows: ArrayLike, y_pred: ArrayLike) -> Picture:
    """A series in time order, with the predictions that were made for `rows`."""
    (when, ticks), truth = _along(times, "times"), inputs.numbers(y_true, "y_true")
    at, predicted = inputs.column(rows, "rows"), inputs.numbers(y_pred, "y_pred")
    inputs.same_length(times=when, y_true=truth)
    inputs.same_length(rows=at, y_pred=predicted)

    def marks(plot: InBox) -> None:
        for x, y, colour, lw in [(when, truth, BLUE, 0.8), (when[at], predicted, INK, 2)]:
            shown = np.argsort(x, kind="stable")[few_enough(plot, x)]
            plot.plot(x[shown], y[shown], color=colour, lw=lw)
        plot.ax.text(plot.box.left + 10, 41, _("truth"), color=BLUE)
        plot.ax.text(plot.box.left + 80, 41, _("forecast"))

    chart = Chart(_("The series and its forecasts"), (_("time"), ""), marks)
    return Picture(chart.around(when, np.append(truth, predicted), ticks))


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
        box.x_axis(ax, round_ticks(*xlim), shortened(heading(name), 36))
        strokes(ax, box.x(predicted), rows, box.x(truth), rows, PINK, lw=6)
        ax.plot(box.x(predicted), rows, **mark(INK, "s", size=10, filled=False))
        ax.plot(box.x(truth), rows, **mark(BLUE, size=11))
        ax.text(2, 18, _("□ prediction"), **BOLD)
        ax.text(130, 18, _("● truth"), color=BLUE, **BOLD)
        ax.text(438, 18, _("residual"), color=PINK, ha="right", **BOLD)
        for y, error in zip(rows, truth - predicted, strict=True):
            ax.text(438, y + 5, f"{error:+.4g}", color=PINK, ha="right", **BOLD)

    return Picture(sketch)
