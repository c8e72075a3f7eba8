"""The lab on F1."""

from .._support.undefined import ratio
from ..plots.drawing import BOLD, UNIT, Axes, Box, block, strokes
from ..plots.palette import BLUE, FAINT, MUTED, ORANGE, PINK
from ..text.words import _
from ..text.writing import written
from .engine.lab import Lab
from .shared.wording import two_decimals


def _harmonic_mean(precision: float, recall: float) -> float:
    return ratio(2 * precision * recall, precision + recall, "both are 0")


def f1() -> Lab:
    """Move precision and recall, and compare F1 with their plain mean."""
    stops = [i / 20 for i in range(1, 21)]
    lab = Lab("f1", _("Two ways to average two scores"))
    lab.slider("precision", _("Precision"), stops, 0.9, two_decimals)
    lab.slider("recall", _("Recall"), stops, 0.9, two_decimals)
    figure = lab.sketch(_("Precision, recall, their plain mean and F1"), 260)
    box, rows = Box(96, 0, 380, 232), [26, 72, 148, 200]
    lab.drag(figure, "precision", box.x(stops), (0, 49))
    lab.drag(figure, "recall", box.x(stops), (49, 110))
    lab.on_paper(recall=0.1)

    @figure.draw
    def axes(ax: Axes) -> None:
        box.x_axis(ax, UNIT)
        strokes(ax, 2, 110, 438, 110, FAINT, lw=1)
        for y, name in zip(rows, (_("precision"), _("recall"), _("plain mean"), "F1"), strict=True):
            ax.text(box.left - 8, y + 5, name, ha="right")

    def bar(ax: Axes, row: int, value: float, colour: str) -> None:
        block(ax, box.left, rows[row] - 17, box.x(value), rows[row] + 17, colour)
        ax.text(box.x(value) + 6, rows[row] + 5, written(value, 3), **BOLD)

    lab.draws(figure)(lambda ax, precision: bar(ax, 0, precision, ORANGE))
    lab.draws(figure)(lambda ax, recall: bar(ax, 1, recall, PINK))

    @lab.draws(figure)
    def means(ax: Axes, precision: float, recall: float) -> None:
        bar(ax, 2, (precision + recall) / 2, MUTED)
        bar(ax, 3, _harmonic_mean(precision, recall), BLUE)

    @lab.sentence
    def meaning(precision: float, recall: float) -> str:
        score = written(_harmonic_mean(precision, recall), 3)
        if precision == recall:
            return _("Precision and recall are equal, so both averages are {f1}.", f1=score)
        return _(
            "The plain mean is {mean}. F1 is {f1}: it leans towards the weaker score, {weaker}.",
            mean=written((precision + recall) / 2, 3),
            f1=score,
            weaker=two_decimals(min(precision, recall)),
        )

    return lab
