"""The lab on what a rare class does to the metrics."""

import numpy as np

from ..metrics import Outcomes
from ..plots.curve_parts import draw_diagonal, draw_precision_recall, draw_roc
from ..plots.drawing import BOLD, UNIT, Axes, Box, InBox, block
from ..plots.palette import BLUE, FAINT, INK, MUTED, mark
from ..text.words import _
from ..text.writing import written
from .engine.lab import Lab
from .shared.outcomes import draw_outcomes, outcome_of
from .shared.population import scored_population
from .shared.readouts import TwoByTwo
from .shared.wording import two_decimals


def class_ratio() -> Lab:
    """Make the positives rarer, and compare a model with always answering "negative"."""
    lab = Lab("class_ratio", _("Make the positives rarer"))
    lab.slider("percent", _("Share of positives"), [0.5, 1, 2, 5, 10, 20, 30, 50], 50, "{}%".format)
    lab.slider("threshold", _("Threshold"), [i / 20 for i in range(21)], 0.5, two_decimals)
    lab.on_paper(percent=2)
    figure = lab.sketch(
        _("Four scores for the model and for “always negative”, and the model's curves"), 384
    )
    metrics = {
        "accuracy": _("accuracy"),
        "precision": _("precision"),
        "recall": _("recall"),
        "f1": "F1",
    }
    roc, pr = Box(36, 226, 196, 340), Box(268, 226, 428, 340)

    @figure.draw
    def axes(ax: Axes) -> None:
        ax.text(80, 16, _("the model"), color=BLUE, **BOLD)
        ax.text(262, 16, _("always negative"), color=MUTED, **BOLD)
        for row, name in enumerate(metrics.values()):
            ax.text(72, 40 + 24 * row, name, ha="right")
        ax.text(2, 146, _("Of every 30 alarms, the blue ones are real:"))
        roc.x_axis(ax, UNIT, _("false positive rate"))
        roc.y_axis(ax, UNIT, _("recall"))
        draw_diagonal(InBox(roc, ax))
        pr.x_axis(ax, UNIT, _("recall"))
        pr.y_axis(ax, UNIT, _("precision"))
        draw_roc(InBox(roc, ax), scored_population(50), color=FAINT, lw=4)
        draw_precision_recall(InBox(pr, ax), scored_population(50), color=FAINT, lw=4)

    def bars(ax: Axes, counts: Outcomes, left: int, colour: str) -> None:
        values, tops = np.array([getattr(counts, key) for key in metrics]), 26 + 24 * np.arange(4)
        ends = left + 122 * np.nan_to_num(values)
        block(ax, left, tops, ends, tops + 18, colour)
        for end, top, value in zip(ends, tops, values, strict=True):
            ax.text(end + 5, top + 14, written(value, 3))

    @lab.draws(figure)
    def population(ax: Axes, percent: float) -> None:
        bars(ax, scored_population(percent).at(np.inf), 262, MUTED)
        draw_roc(InBox(roc, ax), scored_population(percent), color=BLUE)
        draw_precision_recall(InBox(pr, ax), scored_population(percent), color=BLUE)
        if percent < 50:
            ax.text(438, pr.top - 13, _("grey: at 50%"), color=MUTED, ha="right")

    @lab.draws(figure)
    def model(ax: Axes, percent: float, threshold: float) -> None:
        now = scored_population(percent).at(threshold)
        bars(ax, now, 80, BLUE)
        x = [roc.x(now.false_positive_rate), pr.x(now.recall)]
        ax.plot(x, roc.y([now.recall, now.precision]), **mark(INK))

    @lab.draws(figure)
    def alarms(ax: Axes, percent: float, threshold: float) -> None:
        now, x = scored_population(percent).at(threshold), 10 + 14.5 * np.arange(30)
        if now.tp + now.fp:
            real = np.arange(30) < round(30 * now.precision)
            draw_outcomes(ax, x, np.full(30, 164), outcome_of(real, flagged=True), size=10)

    lab.readout(lambda percent, threshold: TwoByTwo(scored_population(percent).at(threshold)))

    @lab.sentence
    def meaning(percent: float, threshold: float) -> str:
        now = scored_population(percent).at(threshold)
        if now.tp + now.fp == 0:
            return _("At this threshold the model flags nothing, just like “always negative”.")
        return _(
            "The model finds {tp:,} of {positives:,} positives. Its precision is {precision}.",
            tp=now.tp,
            positives=now.tp + now.fn,
            precision=written(now.precision, 3),
        )

    return lab
