"""The threshold lab, on the book's forty cases or on the reader's own."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy import ndarray as Array
from numpy.typing import ArrayLike

from .._support.classes import scored_cases
from .._support.inputs import plain
from .._support.randomness import stream
from .._support.writing import exactly, shortened
from ..metrics import Outcomes
from ..plots.palette import INK, ORANGE, OUTCOME, PINK, mark
from ..thresholds import threshold_sweep
from .engine.lab import Lab
from .readouts import Formulas, TwoByTwo, counted, two
from .stops import threshold_stops

COUNTABLE = 60  # more cases than this are drawn as histograms
SIDES = ("positive", "negative")
SEPARATION = {"none": 0, "weak": 0.8, "fair": 1.6, "good": 2.6, "perfect": 4.4}
PRECISION: dict[str, Any] = dict(color=ORANGE)
RECALL: dict[str, Any] = dict(color=PINK, ls="--")


def example_cases(separation: str) -> tuple[Array, Array]:
    """Twenty positives and twenty negatives, with scores between 0 and 1."""
    actual, gap = np.arange(40) < 20, SEPARATION[separation]
    noise = stream(0, "threshold lab").normal(size=(2, 20))
    noise = (noise - noise.mean(axis=1, keepdims=True)).clip(-2, 2).ravel()
    return actual, 0.5 + (noise + np.where(actual, gap, -gap) / 2) / (gap + 4.4)


def threshold(
    y_true: ArrayLike | None = None, y_score: ArrayLike | None = None, pos_label: Any = None
) -> Lab:
    """Move the threshold through scored cases: the book's, or your own `y_true` and `y_score`."""
    if y_true is None and y_score is None:
        cases = {name: example_cases(name) for name in SEPARATION}
        return _lab(cases, [i / 100 for i in range(101)], True, SIDES)
    if y_true is None or y_score is None:
        raise ValueError("Pass both y_true and y_score, or neither.")
    (actual, scores), positive = scored_cases(y_true, y_score, pos_label), plain(pos_label)
    names = SIDES if pos_label is None else (str(positive), f"not {positive}")
    return _lab({"fair": (actual, scores)}, *threshold_stops(actual, scores), names)


