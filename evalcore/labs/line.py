"""The lab on the errors of a line."""

import numpy as np

from .._support.tables import Table
from ..datasets import noisy_line
from ..metrics import mae, mse, r2, rmse
from ..plots.drawing import BOLD, Axes, Box, apart, strokes
from ..plots.palette import BLUE, INK, MUTED, ORANGE, mark
from ..text.words import _
from ..text.writing import percent
from .engine.lab import Lab
from .shared.wording import two_decimals


def line() -> Lab:
    """Tilt and lift a line, and compare its errors with those of the mean."""
    x, y = noisy_line(13, noise=1)
    mean = np.full(len(y), y.mean())
    lab = Lab("line", _("Can your line beat the mean?"))
    lab.slider("slope", _("Slope"), [i / 4 for i in range(-10, 11)], 2.0, two_decimals)
    lab.slider("intercept", _("Intercept"), range(-2, 5), 1)
    figure = lab.sketch(_("Thirteen cases, with the errors of your line and of the mean"), 330)
    box = Box(40, 28, 352, 288, (-3.3, 3.2), (-10, 12))

    @figure.draw
    def axes(ax: Axes) -> None:
        box.x_axis(ax, {-3: "−3", 0: "0", 3: "3"}, "x")
        box.y_axis(ax, {-10: "−10", 0: "0", 10: "10"}, "y")
        strokes(ax, box.x(x) - 3, box.y(y), box.x(x) - 3, box.y(mean), MUTED, lw=4, alpha=0.35)
        box.plot(ax, x[[0, -1]], mean[:2], color=MUTED, ls="--")

    @lab.draws(figure)
    def yours(ax: Axes, slope: float, intercept: int) -> None:
        guess = slope * x + intercept
        strokes(ax, box.x(x) + 2, box.y(y), box.x(x) + 2, box.y(guess), ORANGE, lw=4)
        box.plot(ax, x[[0, -1]], guess[[0, -1]], color=INK)
        heights = apart(box.y([guess[-1], mean[0]]), 14, box.bottom - 4)
        ax.text(box.right + 2, heights[0], _("your line"), **BOLD)
        ax.text(box.right + 2, heights[1], _("the mean"), color=MUTED, **BOLD)

    lab.draws(figure)(lambda ax: box.plot(ax, x, y, **mark(BLUE, size=9)))

    @lab.readout
    def metrics(slope: float, intercept: int) -> Table:
        named = {"MAE": mae, "MSE": mse, "RMSE": rmse, "R²": r2}
        rows = [
            [name, two_decimals(each(y, slope * x + intercept)), two_decimals(each(y, mean))]
            for name, each in named.items()
        ]
        return Table([_("metric"), _("your line"), _("the mean")], rows)

    @lab.sentence
    def meaning(slope: float, intercept: int) -> str:
        fit = r2(y, slope * x + intercept)
        found = dict(r2=two_decimals(fit), share=percent(abs(fit)))
        if abs(fit) < 0.005:
            return _(
                "R² is {r2}: your line does about as well as always guessing the mean.", **found
            )
        if fit > 0:
            return _("R² is {r2}: your line has {share} less squared error than the mean.", **found)
        return _("R² is {r2}: your line has {share} more squared error than the mean.", **found)

    return lab
