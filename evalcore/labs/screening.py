"""The lab on why accuracy is not enough."""

import numpy as np

from ..plots.drawing import BOLD, Axes
from ..plots.palette import GREY, OUTCOME
from ..plots.things import people
from ..text.words import _, plural
from .engine.lab import Lab
from .shared.population import screened


def screening() -> Lab:
    """The opening lab: a hundred people, and whom each of two models finds."""
    lab = Lab("class_ratio", _("A hundred people, two models"))  # the name that links use
    lab.slider("percent", _("People who are ill"), [1, 2, 5, 10, 15, 17, 20, 30, 50], 2)
    figure = lab.sketch(_("The same hundred people under each model"), 318)
    models = [(0, np.inf, _("A: “you are healthy”")), (164, 0.5, _("B: looks at a blood test"))]

    @lab.draws(figure)
    def crowds(ax: Axes, percent: int) -> None:
        for top, threshold, name in models:
            counts, first = screened(100, percent, threshold), 0
            words = {
                "tp": _("ill, found: {n}", n=counts.tp),
                "fn": _("ill, missed: {n}", n=counts.fn),
                "fp": _("false alarms: {n}", n=counts.fp),
            }
            ax.text(2, top + 16, name, size=16, **BOLD)
            right = _("{n} right", n=counts.tp + counts.tn)
            ax.text(438, top + 16, right, size=16, ha="right", **BOLD)
            for column, (outcome, look) in enumerate(OUTCOME.items()):
                places = first + np.arange(count := getattr(counts, outcome))
                x, y, first = 10 + 17.5 * (places // 4), top + 37 + 26 * (places % 4), first + count
                colour = look.colour if outcome in words else GREY
                people(ax, x, y, colour, filled=outcome != "fn")
                if outcome in words:
                    ax.text(2 + 146 * column, top + 147, words[outcome], color=colour, **BOLD)

    @lab.sentence
    def meaning(percent: int) -> str:
        real = screened(100, percent, 0.5)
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