def _lab(
    cases: dict[str, tuple[Array, Array]], stops: list[float], even: bool, names: tuple[str, str]
) -> Lab:
    sweeps = {name: threshold_sweep(*each) for name, each in cases.items()}
    counts = {name: {stop: sweep.at(stop) for stop in stops} for name, sweep in sweeps.items()}
    places = range(len(stops))  # the x axis counts stops, so any scale of score fits

    start = 0.5 if stops[0] >= 0 and stops[-1] < 1.1 and 0.5 in stops else stops[len(stops) // 2]
    lab = Lab("threshold", "One knob, two kinds of error")
    lab.slider("threshold", "Threshold", stops, start, exactly)
    lab.slider("separation", "How well the model separates", cases, "fair")
    axis = _score_axis(stops, even)
    line_up = lab.panel("Cases at or right of the line are flagged", ylim=(0, 2), yticks=[], **axis)
    for height, name in zip((1.86, 0.86), names, strict=True):
        line_up.ax.annotate(
            f"actually {shortened(name, 30)}",
            (0, height), xycoords=("axes fraction", "data"), size=12, parse_math=False, color=INK,
        )  # fmt: skip

    @lab.draws(line_up)
    def marks(ax: Axes, threshold: float, separation: str) -> None:
        actual, scores = cases[separation]
        if len(scores) <= COUNTABLE:
            _draw_cases(ax, actual, np.interp(scores, stops, places), scores >= threshold)
        else:
            _draw_histograms(ax, list(counts[separation].values()), stops.index(threshold))

    @lab.draws(line_up)
    def handle(ax: Axes, threshold: float) -> None:
        x = stops.index(threshold)
        for low, high in [(0, 0.8), (1.02, 1.8)]:
            ax.plot([x, x], [low, high], color=INK)
        ax.plot(x, 0, **mark(INK, "D", size=9))

    @lab.readout
    def table(threshold: float, separation: str) -> TwoByTwo:
        return TwoByTwo(counts[separation][threshold], *names)

    trade = lab.panel("At every threshold", top=50, ylim=(0, 1.04), yticks=[0, 0.5, 1], **axis)
    trade.key({"precision": PRECISION, "recall": RECALL})

    @lab.draws(trade)
    def curves(ax: Axes, separation: str) -> None:
        ax.plot([each.precision for each in counts[separation].values()], **PRECISION)
        ax.plot([each.recall for each in counts[separation].values()], **RECALL)

    @lab.draws(trade)
    def here(ax: Axes, threshold: float, separation: str) -> None:
        x, now = stops.index(threshold), counts[separation][threshold]
        ax.plot([x, x], [0, 1.04], color=INK, lw=1)
        ax.plot(x, now.precision, **mark(ORANGE, "s"))
        ax.plot(x, now.recall, **mark(PINK))

    @lab.readout
    def formulas(threshold: float, separation: str) -> Formulas:
        return Formulas(counts[separation][threshold])

    @lab.sentence
    def meaning(threshold: float, separation: str) -> str:
        return _meaning(counts[separation][threshold])

    for panel in (line_up, trade):
        lab.drag(panel, "threshold", places)
    return lab


def _score_axis(stops: list[float], even: bool) -> dict[str, Any]:
    last = len(stops) - 1
    ticks = sorted({round(last * share) for share in (0, 0.25, 0.5, 0.75, 1)})
    if max(len(exactly(stops[tick])) for tick in ticks) > 7:
        ticks = sorted({round(last * share) for share in (0.25, 0.75)})
    return dict(
        left=32,
        right=28,
        xlim=(-0.02 * last, 1.02 * last),
        xticks=ticks,
        xticklabels=[exactly(stops[tick]) for tick in ticks],
        xlabel="score" if even else "score (stretched where cases crowd)",
    )


def _draw_cases(ax: Axes, actual: Array, x: Array, flagged: Array) -> None:
    y = np.empty(len(x))
    for rows, floor in [(actual, 1.12), (~actual, 0.14)]:  # neighbours take turns at five heights
        y[rows] = floor + 0.13 * (2 * x[rows].argsort().argsort() % 5)
    outcome = np.where(actual, np.where(flagged, "TP", "FN"), np.where(flagged, "FP", "TN"))
    for name, look in OUTCOME.items():
        ax.plot(x[outcome == name], y[outcome == name], **look.mark(9.5))


def _draw_histograms(ax: Axes, counts: list[Outcomes], cut: int) -> None:
    """Each class to its own scale: hollow left of the threshold, filled right of it."""
    edges = np.arange(len(counts))
    for flagged, passed, floor in [("TP", "FN", 1.04), ("FP", "TN", 0.04)]:
        sizes = -np.diff([getattr(each, flagged.lower()) for each in counts])
        tops = floor + 0.72 * sizes / max(sizes.max(), 1)
        for name, first, last in [(passed, 0, cut), (flagged, cut, len(sizes))]:
            if first < last:
                x, y = (
                    edges[first : last + 1].repeat(2),
                    [floor, *tops[first:last].repeat(2), floor],
                )
                look = OUTCOME[name]
                ax.fill(x, y, ec=look.colour, fc=look.colour if look.filled else "none", lw=1.2)


def _meaning(c: Outcomes) -> str:
    if c.tp + c.fn == 0:
        return f"No case is positive, so recall is undefined: {counted(c.fp, 'false alarm')}."
    if c.tp + c.fp == 0:
        return "Nothing is flagged: every positive is missed, and precision is 0/0, undefined."
    return (
        f"Flagging {counted(c.tp + c.fp, 'case')} finds {c.tp:,} of "
        f"{counted(c.tp + c.fn, 'positive')} (recall {two(c.recall)}) and raises "
        f"{counted(c.fp, 'false alarm')} (precision {two(c.precision)})."
    )
