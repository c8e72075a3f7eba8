"""Labs on the remedies for a rare class, and on what they do to the stated risks."""

from functools import cache

import numpy as np

from .. import thresholds
from .._support.tables import Table
from ..datasets import two_clouds
from ..metrics import Outcomes, outcomes
from ..models import logistic_regression
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, block, strokes
from ..plots.palette import BLUE, FAINT, INK, ORANGE, PINK, mark
from ..splits import class_weights, oversample, three_way_split, undersample
from ..text.words import _, plural
from ..text.writing import percent, written
from .engine.lab import Lab
from .readouts import TwoByTwo


def remedies() -> Lab:
    """Try each remedy for a rare class, and price its errors."""
    X, y = two_clouds(20_000, positive_share=0.02)
    train, validation, unseen = three_way_split(len(y), stratify=y)
    more, fewer = train[oversample(y[train])], train[undersample(y[train])]
    plain = logistic_regression(X[train], y[train])
    models = {
        "none": plain,
        "oversample": logistic_regression(X[more], y[more]),
        "undersample": logistic_regression(X[fewer], y[fewer]),
        "weights": logistic_regression(X[train], y[train], class_weights(y[train])),
    }
    tuning = thresholds.threshold_sweep(y[validation], plain(X[validation]))
    names = {
        "none": _("none"),
        "oversample": _("oversample"),
        "undersample": _("undersample"),
        "weights": _("class weights"),
        "priced": _("priced weights"),
        "threshold": _("threshold"),
    }

    @cache
    def result(remedy: str, miss: int) -> Outcomes:
        model, cut = models.get(remedy, plain), 0.5
        if remedy == "priced":
            model = logistic_regression(X[train], y[train], np.where(y[train], miss, 1))
        elif remedy == "threshold":
            cut = tuning.cheapest_threshold(miss)
        return outcomes(y[unseen], model(X[unseen]) >= cut)

    lab = Lab("remedies", _("What does each remedy cost?"))
    prices = [1, 2, 5, 10, 20, 50, 100, 200]
    lab.slider(
        "miss",
        _("A miss costs"),
        prices,
        20,
        lambda n: plural("{n} false alarm", "{n} false alarms", n),
    )
    lab.choice("remedy", _("Remedy"), names, names.__getitem__)
    figure = lab.sketch(_("Total cost on 4,000 unseen cases"), 286)
    middles = dict(zip(names, range(66, 286, 39), strict=True))

    @figure.draw
    def headings(ax: Axes) -> None:
        ax.text(2, 16, figure.title, **BOLD)
        ax.text(124, 38, _("□ misses"), color=PINK)
        ax.text(220, 38, _("■ false alarms"), color=ORANGE)
        for key, name in names.items():
            ax.text(116, middles[key] + 5, name, ha="right")

    @lab.draws(figure)
    def bars(ax: Axes, miss: int) -> None:
        box = Box(124, 0, 372, 0, (0, max(result(key, miss).cost(miss) for key in names)))
        for key, y in middles.items():
            misses, total = (result(key, miss).cost(miss, alarm) for alarm in (0, 1))
            block(ax, box.left, y - 11, box.x(misses), y + 11, "none", ec=PINK, lw=2)
            block(ax, box.x(misses), y - 12, box.x(total), y + 12, ORANGE)
            ax.text(box.x(total) + 6, y + 5, f"{total:,}", **BOLD)

    @lab.draws(figure)
    def chosen(ax: Axes, remedy: str) -> None:
        block(ax, 1, middles[remedy] - 18, 439, middles[remedy] + 18, BLUE, alpha=0.12)

    lab.readout(lambda remedy, miss: TwoByTwo(result(remedy, miss)))

    @lab.sentence
    def meaning(remedy: str, miss: int) -> str:
        now = result(remedy, miss)
        return _(
            "Misses × their price + false alarms: {fn:,} × {price} + {fp:,} = a cost of {cost:,}.",
            fn=now.fn,
            price=miss,
            fp=now.fp,
            cost=now.cost(miss),
        )

    return lab


def calibration() -> Lab:
    """Hold three models' stated risks against what happened."""
    X, y = two_clouds(10_000, positive_share=0.2, seed=1)
    X_new, y_new = two_clouds(10_000, positive_share=0.2)
    honest, more = logistic_regression(X, y)(X_new), oversample(y)
    risks = {
        "honest": honest,
        "overconfident": honest**3 / (honest**3 + (1 - honest) ** 3),  # the odds, cubed
        "oversampled": logistic_regression(X[more], y[more])(X_new),
    }
    bands = {key: thresholds.calibration(y_new, each, bins=5) for key, each in risks.items()}
    names = {
        "honest": _("honest"),
        "overconfident": _("overconfident"),
        "oversampled": _("oversampled"),
    }
    lab = Lab("calibration", _("Does “70%” come true 70% of the time?"))
    lab.choice("model", _("Model"), names, names.__getitem__)
    lab.on_paper(model="oversampled")
    figure = lab.sketch(_("Five groups of cases, by the risk that the model stated"), 316)
    box = Box(100, 46, 438, 256, (-0.5, 4.5))

    @figure.draw
    def headings(ax: Axes) -> None:
        ax.text(2, 16, _("Twenty cases stand for each group. Blue: positive."))
        ax.text(2, 282, _("model said"), **BOLD)
        ax.text(2, 306, _("happened"), color=BLUE, **BOLD)
        box.y_axis(ax, {0: "0%", 0.5: "50%", 1: "100%"})

    @lab.draws(figure)
    def groups(ax: Axes, model: str) -> None:
        case = np.arange(20)
        for band, (said, seen) in enumerate(
            zip(bands[model].stated, bands[model].observed, strict=True)
        ):
            x, y = box.x(band) + 20 * (case % 2) - 10, box.y((case // 2 + 0.5) / 10)
            positive = case < round(20 * seen)
            ax.plot(x[positive], y[positive], **mark(BLUE, size=14))
            ax.plot(x[~positive], y[~positive], **mark(FAINT, "s", size=13))
            strokes(ax, box.x(band) - 28, box.y(said), box.x(band) + 28, box.y(said), INK, lw=3)
            ax.text(box.x(band), 282, percent(said), **MIDDLE, **BOLD)
            ax.text(box.x(band), 306, percent(seen), color=BLUE, **MIDDLE, **BOLD)

    @lab.readout
    def scores(model: str) -> Table:
        metrics = {
            "ROC AUC": thresholds.roc_auc,
            _("Brier score"): thresholds.brier,
            _("log loss"): thresholds.log_loss,
        }
        rows = [[name, written(each(y_new, risks[model]), 3)] for name, each in metrics.items()]
        return Table([_("metric"), _("score")], rows)

    @lab.sentence
    def meaning(model: str) -> str:
        said, seen = percent(bands[model].stated[3]), percent(bands[model].observed[3])
        return _(
            "Each line marks what the model said. Where it said about {said}, {seen} of the cases "
            "were positive.",
            said=said,
            seen=seen,
        )

    return lab
