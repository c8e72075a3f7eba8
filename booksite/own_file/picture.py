"""Scores with their intervals, beside their baselines."""

from collections.abc import Sequence
from math import isnan
from typing import NamedTuple

import numpy as np

from evalcore.plots.drawing import BOLD, UNIT, Axes, Box, limits, room, round_ticks, strokes
from evalcore.plots.palette import BLUE, FAINT, INK, MUTED, WIDTH, mark
from evalcore.plots.picture import Picture
from evalcore.plots.sketch import Sketch
from evalcore.reports.digits import with_span
from evalcore.text.words import _
from evalcore.text.writing import shortened, width

ROW, TOP, LETTERS = 48, 52, 52


class Bar(NamedTuple):
    name: str
    value: float
    low: float
    high: float
    baseline: float


def intervals(title: str, bars: Sequence[Bar], beside: str, are_shares: bool) -> Picture:
    """`beside` names what each bar's diamond marks."""
    bars = [bar for bar in bars if not isnan(bar.value)]
    ends = [x for bar in bars for x in bar[1:] if np.isfinite(x)] or [0]
    xlim = (0, 1) if are_shares else (min(0, *ends), limits([0, *ends])[1])
    bottom = TOP + ROW * len(bars)
    sketch, box = Sketch(title, bottom + 26), Box(10, TOP, WIDTH - 10, bottom, xlim)
    diamond = mark(INK, "D", size=8, filled=False)

    @sketch.draw
    def everything(ax: Axes) -> None:
        ax.text(2, 16, shortened(title, LETTERS), **BOLD)
        strokes(ax, 4, 34, 28, 34, BLUE, lw=6, alpha=0.4)
        ax.plot(16, 34, **mark(BLUE, size=9))
        ax.text(34, 39, key := _("score and 95% interval"), color=MUTED)
        if not all(isnan(bar.baseline) for bar in bars):
            ax.plot(x := 50 + room(key), 34, **diamond)
            ax.text(x + 12, 39, beside, color=MUTED)
        box.x_axis(ax, UNIT if are_shares else round_ticks(*xlim))
        for y, bar in zip(range(TOP + 32, bottom, ROW), bars, strict=True):
            figures = with_span(*bar[1:4])
            ax.text(2, y - 14, shortened(bar.name, max(LETTERS - width(figures), 12)))
            ax.text(WIDTH - 2, y - 14, figures, color=BLUE, ha="right")
            strokes(ax, box.left, y, box.right, y, FAINT, lw=1)
            low, high = box.x(np.clip([bar.low, bar.high], *xlim))
            strokes(ax, low, y, high, y, BLUE, lw=6, alpha=0.4)
            ax.plot(box.x(bar.baseline), y, **diamond)
            ax.plot(box.x(bar.value), y, **mark(BLUE, size=9))

    return Picture(sketch)
