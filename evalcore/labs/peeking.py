"""The lab on the luck in the best of many scores."""

from functools import cache

import numpy as np
from numpy import ndarray as Array

from .._support.randomness import random_generator
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, apart
from ..plots.palette import GREY, INK, MUTED, PAPER, RED, mark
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
    heights = rng.uniform(58, 98, tries[-1]).round()

    @cache
    def winners(candidates: int, size: int) -> tuple[Array, Array]:
        """Each contest's winner: its score on the test set and on fresh data."""
        best = np.arange(1000), scores[size][:, :candidates].argmax(axis=1)
        return scores[size][best], fresh[size][best]

    lab = Lab("peeking", _("The best of many coin-flippers"))
    lab.slider("candidates", _("Models tried"), tries, 10)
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
        ax.text(2, 16, _("One contest. Each dot is a model's test score."), **BOLD)
        contest.x_axis(ax, {n / 100: f"{n}%" for n in range(30, 71, 10)})
        ax.text(2, 170, _("The winner's score, averaged over 1,000 contests"), **BOLD)
        trend.x_axis(ax, {np.log10(n): str(n) for n in (1, 10, 100, 500)}, _("models tried"))
        trend.y_axis(ax, {n / 100: f"{n}%" for n in (50, 60, 70)})

    @lab.draws(figure)
    def dots(ax: Axes, candidates: int, size: int) -> None:
        x = contest.x(scores[size][0, :candidates]).round()
        ax.plot(
            x,
            heights[:candidates],
            **mark(GREY, size=14 if candidates <= 50 else 6, mec=MUTED, mew=1),
        )
        ax.plot([x.max()] * 2, [44, heights[x.argmax()]], color=RED, lw=1.5)
        ax.plot(x.max(), heights[x.argmax()], **mark(RED, size=16))
        ax.text(x.max(), 39, _("this time's winner"), color=RED, **MIDDLE, **BOLD)

    @lab.draws(figure)
    def curves(ax: Axes, size: int) -> None:
        means = np.mean([winners(each, size) for each in tries], axis=2).T
        for y, colour in zip(means, (RED, INK), strict=True):
            trend.plot(ax, np.log10(tries), y, color=colour, lw=3)

    lab.veil(figure, trend.x(1) + 1, trend.top, trend.right + 5, trend.bottom - 1)

    @lab.draws(figure)
    def here(ax: Axes, candidates: int, size: int) -> None:
        x, means = np.log10(candidates), np.mean(winners(candidates, size), axis=1)
        trend.plot(ax, [x, x], trend.ylim, color=INK, lw=1.5)
        labels = apart(trend.y(means), trend.top, trend.bottom - 4)
        names = _("on the test set"), _("on fresh data")
        for y, label, name, colour in zip(means, labels, names, (RED, INK), strict=True):
            trend.plot(ax, x, y, **mark(colour, size=11, mec=PAPER))
            ax.text(trend.right + 12, label, name, color=colour, **BOLD)

    @lab.sentence
    def meaning(candidates: int, size: int) -> str:
        best, again = (percent(each.mean(), 1) for each in winners(candidates, size))
        if candidates == 1:
            return _("One model, so no choosing: it averages {best}, like any coin.", best=best)
        return _(
            "Over many contests, the best of {n} averages {best} on the test set that chose it, "
            "and {again} on fresh data.",
            n=candidates,
            best=best,
            again=again,
        )

    return lab
