"""The lab on one large error."""

import numpy as np
from numpy import ndarray as Array

from ..metrics import mae, rmse
from ..plots.drawing import BOLD, Axes, Box, apart, block
from ..plots.palette import INK, MUTED, PINK
from ..plots.things import dinners
from ..text.words import _, plural
from ..text.writing import percent
from .engine.lab import Lab
from .shared.wording import two_decimals


def outlier() -> Lab:
    """Grow one error among twenty, and watch RMSE and MAE part."""
    truth = np.zeros(20)

    def errors(size: int) -> Array:
        return np.append(np.ones(19), size)

    lab = Lab("outlier", _("One very late dinner"))
    lab.slider(
        "size",
        _("The last is late by"),
        range(1, 41),
        20,
        lambda n: plural("{n} minute", "{n} minutes", n),
    )
    lab.on_paper(size=40)
    figure = lab.sketch(_("Twenty dinners, each with its error"), 290)
    box = Box(32, 32, 336, 246, (0.3, 20.7), (0, 40))

    @figure.draw
    def axes(ax: Axes) -> None:
        box.x_axis(ax, {}, _("twenty dinners"))
        dinners(ax, box.x(range(1, 21)), np.full(20, box.bottom + 14), 13)
        box.y_axis(ax, {n: str(n) for n in range(0, 41, 10)}, _("minutes late"))
        block(ax, box.x(range(1, 20)) - 5, box.y(1), box.x(range(1, 20)) + 5, box.bottom, PINK)

    @lab.draws(figure)
    def levels(ax: Axes, size: int) -> None:
        block(ax, box.x(20) - 5, box.y(size), box.x(20) + 5, box.bottom, PINK)
        values = rmse(truth, errors(size)), mae(truth, errors(size))
        heights = apart(box.y(values), box.top, box.bottom)
        for name, value, height, colour in zip(
            ("RMSE", "MAE"), values, heights, (INK, MUTED), strict=True
        ):
            box.plot(ax, box.xlim, [value] * 2, color=colour, ls="--" if name == "MAE" else "-")
            ax.text(box.right + 6, height, f"{name} {two_decimals(value)}", color=colour, **BOLD)

    @lab.sentence
    def meaning(size: int) -> str:
        e = errors(size)
        return _(
            "MAE {mae}, RMSE {rmse}. The last dinner makes {absolute} of the absolute error and "
            "{squared} of the squared error.",
            mae=two_decimals(mae(truth, e)),
            rmse=two_decimals(rmse(truth, e)),
            absolute=percent(size / e.sum()),
            squared=percent(size**2 / np.sum(e**2)),
        )

    return lab
