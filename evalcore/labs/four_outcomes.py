"""Labs on many classes and on F1."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from .. import confusion
from .._support.undefined import ratio
from .._support.writing import written
from ..datasets import labels_from_counts
from ..plots.palette import BLUE, INK, MUTED, ORANGE, OUTCOME, PINK, mark
from .engine.lab import Lab
from .readouts import Formulas, two

COUNTS = [[52, 5, 3], [2, 50, 8], [6, 9, 45]]


def per_class() -> Lab:
    """Choose the positive class, and see the nine cells become four outcomes."""
    classes = confusion.per_class(*labels_from_counts(COUNTS))
    lab = Lab("per_class", "Three classes, one at a time")
    lab.choice("positive", "Positive class", [0, 1, 2])
    grid = lab.panel(
        "The confusion matrix",
        height=270,
        xlim=(-0.5, 2.5),
        ylim=(2.5, -0.5),
        xticks=[0, 1, 2],
        yticks=[0, 1, 2],
        xlabel="predicted",
        ylabel="truth",
    )

    @lab.draws(grid)
    def cells(ax: Axes, positive: int) -> None:
        for (row, column), count in np.ndenumerate(COUNTS):
            name = [["TN", "FP"], ["FN", "TP"]][row == positive][column == positive]
            look = OUTCOME[name]
            corner, tint = (column - 0.47, row - 0.46), 0.05 if name == "TN" else 0.2
            ax.add_artist(Rectangle(corner, 0.94, 0.92, color=look.colour, alpha=tint, lw=0))
            ax.text(column, row - 0.04, str(count), ha="center", size=20, weight="bold")
            ax.text(column, row + 0.3, f"{look.glyph} {name}", ha="center", color=look.colour)

    @lab.readout
    def formulas(positive: int) -> Formulas:
        return Formulas(classes[positive])

    @lab.sentence
    def meaning(positive: int) -> str:
        c = classes[positive]
        return (
            f"Class {positive} has {c.tp} hits. The rest of its row is {c.fn} misses; "
            f"the rest of its column is {c.fp} false alarms."
        )

    return lab


def _harmonic_mean(precision: float, recall: float) -> float:
    return ratio(2 * precision * recall, precision + recall, "both are 0")


def f1() -> Lab:
    """Move precision and recall, and compare F1 with their plain mean."""
    stops = [i / 20 for i in range(1, 21)]
    lab = Lab("f1", "F1 follows the weaker of the two")
    lab.slider("precision", "Precision", stops, 0.9, two)
    lab.slider("recall", "Recall", stops, 0.5, two)
    bars = lab.panel(
        "Two scores, two ways to average",
        left=82,
        right=46,
        xlim=(0, 1),
        ylim=(3.6, -0.6),
        xticks=[0, 0.5, 1],
        yticks=range(4),
        yticklabels=["precision", "recall", "plain mean", "F1"],
    )

    def bar(ax: Axes, row: int, value: float, colour: str) -> None:
        ax.plot([0, value], [row, row], color=colour, lw=24, solid_capstyle="butt")
        ax.text(value + 0.02, row + 0.1, f"{written(value, 3)}")

    lab.draws(bars)(lambda ax, precision: bar(ax, 0, precision, ORANGE))
    lab.draws(bars)(lambda ax, recall: bar(ax, 1, recall, PINK))

    @lab.draws(bars)
    def means(ax: Axes, precision: float, recall: float) -> None:
        bar(ax, 2, (precision + recall) / 2, MUTED)
        bar(ax, 3, _harmonic_mean(precision, recall), BLUE)

    ticks = [0, 0.5, 1]
    along = lab.panel(
        "At this precision, for every recall",
        top=50,
        xlim=(0, 1),
        ylim=(0, 1.03),
        xticks=ticks,
        yticks=ticks,
        xlabel="recall",
    )
    along.key({"plain mean": dict(color=MUTED, ls="--"), "F1": dict(color=BLUE)})
    lab.drag(along, "recall", stops)

    @lab.draws(along)
    def curves(ax: Axes, precision: float) -> None:
        recalls = np.linspace(0, 1, 41) ** 2
        ax.plot(recalls, (precision + recalls) / 2, color=MUTED, ls="--")
        ax.plot(recalls, [_harmonic_mean(precision, each) for each in recalls], color=BLUE)

    @lab.draws(along)
    def here(ax: Axes, precision: float, recall: float) -> None:
        both = [_harmonic_mean(precision, recall), (precision + recall) / 2]
        ax.plot([recall, recall], both, **mark(INK, size=6, ls="-", lw=1))

    @lab.sentence
    def meaning(precision: float, recall: float) -> str:
        score = f"{written(_harmonic_mean(precision, recall), 3)}"
        if precision == recall:
            return f"Precision and recall are equal, so F1 and the plain mean are both {score}."
        weaker = "precision" if precision < recall else "recall"
        return (
            f"The plain mean is {written((precision + recall) / 2, 3)}. F1 is {score}: "
            f"it leans towards the weaker score, {weaker} at {two(min(precision, recall))}."
        )

    return lab
