"""The lab on the luck in one score."""

import numpy as np

from .._support.randomness import random_generator
from ..plots.drawing import BOLD, Axes, Box, block, strokes
from ..plots.palette import INK, MUTED, PAPER, PINK, mark
from ..reports import digits
from ..reports.intervals import wilson
from ..text.words import _
from ..text.writing import percent
from .engine.lab import Lab

TRUE_ACCURACY = 0.8


def luck() -> Lab:
    """Score one model on many test sets, each score with its 95% interval."""
    sizes, most = [20, 50, 100, 200, 500, 2000], 40
    rights = {
        n: (random_generator(n, "luck").random((most, n)) < TRUE_ACCURACY).sum(axis=1)
        for n in sizes
    }
    ends = {n: np.array([wilson(right / n, n)[:2] for right in rights[n]]) for n in sizes}
    holds = {n: (ends[n][:, 0] <= TRUE_ACCURACY) & (ends[n][:, 1] >= TRUE_ACCURACY) for n in sizes}

    lab = Lab("luck", _("One model, many test sets"))
    lab.slider("sets", _("Test sets drawn"), range(1, most + 1), 12)
    lab.slider("size", _("Cases in each"), sizes, 50, "{:,}".format)
    figure = lab.sketch(_("Each test set's score, with its range"), 320)
    box = Box(52, 34, 372, 276, (0, most + 1), (0.3, 1))
    lab.drag(figure, "sets", x := box.x(range(1, most + 1)))
    lab.on_paper(sets=most)

    @figure.draw
    def axes(ax: Axes) -> None:
        box.x_axis(ax, {n: str(n) for n in (1, 10, 20, 30, 40)}, _("test set"))
        box.y_axis(ax, {n / 100: f"{n}%" for n in (40, 60, 80, 100)}, _("accuracy"))
        ax.text(box.right + 6, box.y(TRUE_ACCURACY) + 5, _("truth"), **BOLD)

    @lab.draws(figure)
    def ranges(ax: Axes, size: int) -> None:
        for these, colour in [(holds[size], MUTED), (~holds[size], PINK)]:
            low, high = box.y(ends[size][these]).T
            strokes(ax, x[these], low, x[these], high, colour, lw=2)
            ax.plot(x[these], box.y(rights[size][these] / size), **mark(colour, size=5.5))

    @lab.draws(figure)
    def not_yet_drawn(ax: Axes, sets: int) -> None:
        block(ax, box.x(sets + 0.5), box.top - 5, box.right + 2, box.bottom - 1, PAPER)
        box.plot(ax, box.xlim, [TRUE_ACCURACY] * 2, color=INK, lw=1.5)

    @lab.sentence
    def meaning(sets: int, size: int) -> str:
        low, high = ends[size][sets - 1]
        nearest = float(np.clip(TRUE_ACCURACY, low, high))  # a miss must not round onto the truth
        decimals = digits.apart(100 * nearest, 100 * TRUE_ACCURACY, 0)
        return _(
            "This test set scores {score}, with a range of {low} to {high}. Ranges that hold the "
            "true 80%: {held} of {sets}.",
            score=percent(rights[size][sets - 1] / size),
            low=percent(low, decimals),
            high=percent(high, decimals),
            held=holds[size][:sets].sum(),
            sets=sets,
        )

    return lab
