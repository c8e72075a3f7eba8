"""The threshold lab, on the book's forty cases or on the reader's own."""

from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support.inputs import plain
from .._support.probabilities import scored_cases
from .._support.randomness import random_generator
from ..metrics import Outcomes
from ..plots.drawing import BOLD, UNIT, Axes, Box, block, strokes
from ..plots.palette import GREEN, INK, MUTED, OUTCOME, PAPER, mark
from ..text.words import _
from ..text.writing import exactly, shortened
from ..thresholds import threshold_sweep
from .engine.lab import Lab
from .shared.outcomes import draw_outcomes, outcome_of
from .shared.readouts import Formulas, TwoByTwo
from .shared.stops import threshold_stops, with_start

COUNTABLE = 60  # more cases than this are drawn as histograms
SEPARATION = {"none": 0, "weak": 0.8, "fair": 1.6, "good": 2.6, "perfect": 4.4}
LANES = (116, 212)  # the floors of the positives and of the negatives
Cases = dict[str, tuple[Array, Array]]


def example_cases(separation: str) -> tuple[Array, Array]:
    """Twenty positives and twenty negatives, with scores between 0 and 1."""
    actual, gap = np.arange(40) < 20, SEPARATION[separation]
    draws = random_generator(0, "threshold lab").normal(size=(2, 20))
    noise = (draws - draws.mean(axis=1, keepdims=True)).clip(-2, 2).ravel()
    return actual, 0.5 + (noise + np.where(actual, gap, -gap) / 2) / (gap + 4.4)


def threshold(
    y_true: ArrayLike | None = None,
    y_score: ArrayLike | None = None,
    pos_label: Any = None,
    *,
    start: float | None = None,
) -> Lab:
    """Move the threshold through scored cases: the book's, or your own `y_true` and `y_score`.

    `start` is the threshold at which the lab opens.
    """
    if y_true is None and y_score is None:
        cases = {name: example_cases(name) for name in SEPARATION}
        return _lab(cases, [i / 100 for i in range(101)], True, (_("spam"), _("real mail")), start)
    if y_true is None or y_score is None:
        raise ValueError("Pass both y_true and y_score, or neither.")
    actual, scores = scored_cases(y_true, y_score, pos_label)
    name = shortened(str(plain(pos_label)), 24)
    names = (
        (_("positives"), _("negatives"))
        if pos_label is None
        else (name, _("not {label}", label=name))
    )
    return _lab({"fair": (actual, scores)}, *threshold_stops(actual, scores), names, start)


