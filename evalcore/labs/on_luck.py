"""Labs on luck: in the best of many scores, and in one score."""

from functools import cache

import numpy as np
from numpy import ndarray as Array

from .._support.randomness import stream
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, apart, block, strokes
from ..plots.palette import BLUE, GREEN, INK, MUTED, ORANGE, PAPER, mark
from ..reports import digits
from ..reports.intervals import wilson
from ..text.words import _
from ..text.writing import percent
from .engine.lab import Lab

TRUE_ACCURACY = 0.8


def peeking() -> Lab:
    """Keep the best of many coin-flippers, then score it on fresh data."""
    tries, sizes = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500], [50, 100, 200, 500, 1000, 5000]
    rng = stream(0, "peeking")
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


def luck() -> Lab:
    """Score one model on many test sets, each score with its 95% interval."""
    sizes, most = [20, 50, 100, 200, 500, 2000], 40
    rights = {n: (stream(n, "luck").random((most, n)) < TRUE_ACCURACY).sum(axis=1) for n in sizes}
    ends = {n: np.array([wilson(right / n, n)[:2] for right in rights[n]]) for n in sizes}
    holds = {n: (ends[n][:, 0] <= TRUE_ACCURACY) & (ends[n][:, 1] >= TRUE_ACCURACY) for n in sizes}

    lab = Lab("luck", _("One model, many test sets"))
    lab.slider("sets", _("Test sets drawn"), range(1, most + 1), 1)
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
        for these, colour in [(holds[size], BLUE), (~holds[size], ORANGE)]:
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
