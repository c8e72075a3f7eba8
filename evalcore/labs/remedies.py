"""The lab on the remedies for a rare class."""

from functools import cache
from math import log10

import numpy as np

from .. import thresholds
from ..datasets import clinic
from ..metrics import Outcomes, outcomes
from ..models import logistic_regression
from ..plots.drawing import BOLD, Axes, Box, block, key, room, round_ticks
from ..plots.palette import INK, MUTED, ORANGE, PAPER, PINK, mark
from ..splits import class_weights, oversample, three_way_split, undersample
from ..text.words import _, plural
from .engine.lab import Lab
from .shared.readouts import TwoByTwo

ALWAYS = {"none": 44, "threshold": 64}  # the heights of their names


def remedies() -> Lab:
    """Try each remedy for a rare class, and price its errors."""
    X, y = clinic(20_000, positive_share=0.02)
    train, validation, _test = three_way_split(len(y), stratify=y)
    more, fewer = train[oversample(y[train])], train[undersample(y[train])]
    plain = logistic_regression(X[train], y[train])
    models = {
        "none": plain,
        "oversample": logistic_regression(X[more], y[more]),
        "undersample": logistic_regression(X[fewer], y[fewer]),
        "weights": logistic_regression(X[train], y[train], class_weights(y[train])),
    }
    risks = plain(X[validation])
    tuning = thresholds.threshold_sweep(y[validation], risks)
    names = {
        "none": _("no remedy"),
        "oversample": _("oversample"),
        "undersample": _("undersample"),
        "weights": _("class weights"),
        "priced": _("priced weights"),
        "threshold": _("best threshold"),
    }

    @cache
    def result(remedy: str, miss: int) -> Outcomes:
        model, cut = models.get(remedy, plain), 0.5
        if remedy == "priced":
            model = logistic_regression(X[train], y[train], np.where(y[train], miss, 1))
        elif remedy == "threshold":
            cut = tuning.cheapest_threshold(miss)
        return outcomes(y[validation], model(X[validation]) >= cut)

    lab = Lab("remedies", _("The valley of cost"))
    prices = [1, 2, 5, 10, 20, 50, 100, 200]
    lab.slider(
        "miss",
        _("A miss costs"),
        prices,
        20,
        lambda n: plural("{n} false alarm", "{n} false alarms", n),
    )
    lab.choice("remedy", _("Remedy"), names, names.__getitem__)
    figure = lab.sketch(_("Cost at each threshold, on 4,000 validation people"), 380)
    lab.on_paper(remedy="oversample")
    cuts = np.geomspace(0.001, 1, 60)
    counts = [tuning.at(cut) for cut in cuts]

    def box_for(miss: int) -> Box:
        most = 1.25 * max(result(remedy, miss).cost(miss) for remedy in names)
        return Box(58, 92, 426, 334, (-3, 0), (0, most))

    def place(remedy: str, miss: int) -> tuple[float, float]:
        """At the threshold at which the plain model flags as many people, and at its own cost."""
        c, box = result(remedy, miss), box_for(miss)
        cut = np.sort(risks)[-max(c.tp + c.fp, 1)]
        cut = 0.5 if remedy == "none" else cut
        return box.x(np.log10(cut)), box.y(c.cost(miss))

    @figure.draw
    def headings(ax: Axes) -> None:
        key(ax, 84, 16, _("false alarms"), ORANGE, 0.25)
        key(ax, 222, 16, _("misses × their price"), PINK, 0.25)
        ticks = {log10(cut): str(cut) for cut in (0.001, 0.01, 0.1, 0.5)}
        box_for(1).x_axis(ax, ticks, _("threshold, with the low end stretched"))

    @lab.draws(figure, travels=True)
    def valley(ax: Axes, miss: int) -> None:
        box = box_for(miss)
        x = box.x(np.log10(cuts))
        misses, total = (
            box.y([min(c.cost(miss, alarm), box.ylim[1]) for c in counts]) for alarm in (0, 1)
        )
        for top, bottom, colour in [(misses, box.y(0 * x), PINK), (total, misses, ORANGE)]:
            ax.fill([*x, *x[::-1]], [*top, *bottom[::-1]], fc=colour, alpha=0.25)
        ax.plot(x, total, color=INK, lw=2.5)
        block(ax, box.left, box.top - 2, box.right, box.top + 2, PAPER)  # the walls go higher
        box.y_axis(ax, round_ticks(1, box.ylim[1], 4), _("cost"))

    @lab.draws(figure, travels=True)
    def marks(ax: Axes, remedy: str, miss: int) -> None:
        """No remedy and the best threshold always show, to compare the chosen one with."""
        for each in ALWAYS:
            ax.plot(*place(each, miss), **mark(INK, size=10, filled=False))
        ax.plot(*place(remedy, miss), **mark(INK, size=16, mec=PAPER))
        heights = {remedy: 84} | ALWAYS
        for each, height in heights.items():
            (x, y), cost = place(each, miss), f"{result(each, miss).cost(miss):,}"
            words = _("{remedy} costs {cost}", remedy=names[each], cost=cost)
            ax.plot([x, x], [y - 6, height + 5], color=MUTED, lw=1, ls=":")
            ax.text(
                max(x + 4, min(62 + room(words), 438)),
                height,
                words,
                ha="right",
                **BOLD if each == remedy else {},
            )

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
