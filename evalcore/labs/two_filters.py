"""The lab on the two ways to be wrong."""

import numpy as np

from ..metrics import outcomes
from ..plots.drawing import BOLD, MIDDLE, Axes, card
from ..plots.palette import INK, MUTED, OUTCOME, PAPER, mark
from ..plots.things import envelopes
from ..text.words import _
from .engine.lab import Lab
from .shared.outcomes import outcome_of
from .shared.wording import counted

SPAM = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0, 0])
FLAGGED = {"A": [1, 1, 1, 0, 1, 1, 0, 0, 0, 0], "B": [1, 0, 0, 0, 0, 0, 0, 0, 0, 0]}
JOB_OFFER = 4
STAR = [(r * np.sin(n * np.pi / 5), r * np.cos(n * np.pi / 5)) for n, r in enumerate([1, 0.48] * 5)]
CORNERS = {"tp": (84, 50), "fn": (263, 50), "fp": (84, 174), "tn": (263, 174)}


def two_filters() -> Lab:
    """Let two equally accurate filters sort the same ten emails."""
    lab = Lab("two_filters", _("Ten emails, two filters"))
    lab.choice("filter", _("Filter"), FLAGGED)
    figure = lab.sketch(_("Where each of ten emails went"), 320)

    @figure.draw
    def trays(ax: Axes) -> None:
        ax.text(261, 15, _("where the filter put it"), color=MUTED, **MIDDLE)
        ax.text(171, 40, _("spam folder"), **MIDDLE, **BOLD)
        ax.text(350, 40, _("inbox"), **MIDDLE, **BOLD)
        ax.text(2, 40, _("truth"), color=MUTED)
        ax.text(2, 115, _("spam"), **BOLD)
        ax.plot(8, 310, **mark(INK, STAR, size=14, mec="none"))
        ax.text(19, 315, _("your job offer"))
        ax.text(2, 239, _("real mail"), **BOLD)
        for name, (x, y) in CORNERS.items():
            card(ax, x, y, x + 175, y + 120, OUTCOME[name].colour, alpha=0.09)

    @lab.draws(figure, travels=True)
    def emails(ax: Axes, filter: str) -> None:
        sorted_as = outcome_of(SPAM, FLAGGED[filter]).tolist()
        for index, name in enumerate(sorted_as):
            (x, y), (row, column) = CORNERS[name], divmod(sorted_as[:index].count(name), 3)
            envelopes(ax, x + 35 + 52 * column, y + 54 + 39 * row, OUTCOME[name], 44)
            if index == JOB_OFFER:
                ax.plot(
                    x + 53 + 52 * column,
                    y + 41 + 39 * row,
                    **mark(INK, STAR, size=22, mec=PAPER, mew=1.2),
                )
        for name, words in counted(outcomes(SPAM, FLAGGED[filter])).items():
            x, y = CORNERS[name]
            ax.text(x + 13, y + 24, words, color=OUTCOME[name].colour, size=16, **BOLD)

    @lab.sentence
    def meaning(filter: str) -> str:
        c = outcomes(SPAM, FLAGGED[filter])
        return _(
            "Filter {name} gets {right} of the 10 right. Spam in your inbox: {fn}. "
            "Real mail thrown away: {fp}.",
            name=filter,
            right=c.tp + c.tn,
            fn=c.fn,
            fp=c.fp,
        )

    return lab
