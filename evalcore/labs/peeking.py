"""The lab on the luck in the best of many scores."""

from functools import cache

import numpy as np
from numpy import ndarray as Array

from .._support.randomness import random_generator
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, apart
from ..plots.palette import GREEN, MUTED, ORANGE, mark
from ..text.words import _
from ..text.writing import percent
from .engine.lab import Lab


def peeking() -> Lab:
    """Keep the best of many coin-flippers, then score it on fresh data."""
    tries, sizes = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500], [50, 100, 200, 500, 1000, 5000]
    rng = random_generator(0, "peeking")
    # 1,000 contests at each size. The dots show the first.
    scores = {size: rng.binomial(size, 0.5, (1000, tries[-1])) / size for size in sizes}
    fresh = {size: rng.binomial(size, 0.5, (1000, tries[-1])) / size for size in sizes}
    heights = rng.uniform(52, 98, tries[-1]).round()

    @cache
    def winners(candidates: int, size: int) -> tuple[Array, Array]:
        """Each contest's winner: its score on the test set and on fresh data."""
        best = np.arange(1000), scores[size][:, :candidates].argmax(axis=1)
        return scores[size][best], fresh[size][best]

    lab = Lab("peeking", _("The best of many coin-flippers"))
    lab.slider("candidates", _("Candidates tried"), tries, 1)
    lab.slider("size", _("Test cases"), sizes, 200, "{:,}".format)
    figure = lab.sketch(_("One contest, and the average winner of 1,000 contests"), 380)
    contest, trend = (
        Box(20, 0, 420, 108, (0.25, 0.78)),
        Box(46, 190, 300, 336, (-0.1, 2.7), (0.47, 0.73)),
    )
    lab.drag(figure, "candidates", trend.x(np.log10(tries)), (trend.top - 36, figure.height))
    lab.on_paper(candidates=100)

    @figure.draw
    def axes(ax: Axes) -> None:
        ax.text(2, 16, _("One contest: each dot is a candidate's test score"), **BOLD)
        contest.x_axis(ax, {n / 100: f"{n}%" for n in range(30, 71, 10)})
        ax.text(2, 170, _("The winner's score, averaged over 1,000 contests"), **BOLD)
        trend.x_axis(ax, {np.log10(n): str(n) for n in (1, 10, 100, 500)}, _("candidates tried"))
        trend.y_axis(ax, {n / 100: f"{n}%" for n in (50, 60, 70)})

    @lab.draws(figure)
    def dots(ax: Axes, candidates: int, size: int) -> None:
        x = contest.x(scores[size][0, :candidates]).round()
        ax.plot(
            x,
            heights[:candidates],
            **mark(MUTED, "s" if candidates > 50 else "o", size=8 if candidates <= 50 else 3),
        )
        ax.plot(x.max(), heights[x.argmax()], **mark(ORANGE, size=12))
        ax.text(x.max(), 40, _("winner"), color=ORANGE, **MIDDLE, **BOLD)

    @lab.draws(figure)
    def curves(ax: Axes, candidates: int, size: int) -> None:
        so_far = [each for each in tries if each <= candidates]
        means, x = np.mean([winners(each, size) for each in so_far], axis=2).T, np.log10(so_far)
        labels = apart(trend.y(means[:, -1]) - [9, 8], trend.top, trend.bottom - 4)
        names = _("on the test set"), _("on fresh data")
        for y, label, name, colour in zip(means, labels, names, (ORANGE, GREEN), strict=True):
            trend.plot(ax, x, y, color=colour, lw=2.5)
            trend.plot(ax, x[-1], y[-1], **mark(colour, size=9))
            ax.text(trend.x(x[-1]) + 10, label, name, color=colour, **BOLD)

    @lab.sentence
    def meaning(candidates: int, size: int) -> str:
        best, again = (percent(each.mean(), 1) for each in winners(candidates, size))
        if candidates == 1:
            return _("One candidate, so no choosing: it averages {best}, like any coin.", best=best)
        return _(
            "The best of {n} averages {best} on the test set that chose it, and {again} on fresh "
            "data. The gap is luck.",
            n=candidates,
            best=best,
            again=again,
        )

    return lab
