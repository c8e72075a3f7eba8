"""The lab on what a rare class does to the metrics."""

from math import log

import numpy as np

from ..plots.drawing import BOLD, UNIT, Axes, Box, apart, block
from ..plots.palette import FAINT, GREEN, INK, OUTCOME, PAPER, VIOLET, mark
from ..plots.things import people
from ..text.words import _
from .engine.lab import Lab
from .shared.population import screened
from .shared.readouts import Bars
from .shared.wording import counted, two_decimals

PEOPLE, ROWS, PERCENTS = 1000, 20, [0.5, 1, 2, 5, 10, 20, 30, 50]
CROWD = Box(2, 54, 438, 262, (0, PEOPLE / ROWS), (ROWS, 0))  # in people, filled column by column
KEY = {"fn": 8, "tp": 142, "fp": 266}  # where each outcome is named
# A square of paper with a person cut out of it. A thousand lie over a few blocks of colour, so a
# frame holds those blocks and not the people.
HALF = [(0.55, -0.9), (0.55, -0.2), (0.3, 0.1), (0, 0.1), (0.3, 0.3), (0.3, 0.65), (0, 0.84)]
STENCIL = [*HALF, *((-x, y) for x, y in HALF[::-1]), HALF[0]]
STENCIL += [(0.85, -1), (-0.85, -1), (-0.85, 1), (0.85, 1), (0.85, -1)]


def class_ratio() -> Lab:
    """Make an illness rarer, and compare a model with always answering "negative"."""
    lab = Lab("class_ratio", _("A thousand people, one model"))
    lab.slider("percent", _("People who are ill"), PERCENTS, 20, "{}%".format)
    lab.slider("threshold", _("Threshold"), [i / 20 for i in range(21)], 0.5, two_decimals)
    lab.on_paper(percent=2)
    figure = lab.sketch(
        _("A thousand people by outcome, and the model's precision and recall"), 442
    )
    along = np.log(PERCENTS)
    box = Box(36, 312, 352, 398, (along[0] - 0.15, along[-1]), (-0.05, 1))
    lab.drag(figure, "percent", box.x(along))
    metrics = {"precision": (_("precision"), GREEN, "D"), "recall": (_("recall"), VIOLET, "o")}

    @figure.draw
    def axes(ax: Axes) -> None:
        box.grid(ax, [0.5, 1])
        for name, x in KEY.items():
            people(ax, x, 10, OUTCOME[name].colour, 11)
        ticks = {log(each): f"{each}%" for each in PERCENTS if each != 30}
        box.x_axis(ax, ticks, _("people who are ill"))
        box.y_axis(ax, UNIT)

    @lab.draws(figure)
    def colours(ax: Axes, percent: float, threshold: float) -> None:
        """Misses, finds, then false alarms: so the ill stand together, as do the flagged."""
        c = screened(PEOPLE, percent, threshold)
        ill, flagged = c.fn + c.tp, c.tp + c.fp
        ends = {"tn": PEOPLE, "fp": ill + c.fp, "tp": ill, "fn": c.fn}
        for name, end in ends.items():
            columns, more = divmod(end, ROWS)
            right, bottom = CROWD.x([columns, columns + bool(more)]), CROWD.y([ROWS, more])
            colour = FAINT if name == "tn" else OUTCOME[name].colour
            block(ax, CROWD.left, CROWD.top, right, bottom, colour)
        for name, x in KEY.items():
            ax.text(x + 11, 16, counted(c)[name], color=OUTCOME[name].colour, **BOLD)
        spans = [(0, ill, 45, 6, VIOLET), (c.fn, c.fn + flagged, 271, -6, GREEN)]
        for first, last, y, tick, colour in spans:
            x = CROWD.x([first // ROWS, np.ceil(last / ROWS) if last > first else first // ROWS])
            ax.plot(x.repeat(2), y + tick * np.array([1, 0, 0, 1]), color=colour)
        found = dict(tp=c.tp, ill=ill, flagged=flagged)
        ax.text(2, 39, _("recall: {tp} found of the {ill} ill", **found), color=VIOLET, **BOLD)
        ax.text(
            2,
            289,
            _("precision: {tp} ill of the {flagged:,} flagged", **found),
            color=GREEN,
            **BOLD,
        )

    @lab.draws(figure)
    def crowd(ax: Axes) -> None:
        column, row = np.divmod(np.arange(PEOPLE), ROWS)
        CROWD.plot(ax, column + 0.5, row + 0.5, **mark(PAPER, STENCIL, size=11, mec="none"))

    @lab.draws(figure)
    def curves(ax: Axes, threshold: float) -> None:
        counts = [screened(PEOPLE, percent, threshold) for percent in PERCENTS]
        values = [[getattr(c, metric) for c in counts] for metric in metrics]
        heights = apart(box.y([each[-1] for each in values]), box.top + 2, box.bottom)
        for (name, colour, _marker), each, y in zip(metrics.values(), values, heights, strict=True):
            box.plot(ax, along, each, color=colour, lw=3.5)
            ax.text(box.right + 10, y, name * (not np.isnan(each).all()), color=colour, **BOLD)

    lab.veil(figure, box.left + 1, box.top - 4, box.x(log(20)) - 1, box.bottom - 1)

    @lab.draws(figure)
    def here(ax: Axes, percent: float, threshold: float) -> None:
        x, now = log(percent), screened(PEOPLE, percent, threshold)
        box.plot(ax, [x, x], [-0.05, 1.05], color=INK)
        for metric, (_name, colour, marker) in metrics.items():
            box.plot(ax, x, getattr(now, metric), **mark(colour, marker, size=12, mec=PAPER))

    @lab.readout
    def against_nothing(percent: float, threshold: float) -> Bars:
        cuts = {_("the model"): threshold, _("always negative"): np.inf}
        both = {name: screened(PEOPLE, percent, cut) for name, cut in cuts.items()}
        names = {"accuracy": _("accuracy"), "precision": _("precision"), "recall": _("recall")}
        return Bars(
            {name: {who: getattr(c, key) for who, c in both.items()} for key, name in names.items()}
        )

    @lab.sentence
    def meaning(percent: float, threshold: float) -> str:
        now = screened(PEOPLE, percent, threshold)
        if now.tp + now.fp == 0:
            return _("At this threshold the model flags nothing, just like “always negative”.")
        return _(
            "People called back: {flagged:,}. Ill among them: {tp}.",
            flagged=now.tp + now.fp,
            tp=now.tp,
        )

    return lab
