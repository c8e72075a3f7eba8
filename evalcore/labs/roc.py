"""The lab on the ROC curve."""

import numpy as np

from ..plots.drawing import BOLD, MIDDLE, Axes, Box, strokes
from ..plots.palette import BLUE, FAINT, INK, MUTED, mark
from ..text.words import _
from ..thresholds import roc_auc, threshold_sweep
from .engine.lab import Lab
from .shared.outcomes import draw_emails, draw_outcomes, outcome_of
from .shared.wording import two_decimals

SCORES = np.arange(95, 0, -10) / 100
RANKINGS = {  # the places of the four spam emails among the ten, from the highest score
    "reversed": [6, 7, 8, 9],
    "guessing": [1, 3, 6, 8],
    "fair": [0, 1, 3, 6],
    "perfect": [0, 1, 2, 3],
}


def roc() -> Lab:
    """Lower the threshold past ten emails, and build the ROC curve one step at a time."""
    spam = {name: np.isin(range(10), places) for name, places in RANKINGS.items()}
    words = {
        "reversed": _("reversed"),
        "guessing": _("guessing"),
        "fair": _("middling"),
        "perfect": _("perfect"),
    }
    lab = Lab("roc", _("One step for each email"))
    lab.slider("threshold", _("Threshold"), [i / 10 for i in range(10, -1, -1)], 0.6)
    lab.slider("model", _("Model"), RANKINGS, "fair", words.__getitem__)
    figure = lab.sketch(_("Ten emails by score, and their ROC curve"), 340)
    row, box = Box(24, 30, 416, 30, (0, 9)), Box(70, 124, 328, 296, (0, 6), (0, 4))
    lab.drag(figure, "threshold", row.x(np.arange(11) - 0.5), (0, box.top - 28))
    lab.on_paper(threshold=0)

    @figure.draw
    def axes(ax: Axes) -> None:
        for place, score in enumerate(SCORES):
            ax.text(row.x(place), 72, two_decimals(score), color=MUTED, **MIDDLE)
        strokes(ax, box.x(range(7)), box.top, box.x(range(7)), box.bottom, FAINT, lw=1)
        strokes(ax, box.left, box.y(range(5)), box.right, box.y(range(5)), FAINT, lw=1)
        box.x_axis(
            ax, {n: f"{n}/6" for n in range(7)}, _("real mail flagged (false positive rate)")
        )
        box.y_axis(ax, {n: f"{n}/4" for n in range(1, 5)}, _("spam found (recall)"))
        ax.text(2, 14, "▾ " + _("spam"))

    @lab.draws(figure)
    def steps(ax: Axes, threshold: float, model: str) -> None:
        actual, flagged = spam[model], threshold <= SCORES
        outcomes = outcome_of(actual, flagged)
        draw_emails(ax, row.x(range(10)), np.full(10, 42), outcomes, size=32)
        ax.plot(row.x(np.flatnonzero(actual)), np.full(4, 24), **mark(INK, "v", size=7))
        strokes(ax, row.x(flagged.sum() - 0.5), 24, row.x(flagged.sum() - 0.5), 80, INK, lw=3)
        sweep = threshold_sweep(actual, SCORES)
        x, y = (np.append(0, count[flagged]) for count in (sweep.fp, sweep.tp))
        ax.fill(box.x([*x, x[-1]]), box.y([*y, 0]), fc=BLUE, alpha=0.15)
        box.plot(ax, x, y, color=INK, lw=2.5)
        draw_outcomes(ax, box.x(x[1:]), box.y(y[1:]), outcomes[flagged], size=12)
        box.plot(ax, 0, 0, **mark(INK, size=7))
        if x[-1]:
            ax.text(
                388, 190, str(y[1:][~actual[flagged]].sum()), color=BLUE, size=30, **MIDDLE, **BOLD
            )
            ax.text(388, 212, _("of 24 squares"), color=BLUE, **MIDDLE)
            ax.text(388, 230, _("shaded"), color=BLUE, **MIDDLE)

    @lab.sentence
    def meaning(threshold: float, model: str) -> str:
        flagged = spam[model][threshold <= SCORES]
        if len(flagged) == 0:
            return _("Nothing is flagged yet, so the curve starts in the corner.")
        if len(flagged) == 10:
            auc = roc_auc(spam[model], SCORES)
            return _(
                "Each square is a pair of one spam and one real email. In {won} of the 24 the "
                "spam scores higher, so the area is {auc}.",
                won=round(24 * auc),
                auc=two_decimals(auc),
            )
        found = dict(tp=flagged.sum(), fp=(~flagged).sum())
        if flagged[-1]:
            return _(
                "That one is spam: a step up. Spam found: {tp} of 4. False alarms: {fp} of 6.",
                **found,
            )
        return _(
            "That one is real mail: a step right. Spam found: {tp} of 4. False alarms: {fp} of 6.",
            **found,
        )

    return lab
