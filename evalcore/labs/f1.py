"""The lab on F1."""

import numpy as np

from .._support.undefined import ratio
from ..plots.drawing import BOLD, UNIT, Axes, Box, block
from ..plots.palette import GREEN, INK, MUTED, PAPER, VIOLET, WASH, mark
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
    lab.slider("precision", _("Precision"), stops, 0.5, two_decimals)
    lab.slider("recall", _("Recall"), stops, 0.5, two_decimals)
    figure = lab.sketch(_("A map of F1, by precision and recall"), 384)
    box = Box(40, 34, 346, 340)
    lab.drag(figure, "recall", box.x(stops))
    lab.on_paper(precision=0.9, recall=0.1)

    @figure.draw
    def contours(ax: Axes) -> None:
        block(ax, box.left, box.top, box.right, box.bottom, WASH)
        for level in (0.2, 0.4, 0.6, 0.8):
            recall = np.geomspace(level / (2 - level), 1, 40)
            precision = level * recall / (2 * recall - level)
            ax.fill(box.x([*recall, 1]), box.y([*precision, 1]), fc=MUTED, alpha=0.13)
            box.plot(ax, recall, precision, color=PAPER)
            ax.text(box.right + 12, box.y(precision[-1]) + 5, f"F1 = {level}", color=MUTED)
        box.x_axis(ax, UNIT)
        box.y_axis(ax, UNIT)
        ax.text(2, 16, _("precision"), color=GREEN, **BOLD)
        ax.text(438, 16, _("dashed: the same plain mean"), color=MUTED, ha="right")
        ax.text(box.x(0.5), 378, _("recall"), color=VIOLET, ha="center", **BOLD)

    @lab.draws(figure)
    def yours(ax: Axes, precision: float, recall: float) -> None:
        ends = np.clip([precision + recall - 1, precision + recall], 0, 1)
        box.plot(ax, ends, ends[::-1], color=INK, ls="--", lw=1.5)
        box.plot(ax, recall, precision, **mark(INK, size=16, mec=PAPER))
        x, side = (14, "left") if recall < 0.6 else (-14, "right")
        words = f"F1 {two_decimals(_harmonic_mean(precision, recall))}"
        y = box.y(precision) + (24 if precision > 0.9 else -8)
        ax.text(box.x(recall) + x, y, words, size=18, ha=side, **BOLD)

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
