"""The threshold lab, on the book's forty cases or on the reader's own."""

from statistics import NormalDist
from typing import Any

import numpy as np
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support.inputs import plain
from .._support.probabilities import scored_cases
from ..metrics import Outcomes
from ..plots.drawing import BOLD, MIDDLE, UNIT, Axes, Box, block, card, room, strokes
from ..plots.palette import GREEN, INK, MUTED, OUTCOME, PAPER, VIOLET, mark
from ..text.words import _
from ..text.writing import exactly, shortened
from ..thresholds import threshold_sweep
from .engine.lab import Lab
from .shared.outcomes import draw_emails, draw_outcomes, outcome_of
from .shared.readouts import Formulas, TwoByTwo
from .shared.stops import threshold_stops, with_start
from .shared.wording import two_decimals

COUNTABLE = 60  # more cases than this are drawn as histograms
SEPARATION = {"none": 0, "weak": 0.8, "fair": 1.6, "good": 2.6, "perfect": 4.4}
LANES = (110, 200)  # the floors of the positives and of the negatives
METRICS = {"precision": GREEN, "recall": VIOLET}
Cases = dict[str, tuple[Array, Array]]


def example_cases(separation: str) -> tuple[Array, Array]:
    """Twenty positives and twenty negatives, each spread like a bell curve between 0 and 1."""
    actual, gap = np.arange(40) < 20, SEPARATION[separation]
    bell = np.tile([NormalDist().inv_cdf((n + 0.5) / 20) for n in range(20)], 2)
    return actual, 0.54 + (bell + np.where(actual, gap, -gap) / 2) / (gap + 4.8)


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
    box = Box(36, 244, 420, 398, (0, len(stops) - 1))  # x counts stops, so any scale of score fits
    emails = len(cases) > 1
    places = dict(zip(stops, box.x(range(len(stops))), strict=True))
    words = {
        "none": _("useless"),
        "weak": _("weak"),
        "fair": _("middling"),
        "good": _("good"),
        "perfect": _("perfect"),
    }

    lab = Lab("threshold", _("One knob, two kinds of error"))
    lab.slider("threshold", _("Threshold"), stops, start, exactly)
    lights = {"both": _("both"), "precision": _("precision"), "recall": _("recall")}
    lab.choice("light", _("Light up"), lights if emails else ["both"], lights.__getitem__)
    lab.slider("separation", _("Filter quality"), cases, "fair", words.__getitem__)
    figure = lab.sketch(_("Cases by score. Those at or right of the line are flagged."), 442)
    lab.drag(figure, "threshold", places.values())

    figure.draw(lambda ax: box.grid(ax, [0.5, 1]))

    @lab.draws(figure)
    def curves(ax: Axes, separation: str) -> None:
        for metric, colour in METRICS.items():
            values = [getattr(c, metric) for c in counts[separation].values()]
            box.plot(ax, range(len(stops)), values, color=colour, lw=3.5)

    if emails:
        lab.veil(figure, places[start] + 1, box.top - 4, 438, box.bottom + 2)

    @lab.draws(figure)
    def axes(ax: Axes) -> None:
        ticks = np.linspace(0, len(stops) - 1, 5).round().astype(int)
        ticks = ticks if max(len(exactly(stops[tick])) for tick in ticks) < 8 else ticks[[1, 3]]
        name = _("threshold") if even else _("threshold (an uneven scale)")
        box.x_axis(ax, {tick: exactly(stops[tick]) for tick in ticks}, name)
        box.y_axis(ax, UNIT)

    @lab.draws(figure)
    def divisors(ax: Axes, threshold: float, light: str) -> None:
        """Precision divides by all that is flagged, and recall by all the positives."""
        frames = {
            "recall": (1, 32, 430, LANES[0] + 5),
            "precision": (places[threshold], 26, 438, LANES[1] + 6),
        }
        for metric, corners in frames.items():
            if light in (metric, "both"):
                card(ax, *corners, METRICS[metric], alpha=0.09)
                card(ax, *corners, "none", ec=METRICS[metric], lw=2)

    @lab.draws(figure)
    def marks(ax: Axes, threshold: float, separation: str) -> None:
        actual, scores = cases[separation]
        if len(scores) > COUNTABLE:
            _draw_histograms(ax, box, list(counts[separation].values()), stops.index(threshold))
            return
        x, outcomes = (
            np.interp(scores, stops, [*places.values()]),
            outcome_of(actual, scores >= threshold),
        )
        draw, size = (draw_emails, 17) if emails else (draw_outcomes, 10)
        draw(ax, x, _heights(actual, x), outcomes, size)

    @lab.draws(figure)
    def handle(ax: Axes, threshold: float, light: str) -> None:
        x, value = places[threshold], f"◂ {exactly(threshold)} ▸"
        unlit = {"precision": (0, 28, x - 2, 208), "recall": (0, LANES[0] + 8, 440, 208)}
        if light in unlit:
            block(ax, *unlit[light], PAPER, alpha=0.7)
        strokes(ax, x, [20, box.top - 6], x, [LANES[1] + 8, box.bottom], INK, lw=2.5)
        half = room(value) / 2 + 8
        x = np.clip(x, half, 440 - half)
        card(ax, x - half, 1, x + half, 23, INK)
        ax.text(x, 17, value, color=PAPER, **MIDDLE, **BOLD)
        if x + half < 350:
            ax.text(x + half + 6, 17, _("flagged →"), color=GREEN, **BOLD)

    @lab.draws(figure)
    def lanes(ax: Axes) -> None:
        sweep = sweeps["fair"]
        sizes = sweep.positives, sweep.negatives
        for floor, name, n, colour in zip(LANES, names, sizes, (VIOLET, MUTED), strict=True):
            ax.text(8, floor - 63, f"{name} ({n:,})", color=colour, **BOLD)

    @lab.draws(figure)
    def here(ax: Axes, threshold: float, separation: str) -> None:
        now = counts[separation][threshold]
        for x, metric, marker in [(44, "precision", "D"), (262, "recall", "o")]:
            colour, value = METRICS[metric], getattr(now, metric)
            spots = [x, places[threshold]], [223, box.y(value)]
            ax.plot(*spots, **mark(colour, marker, size=12, mec=PAPER))
            ax.text(
                x + 12,
                229,
                f"{lights[metric]} {two_decimals(value)}",
                color=colour,
                size=16,
                **BOLD,
            )

    lab.readout(lambda threshold, separation: TwoByTwo(counts[separation][threshold], not emails))
    lab.readout(lambda threshold, separation: Formulas(counts[separation][threshold]))
    lab.sentence(lambda threshold, separation: _meaning(counts[separation][threshold]))
    return lab


def _heights(actual: Array, x: Array) -> Array:
    """In each lane, four heights in turn."""
    y = np.empty(len(x))
    for rows, floor in zip((actual, ~actual), LANES, strict=True):
        y[rows] = floor - 6 - np.array([0, 29, 14.5, 43.5])[x[rows].argsort().argsort() % 4]
    return y


def _draw_histograms(ax: Axes, box: Box, counts: list[Outcomes], cut: int) -> None:
    """Each class to its own scale: hollow left of the threshold, filled right of it."""
    edges = box.x(range(len(counts)))
    for flagged, passed, floor in zip(("tp", "fp"), ("fn", "tn"), LANES, strict=True):
        sizes = -np.diff([getattr(each, flagged) for each in counts])
        tops = floor - 56 * sizes / max(sizes.max(), 1)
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
