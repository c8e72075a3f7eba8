"""The lab on the outcomes of many classes."""

import numpy as np

from .. import confusion
from ..datasets import labels_from_counts
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, card
from ..plots.palette import MUTED, OUTCOME
from ..text.words import _
from .engine.lab import Lab
from .shared.outcomes import outcome_of
from .shared.readouts import Formulas

COUNTS = [[52, 5, 3], [2, 50, 8], [6, 9, 45]]


def per_class() -> Lab:
    """Choose the positive class, and see the nine cells become four outcomes."""
    classes = confusion.per_class(*labels_from_counts(COUNTS))
    lab = Lab("per_class", _("Three classes, one at a time"))
    names = [_("work"), _("friends"), _("adverts")]
    lab.choice("positive", _("Positive class"), [0, 1, 2], names.__getitem__)
    lab.on_paper(positive=1)
    figure = lab.sketch(_("The confusion matrix"), 300)
    box = Box(84, 48, 438, 298, (-0.5, 2.5), (2.5, -0.5))

    @figure.draw
    def headings(ax: Axes) -> None:
        ax.text(box.x(1), 16, _("predicted"), color=MUTED, **MIDDLE)
        ax.text(2, 40, _("truth"), color=MUTED)
        for each, name in enumerate(names):
            ax.text(box.x(each), 40, name, **MIDDLE, **BOLD)
            ax.text(2, box.y(each) + 5, name, **BOLD)

    @lab.draws(figure)
    def cells(ax: Axes, positive: int) -> None:
        for (row, column), count in np.ndenumerate(COUNTS):
            name = outcome_of(row == positive, column == positive).item()
            look, x, y = OUTCOME[name], box.x(column), box.y(row)
            card(
                ax,
                x - 56,
                y - 39,
                x + 56,
                y + 39,
                look.colour,
                alpha=0.06 if name == "tn" else 0.16,
            )
            ax.text(x, y + 2, str(count), size=28, **MIDDLE, **BOLD)
            ax.text(x, y + 26, name.upper(), color=look.colour, size=16, **MIDDLE)

    lab.readout(lambda positive: Formulas(classes[positive]))

    @lab.sentence
    def meaning(positive: int) -> str:
        c = classes[positive]
        return _(
            "Of the 60 in the row “{label}”, {tp} were found and {fn} missed. The rest of its "
            "column is {fp} false alarms.",
            label=names[positive],
            tp=c.tp,
            fn=c.fn,
            fp=c.fp,
        )

    return lab
