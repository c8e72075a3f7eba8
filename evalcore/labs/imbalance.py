"""Labs on rare classes."""

from functools import cache

from matplotlib.axes import Axes

from .._support.writing import written
from ..datasets import two_clouds
from ..metrics import Outcomes, outcomes
from ..models import logistic_regression
from ..plots.figures import curve_panels, draw_precision_recall, draw_roc
from ..plots.palette import BLUE, INK, MUTED, ORANGE, PINK, mark
from ..splits import class_weights, oversample, three_way_split, undersample
from ..thresholds import Sweep, threshold_sweep
from .engine.lab import Lab
from .readouts import TwoByTwo, counted, two

METRICS = ["accuracy", "precision", "recall", "F1"]


@cache
def scored_population(percent: float) -> Sweep:
    """One model, fit on balanced data, scoring 20,000 new cases with this share of positives."""
    risk = logistic_regression(*two_clouds(2000, seed=1))
    X, y = two_clouds(20_000, positive_share=percent / 100)
    return threshold_sweep(y, risk(X))


def class_ratio() -> Lab:
    """Make the positives rarer, and compare a model with always answering "negative"."""
    lab = Lab("class_ratio", "A real model against “always negative”")
    lab.slider("percent", "Share of positives", [0.5, 1, 2, 5, 10, 20, 30, 50], 2, "{}%".format)
    lab.slider("threshold", "Threshold", [i / 20 for i in range(21)], 0.5, two)
    bars = lab.panel(
        "Four scores for each",
        top=50,
        left=70,
        right=46,
        bottom=24,
        xlim=(0, 1),
        ylim=(3.55, -0.55),
        xticks=[0, 0.5, 1],
        yticks=range(4),
        yticklabels=METRICS,
    )
    bars.key({"model (upper)": mark(BLUE, "s"), "always negative (lower)": mark(MUTED, "s")})

    def draw_bars(ax: Axes, counts: Outcomes, shift: float, colour: str) -> None:
        values = [getattr(counts, name.lower()) for name in METRICS]
        rows = [row + shift for row in range(4)]
        ax.hlines(rows, 0, values, color=colour, lw=13)
        for row, value in zip(rows, values, strict=True):
            ax.text(0.02 + (value if value > 0 else 0), row + 0.1, written(value, 3), size=11.5)

    @lab.draws(bars)
    def model(ax: Axes, percent: float, threshold: float) -> None:
        draw_bars(ax, scored_population(percent).at(threshold), -0.2, BLUE)

    @lab.draws(bars)
    def always_negative(ax: Axes, percent: float) -> None:
        draw_bars(ax, scored_population(percent).at(float("inf")), 0.2, MUTED)

    @lab.readout
    def table(percent: float, threshold: float) -> TwoByTwo:
        return TwoByTwo(scored_population(percent).at(threshold))

    roc, pr = map(lab.panel, curve_panels())
    lab.draws(roc)(lambda ax, percent: draw_roc(ax, scored_population(percent)))
    lab.draws(pr)(lambda ax, percent: draw_precision_recall(ax, scored_population(percent)))

    @lab.draws(roc)
    def on_roc(ax: Axes, percent: float, threshold: float) -> None:
        now = scored_population(percent).at(threshold)
        ax.plot(now.false_positive_rate, now.recall, **mark(INK))

    @lab.draws(pr)
    def on_pr(ax: Axes, percent: float, threshold: float) -> None:
        now = scored_population(percent).at(threshold)
        ax.plot(now.recall, now.precision, **mark(INK))

    @lab.sentence
    def meaning(percent: float, threshold: float) -> str:
        sweep = scored_population(percent)
        now, idle = sweep.at(threshold), sweep.at(float("inf"))
        start = f"“Always negative” has accuracy {written(idle.accuracy, 3)} and finds nobody."
        if now.tp + now.fp == 0:
            return f"{start} At this threshold the model does the same."
        return (
            f"{start} The model has accuracy {written(now.accuracy, 3)} and finds {now.tp:,} of "
            f"{sweep.positives:,} positives, with precision {two(now.precision)}."
        )

    return lab


def remedies() -> Lab:
    """Try each remedy for a rare class, and price its errors."""
    X, y = two_clouds(20_000, positive_share=0.02)
    train, validation, test = three_way_split(len(y), stratify=y)
    more, fewer = train[oversample(y[train])], train[undersample(y[train])]
    plain = logistic_regression(X[train], y[train])
    models = {
        "none": plain,
        "oversample": logistic_regression(X[more], y[more]),
        "undersample": logistic_regression(X[fewer], y[fewer]),
        "weights": logistic_regression(X[train], y[train], class_weights(y[train])),
    }
    tuning, names = threshold_sweep(y[validation], plain(X[validation])), [*models, "threshold"]

    @cache
    def result(remedy: str, miss: int) -> Outcomes:
        if remedy == "threshold":
            return outcomes(y[test], plain(X[test]) >= tuning.cheapest_threshold(miss))
        return outcomes(y[test], models[remedy](X[test]) >= 0.5)

    lab = Lab("remedies", "What does each remedy cost?")
    lab.choice("remedy", "Remedy", names)
    prices = [1, 2, 5, 10, 20, 50, 100, 200]
    lab.slider("miss", "A miss costs as much as", prices, 20, lambda n: counted(n, "alarm"))
    costs = lab.panel(
        "Total cost on 4,000 untouched cases",
        top=50,
        left=94,
        right=52,
        bottom=8,
        xlim=(0, 1),
        ylim=(4.6, -0.6),
        xticks=[],
        yticks=range(5),
        yticklabels=names,
    )
    costs.key({"misses": mark(PINK, "s", filled=False), "false alarms": mark(ORANGE, "s")})

    @lab.draws(costs)
    def bars(ax: Axes, miss: int) -> None:
        results = [result(name, miss) for name in names]
        longest = max(each.cost(miss) for each in results)
        for row, each in enumerate(results):
            misses, total = each.cost(miss, 0) / longest, each.cost(miss) / longest
            ax.barh(row, misses, 0.55, fc="none", ec=PINK, lw=1.5, clip_on=False)
            ax.barh(row, total - misses, 0.55, left=misses, color=ORANGE)
            ax.text(total + 0.03, row + 0.12, f"{each.cost(miss):,}")

    @lab.draws(costs)
    def chosen(ax: Axes, remedy: str) -> None:
        ax.barh(names.index(remedy), 1.73, 0.9, left=-0.475, fc="none", ec=BLUE, clip_on=False)

    @lab.readout
    def table(remedy: str, miss: int) -> TwoByTwo:
        return TwoByTwo(result(remedy, miss))

    @lab.sentence
    def meaning(remedy: str, miss: int) -> str:
        now, idle = result(remedy, miss), result("none", miss).cost(miss)
        against = "" if remedy == "none" else f", against {idle:,} with no remedy"
        return (
            f"{counted(now.fn, 'miss', 'misses')} × {miss} + {counted(now.fp, 'false alarm')} "
            f"= a cost of {now.cost(miss):,}{against}."
        )

    return lab
