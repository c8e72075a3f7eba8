"""Labs on the ROC curve, on many classes and on F1."""

import numpy as np

from .. import confusion
from .._support.undefined import ratio
from ..datasets import labels_from_counts
from ..plots.drawing import BOLD, MIDDLE, UNIT, Axes, Box, block, strokes
from ..plots.palette import BLUE, FAINT, INK, MUTED, ORANGE, OUTCOME, PINK, mark
from ..text.words import _
from ..text.writing import written
from ..thresholds import roc_auc, threshold_sweep
from .engine.lab import Lab
from .readouts import Formulas, two_decimals

COUNTS = [[52, 5, 3], [2, 50, 8], [6, 9, 45]]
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
        "fair": _("fair"),
        "perfect": _("perfect"),
    }
    lab = Lab("roc", _("One step for each email"))
    lab.slider("threshold", _("Threshold"), [i / 10 for i in range(10, -1, -1)], 1)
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
        box.y_axis(ax, {n: f"{n}/4" for n in range(5)}, _("spam found (recall)"))
        ax.text(2, 16, _("○ spam"))
        ax.text(90, 16, _("□ real mail"))
        ax.text(438, 16, _("highest score first"), color=MUTED, ha="right")

    @lab.draws(figure)
    def steps(ax: Axes, threshold: float, model: str) -> None:
        actual, flagged = spam[model], threshold <= SCORES
        outcome = np.where(actual, np.where(flagged, "tp", "fn"), np.where(flagged, "fp", "tn"))
        for name, look in OUTCOME.items():
            at = np.flatnonzero(outcome == name)
            ax.plot(row.x(at), np.full(len(at), 42), **look.mark(20))
        strokes(ax, row.x(flagged.sum() - 0.5), 24, row.x(flagged.sum() - 0.5), 80, INK, lw=3)
        sweep = threshold_sweep(actual, SCORES)
        x, y = (np.append(0, count[flagged]) for count in (sweep.fp, sweep.tp))
        ax.fill(box.x([*x, x[-1]]), box.y([*y, 0]), fc=BLUE, alpha=0.15)
        box.plot(ax, x, y, color=INK, lw=2.5)
        for name, these in [("tp", actual[flagged]), ("fp", ~actual[flagged])]:
            box.plot(ax, x[1:][these], y[1:][these], **OUTCOME[name].mark(12))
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


def per_class() -> Lab:
    """Choose the positive class, and see the nine cells become four outcomes."""
    classes = confusion.per_class(*labels_from_counts(COUNTS))
    lab = Lab("per_class", _("Three classes, one at a time"))
    lab.choice("positive", _("Positive class"), [0, 1, 2])
    lab.on_paper(positive=1)
    figure = lab.sketch(_("The confusion matrix"), 300)
    box = Box(70, 48, 436, 298, (-0.5, 2.5), (2.5, -0.5))

    @figure.draw
    def headings(ax: Axes) -> None:
        ax.text(box.x(1), 16, _("predicted"), color=MUTED, **MIDDLE)
        ax.text(2, 40, _("truth"), color=MUTED)
        for each in range(3):
            name = _("class {label}", label=each)
            ax.text(box.x(each), 40, name, **MIDDLE, **BOLD)
            ax.text(2, box.y(each) + 5, name, **BOLD)

    @lab.draws(figure)
    def cells(ax: Axes, positive: int) -> None:
        for (row, column), count in np.ndenumerate(COUNTS):
            name = [["tn", "fp"], ["fn", "tp"]][row == positive][column == positive]
            look, x, y = OUTCOME[name], box.x(column), box.y(row)
            block(
                ax,
                x - 58,
                y - 39,
                x + 58,
                y + 39,
                look.colour,
                alpha=0.05 if name == "tn" else 0.18,
            )
            ax.text(x, y + 2, str(count), size=28, **MIDDLE, **BOLD)
            ax.text(x, y + 26, f"{look.glyph} {name.upper()}", color=look.colour, size=16, **MIDDLE)

    lab.readout(lambda positive: Formulas(classes[positive]))

    @lab.sentence
    def meaning(positive: int) -> str:
        c = classes[positive]
        return _(
            "Of class {label}, {tp} were found. The rest of its row is {fn} misses; the rest of "
            "its column is {fp} false alarms.",
            label=positive,
            tp=c.tp,
            fn=c.fn,
            fp=c.fp,
        )

    return lab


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
