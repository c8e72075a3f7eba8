"""The lab on the errors of a line."""

import numpy as np
from numpy import ndarray as Array

from .._support.tables import Table
from ..datasets import deliveries
from ..metrics import mae, mse, r2, rmse
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, apart, block, strokes
from ..plots.palette import INK, MUTED, PINK
from ..plots.things import dinners
from ..text.words import _
from ..text.writing import percent
from .engine.lab import Lab
from .shared.wording import two_decimals

FLOOR = 404  # of the two piles


def _squares(ax: Axes, left: Array, top: Array, sides: Array, colour: str) -> None:
    block(ax, left, top, left + sides, top + sides, colour, alpha=0.16)
    block(ax, left, top, left + sides, top + sides, "none", ec=colour, lw=1)


def _pile(ax: Axes, errors: Array, middle: float, colour: str) -> None:
    """Largest first, each square goes to the lowest place that it fits."""
    sides = np.sort(5 * abs(errors))[::-1]
    ground = np.zeros(int(np.clip(np.sum(sides**2) / 64, 84, 270)))  # a large pile spreads out
    left, top = np.empty((2, len(sides)))
    for each, side in enumerate(sides):
        span = int(side) + 1
        heights = np.lib.stride_tricks.sliding_window_view(ground, span).max(axis=1)
        at = heights.argmin()
        ground[at : at + span] = top[each] = heights[at] + side
        left[each] = middle - len(ground) / 2 + at
    _squares(ax, left, FLOOR - top, sides, colour)


def line() -> Lab:
    """Tilt and lift a line, and compare its squared errors with those of the mean."""
    km, y = deliveries(9, noise=1)
    mean = np.full(len(y), y.mean())

    def promised(slope: float, intercept: int) -> Array:
        return 30 + intercept + slope * (km - 4)

    lab = Lab("line", _("Can your line beat the mean?"))
    lab.slider(
        "slope", _("Slope: minutes per km"), [i / 4 for i in range(-10, 11)], -0.5, two_decimals
    )
    lab.slider("intercept", _("Minutes promised at 4 km"), range(-2, 5), 0, lambda n: str(30 + n))
    figure = lab.sketch(
        _("Nine dinners, with the squared errors of your line and of the mean"), 428
    )
    box = Box(36, 28, 352, 256, (0.6, 7.3), (19, 42))

    @figure.draw
    def axes(ax: Axes) -> None:
        box.x_axis(ax, {n: _("{n} km", n=n) for n in (1, 4, 7)})
        box.y_axis(ax, {n: str(n) for n in (20, 30, 40)}, _("minutes"))
        box.plot(ax, km[[0, -1]], mean[:2], color=MUTED, ls="--")
        _pile(ax, y - mean, 350, MUTED)
        strokes(ax, 2, FLOOR, 438, FLOOR, MUTED, lw=1)
        ax.text(350, FLOOR + 19, _("the mean's squares"), color=MUTED, **MIDDLE, **BOLD)
        ax.text(140, FLOOR + 19, _("your line's squares"), color=PINK, **MIDDLE, **BOLD)

    @lab.draws(figure)
    def yours(ax: Axes, slope: float, intercept: int) -> None:
        guess = promised(slope, intercept)
        sides = abs(box.y(y) - box.y(guess))
        left = box.x(km) - sides * (km > 4)  # towards the middle
        _squares(ax, left, box.y(np.maximum(y, guess)), sides, PINK)
        _pile(ax, y - guess, 140, PINK)
        box.plot(ax, km[[0, -1]], guess[[0, -1]], color=INK, lw=3)
        heights = apart(box.y([guess[-1], mean[0]]), 14, box.bottom - 4)
        ax.text(box.right + 2, heights[0], _("your line"), **BOLD)
        ax.text(box.right + 2, heights[1], _("the mean"), color=MUTED, **BOLD)

    lab.draws(figure)(lambda ax: dinners(ax, box.x(km), box.y(y), 14))

    @lab.readout
    def metrics(slope: float, intercept: int) -> Table:
        named = {"MAE": mae, "MSE": mse, "RMSE": rmse, "R²": r2}
        rows = [
            [name, two_decimals(each(y, promised(slope, intercept))), two_decimals(each(y, mean))]
            for name, each in named.items()
        ]
        return Table([_("metric"), _("your line"), _("the mean")], rows)

    @lab.sentence
    def meaning(slope: float, intercept: int) -> str:
        fit = r2(y, promised(slope, intercept))
        found = dict(r2=two_decimals(fit), share=percent(abs(fit)))
        if abs(fit) < 0.005:
            return _(
                "R² is {r2}: your line does about as well as always guessing the mean.", **found
            )
        if fit > 0:
            return _("R² is {r2}: your line has {share} less squared error than the mean.", **found)
        return _("R² is {r2}: your line has {share} more squared error than the mean.", **found)

    return lab