def _lab(
    cases: Cases, stops: list[float], even: bool, names: tuple[str, str], start: float | None
) -> Lab:
    stops, start = with_start(stops, start)
    sweeps = {name: threshold_sweep(*each) for name, each in cases.items()}
    counts = {name: {stop: sweep.at(stop) for stop in stops} for name, sweep in sweeps.items()}
    box = Box(36, 250, 420, 334, (0, len(stops) - 1))  # x counts stops, so any scale of score fits
    places = dict(zip(stops, box.x(range(len(stops))), strict=True))
    words = {
        "none": _("none"),
        "weak": _("weak"),
        "fair": _("fair"),
        "good": _("good"),
        "perfect": _("perfect"),
    }

    lab = Lab("threshold", _("One knob, two kinds of error"))
    lab.slider("threshold", _("Threshold"), stops, start, exactly)
    lab.slider("separation", _("Separation"), cases, "fair", words.__getitem__)
    figure = lab.sketch(_("Cases by score. Those at or right of the line are flagged."), 378)
    lab.drag(figure, "threshold", places.values())

    def axes(ax: Axes) -> None:
        ticks = np.linspace(0, len(stops) - 1, 5).round().astype(int)
        ticks = ticks if max(len(exactly(stops[tick])) for tick in ticks) < 8 else ticks[[1, 3]]
        name = _("each case's score") if even else _("each case's score (an uneven scale)")
        box.x_axis(ax, {tick: exactly(stops[tick]) for tick in ticks}, name)
        box.y_axis(ax, UNIT)
        ax.text(box.left, box.top - 9, "◆ " + _("precision"), color=GREEN, **BOLD)
        ax.text(box.left + 104, box.top - 9, "▲ " + _("recall"), **BOLD)
        sweep = sweeps["fair"]
        for floor, name, n in zip(LANES, names, (sweep.positives, sweep.negatives), strict=True):
            ax.text(2, floor - 76, f"{name} ({n:,})", **BOLD)

    @lab.draws(figure)
    def curves(ax: Axes, separation: str) -> None:
        each = counts[separation].values()
        box.plot(ax, range(len(stops)), [c.precision for c in each], color=GREEN)
        box.plot(ax, range(len(stops)), [c.recall for c in each], color=INK, ls="--")

    def mask(ax: Axes, threshold: float) -> None:
        ends = sorted([places[threshold], places[start]])
        block(ax, [box.left - 2, ends[1]], box.top - 2, [ends[0], 422], box.bottom + 2, PAPER)

    if len(cases) > 1:  # the book's curves show only as far as the reader has moved
        lab.draws(figure, printed=False)(mask)

    @lab.draws(figure)
    def handle(ax: Axes, threshold: float) -> None:
        x = places[threshold]
        strokes(ax, x, [20, 46, 142, box.top], x, [26, 122, 220, box.bottom], INK)
        ax.plot(x, 12, **mark(INK, "v", size=13))
        if x < 340:
            ax.text(x + 12, 16, _("flagged →"), color=MUTED)

    lab.draws(figure)(axes)  # over the mask

    @lab.draws(figure)
    def marks(ax: Axes, threshold: float, separation: str) -> None:
        actual, scores = cases[separation]
        if len(scores) <= COUNTABLE:
            x = np.interp(scores, stops, list(places.values()))
            _draw_cases(ax, actual, x, scores >= threshold)
        else:
            _draw_histograms(ax, box, list(counts[separation].values()), stops.index(threshold))

    @lab.draws(figure)
    def here(ax: Axes, threshold: float, separation: str) -> None:
        now = counts[separation][threshold]
        box.plot(ax, stops.index(threshold), now.precision, **mark(GREEN, "D"))
        box.plot(ax, stops.index(threshold), now.recall, **mark(INK, "^"))

    lab.readout(lambda threshold, separation: TwoByTwo(counts[separation][threshold]))
    lab.readout(lambda threshold, separation: Formulas(counts[separation][threshold]))
    lab.sentence(lambda threshold, separation: _meaning(counts[separation][threshold]))
    return lab


def _draw_cases(ax: Axes, actual: Array, x: Array, flagged: Array) -> None:
    y = np.empty(len(x))
    for rows, floor in zip((actual, ~actual), LANES, strict=True):
        y[rows] = floor - 4 - 14 * (2 * x[rows].argsort().argsort() % 5)  # five heights in turn
    draw_outcomes(ax, x, y, outcome_of(actual, flagged), size=11)


def _draw_histograms(ax: Axes, box: Box, counts: list[Outcomes], cut: int) -> None:
    """Each class to its own scale: hollow left of the threshold, filled right of it."""
    edges = box.x(range(len(counts)))
    for flagged, passed, floor in zip(("tp", "fp"), ("fn", "tn"), LANES, strict=True):
        sizes = -np.diff([getattr(each, flagged) for each in counts])
        tops = floor - 66 * sizes / max(sizes.max(), 1)
        for name, first, last in [(passed, 0, cut), (flagged, cut, len(sizes))]:
            if first < last:
                x, y = (
                    edges[first : last + 1].repeat(2),
                    [floor, *tops[first:last].repeat(2), floor],
                )
                look = OUTCOME[name]
                ax.fill(x, y, ec=look.colour, fc=look.colour if look.filled else "none", lw=1.2)


def _meaning(c: Outcomes) -> str:
    if c.tp + c.fp == 0:
        return _("Nothing is flagged: no false alarms, and no positive found.")
    return _(
        "Positives found: {tp:,} of {positives:,}. False alarms: {fp:,} of {negatives:,} "
        "negatives.",
        tp=c.tp,
        positives=c.tp + c.fn,
        fp=c.fp,
        negatives=c.fp + c.tn,
    )
