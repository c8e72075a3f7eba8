"""Labs on what a rare class does to the metrics."""

from functools import cache

import numpy as np

from ..datasets import two_clouds
from ..metrics import Outcomes
from ..models import logistic_regression
from ..plots.curve_parts import draw_precision_recall, draw_roc, precision_recall_axes, roc_axes
from ..plots.drawing import BOLD, Axes, Box, block
from ..plots.palette import BLUE, FAINT, INK, MUTED, OUTCOME, mark
from ..text.words import _, plural
from ..text.writing import written
from ..thresholds import Sweep, threshold_sweep
from .engine.lab import Lab
from .readouts import TwoByTwo, two_decimals

BODY = [(-0.8, -1), (0.8, -1), (0.8, 0.3), (0.4, 0.7), (-0.4, 0.7), (-0.8, 0.3)]


@cache
def scored_population(percent: float) -> Sweep:
    """One model, fit on balanced data, scoring 20,000 new cases with this share of positives."""
    risk = logistic_regression(*two_clouds(2000, seed=1))
    X, y = two_clouds(20_000, positive_share=percent / 100)
    return threshold_sweep(y, risk(X))


def _of_a_hundred(ill: int, threshold: float) -> Outcomes:
    """The population's outcomes, to the nearest person in a hundred."""
    rates = scored_population(ill).at(threshold)
    tp, fp = round(ill * rates.recall), round((100 - ill) * rates.false_positive_rate)
    return Outcomes(tp=tp, fp=fp, fn=ill - tp, tn=100 - ill - fp)


def screening() -> Lab:
    """The opening lab: a hundred people, and whom each of two models finds."""
    lab = Lab("class_ratio", _("A hundred people, two models"))  # the name that links use
    lab.slider("percent", _("People who are ill"), [1, 2, 5, 10, 20, 30, 50], 2)
    figure = lab.sketch(_("The same hundred people under each model"), 318)
    models = [(0, np.inf, _("A: “you are healthy”")), (164, 0.5, _("B: looks at a blood test"))]

    @lab.draws(figure)
    def crowds(ax: Axes, percent: int) -> None:
        for top, threshold, name in models:
            counts, first = _of_a_hundred(percent, threshold), 0
            words = {
                "tp": _("ill, found: {n}", n=counts.tp),
                "fn": _("ill, missed: {n}", n=counts.fn),
                "fp": _("false alarms: {n}", n=counts.fp),
            }
            ax.text(2, top + 16, name, size=16, **BOLD)
            right = _("{n} right", n=counts.tp + counts.tn)
            ax.text(438, top + 16, right, size=16, ha="right", **BOLD)
            for column, (outcome, look) in enumerate(OUTCOME.items()):
                people = first + np.arange(count := getattr(counts, outcome))
                x, y, first = 10 + 17.5 * (people // 4), top + 32 + 26 * (people % 4), first + count
                colour = look.colour if outcome in words else FAINT
                ax.plot(x, y + 10, **mark(colour, BODY, size=14, filled=outcome != "fn"))
                ax.plot(x, y, **mark(colour, size=7, filled=outcome != "fn"))
                if outcome in words:
                    ax.text(
                        2 + 146 * column,
                        top + 147,
                        words[outcome],
                        color=colour,
                        **BOLD,
                    )

    @lab.sentence
    def meaning(percent: int) -> str:
        real = _of_a_hundred(percent, 0.5)
        return plural(
            "A is right about {a} people and misses the {n} who is ill. B is right about "
            "{b} and finds {found}.",
            "A is right about {a} people and finds 0 of the {n} who are ill. B is right about "
            "{b} and finds {found}.",
            percent,
            a=100 - percent,
            b=real.tp + real.tn,
            found=real.tp,
        )

    return lab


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
        roc_axes(ax, roc)
        precision_recall_axes(ax, pr)
        draw_roc(ax, roc, scored_population(50), color=FAINT, lw=4)
        draw_precision_recall(ax, pr, scored_population(50), color=FAINT, lw=4)

    def bars(ax: Axes, counts: Outcomes, left: int, colour: str) -> None:
        values, tops = np.array([getattr(counts, key) for key in metrics]), 26 + 24 * np.arange(4)
        ends = left + 122 * np.nan_to_num(values)
        block(ax, left, tops, ends, tops + 18, colour)
        for end, top, value in zip(ends, tops, values, strict=True):
            ax.text(end + 5, top + 14, written(value, 3))

    @lab.draws(figure)
    def population(ax: Axes, percent: float) -> None:
        bars(ax, scored_population(percent).at(np.inf), 262, MUTED)
        draw_roc(ax, roc, scored_population(percent), color=BLUE)
        draw_precision_recall(ax, pr, scored_population(percent), color=BLUE)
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
            for name, row in zip(
                ("tp", "fp"), np.split(x, [round(30 * now.precision)]), strict=True
            ):
                ax.plot(row, np.full(len(row), 164), **OUTCOME[name].mark(10))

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
