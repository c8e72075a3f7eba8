"""The lab on the remedies for a rare class."""

from functools import cache

import numpy as np

from .. import thresholds
from ..datasets import two_clouds
from ..metrics import Outcomes, outcomes
from ..models import logistic_regression
from ..plots.drawing import BOLD, Axes, Box, block
from ..plots.palette import BLUE, ORANGE, PINK
from ..splits import class_weights, oversample, three_way_split, undersample
from ..text.words import _, plural
from .engine.lab import Lab
from .shared.readouts import TwoByTwo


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
