"""The chapters' drawings, which take no data."""

import numpy as np

from ..text.words import _
from .drawing import BOLD, MIDDLE, Axes, Box, arrow_down, block, card, strokes
from .palette import (
    BLUE,
    FAINT,
    GOLD,
    GREEN,
    GREY,
    INK,
    MUTED,
    OUTCOME,
    PAPER,
    PINK,
    RED,
    VIOLET,
    mark,
)
from .picture import Picture
from .sketch import Sketch
from .things import dinners, envelopes, patients, people

# Pulse and blood sugar. The first of the ill stands among the healthy.
HEALTHY = [(55, 97), (56, 82), (66, 79), (66, 102), (78, 83), (79, 96), (88, 79)]
ILL = [(70, 90), (58, 114), (70, 116), (81, 111), (90, 102), (96, 90), (95, 114), (101, 103)]


def neighbours() -> Picture:
    """A new patient, among people whom the clinic knows."""
    sketch = Sketch(_("A new patient and the five nearest people"), 300)
    box, known = Box(40, 34, 436, 256, (50, 106), (73, 121)), np.array(HEALTHY + ILL)
    x, y, new = box.x(known[:, 0]), box.y(known[:, 1]), (box.x(63), box.y(90))
    near = np.argsort(np.hypot(x - new[0], y - new[1]))[:5]

    @sketch.draw
    def diagram(ax: Axes) -> None:
        box.x_axis(ax, {n: str(n) for n in (60, 80, 100)}, _("pulse"))
        box.y_axis(ax, {n: str(n) for n in (80, 100, 120)}, _("blood sugar"))
        strokes(ax, *new, x[near], y[near], MUTED, lw=1.2, ls=":")
        strokes(ax, *new, x[near[0]], y[near[0]], INK, lw=3)
        patients(ax, x, y, np.arange(len(known)) >= len(HEALTHY), 18)
        people(ax, *new, INK, 20, filled=False, mew=2)
        for left, ill, name in [(180, True, _("ill")), (246, False, _("healthy"))]:
            patients(ax, left, 15, ill, 12)
            ax.text(left + 12, 21, name)
        people(ax, 342, 15, INK, 12, filled=False)
        ax.text(354, 21, _("newcomer"))

    return Picture(sketch)


def two_shares() -> Picture:
    """Precision and recall as fractions, made of the emails that each one counts."""
    sketch = Sketch(_("Precision and recall have the same top"), 176)
    shares = [
        (108, _("precision: 3 of 5"), GREEN, ["fp"] * 2, _("all that it flagged")),
        (332, _("recall: 3 of 4"), VIOLET, ["fn"], _("all the spam")),
    ]

    @sketch.draw
    def diagram(ax: Axes) -> None:
        for middle, name, colour, errors, whole in shares:
            ax.text(middle, 20, name, color=colour, size=18, **MIDDLE, **BOLD)
            strokes(ax, middle - 100, 88, middle + 100, 88, INK)
            card(ax, middle - 104, 98, middle + 104, 172, colour, alpha=0.09)
            ax.text(middle, 161, whole, color=colour, **MIDDLE, **BOLD)
            for y, row in [(60, ["tp"] * 3), (122, ["tp"] * 3 + errors)]:
                for place, outcome in enumerate(row):
                    envelopes(
                        ax, middle + 39 * (place - (len(row) - 1) / 2), y, OUTCOME[outcome], 34
                    )

    return Picture(sketch)


def remedies() -> Picture:
    """What each remedy for a rare class does to the training people."""
    sketch = Sketch(_("Four remedies for a rare class"), 352)
    rows = [  # its name, the ill and their size, the healthy, and the threshold
        (_("No remedy"), 2, 16, 8, 0.5),
        (_("Oversampling: add copies of the ill"), 8, 16, 8, 0.5),
        (_("Undersampling: drop the healthy"), 2, 16, 2, 0.5),
        (_("Class weights: the ill count for more"), 2, 22, 8, 0.5),
        (_("Move the threshold: flag sooner"), 2, 16, 8, 0.2),
    ]

    @sketch.draw
    def diagram(ax: Axes) -> None:
        ax.text(438, 15, _("threshold"), color=MUTED, ha="right")
        for row, (name, ill, size, healthy, threshold) in enumerate(rows):
            top = 72 * row
            ax.text(2, top + 15, name, **BOLD)
            patients(ax, 14 + 20 * np.arange(8), top + 41, False, 16, alpha=0.2)
            patients(ax, 14 + 20 * np.arange(healthy), top + 41, False, 16)
            across = 182 + 1.25 * size * np.arange(ill)
            patients(ax, across, top + 41, True, size, alpha=0.45)
            patients(ax, across[:2], top + 41, True, size)
            look = dict(color=MUTED) if threshold == 0.5 else BOLD
            ax.text(438, top + 47, str(threshold), size=18, ha="right", **look)
            strokes(ax, 2, top + 66, 438, top + 66, FAINT, lw=1)

    return Picture(sketch)


def late_dinners() -> Picture:
    """Four dinners: when each was promised, and when it came."""
    sketch, box = (
        Sketch(_("Four dinners, promised and delivered"), 296),
        Box(8, 0, 316, 252, (15, 48)),
    )

    @sketch.draw
    def diagram(ax: Axes) -> None:
        box.x_axis(ax, {n: str(n) for n in (20, 30, 40)}, _("minutes after you order"))
        for row, (took, promised) in enumerate([(31, 30), (19, 20), (45, 40), (25, 30)]):
            y, gap = 40 + 60 * row, took - promised
            strokes(ax, box.left, y, box.right, y, FAINT)
            strokes(ax, box.x(promised), y, box.x(took), y, PINK, lw=7)
            ax.plot(box.x(promised), y, **mark(INK, size=9, filled=False))
            dinners(ax, box.x(took), y - 18, 30)
            late, early = _("{n} min late", n=gap), _("{n} min early", n=-gap)
            ax.text(330, y - 16, _("came at {n}", n=took), color=BLUE)
            ax.text(330, y + 4, late if gap > 0 else early, color=PINK, size=16, **BOLD)
            words = _("promised {n}", n=promised)
            ax.text(
                box.x(promised) - 14 * np.sign(gap),
                y - 9,
                words,
                color=MUTED,
                ha="right" if gap > 0 else "left",
            )

    return Picture(sketch)


def nested() -> Picture:
    """One outer fold of nested cross-validation."""
    sketch = Sketch(_("Nested cross-validation"), 280)

    @sketch.draw
    def diagram(ax: Axes) -> None:
        ax.text(2, 16, _("Outer folds judge. Here is one of them."), **BOLD)
        block(ax, 2, 28, 326, 58, MUTED)
        block(ax, 330, 28, 438, 58, RED)
        ax.text(164, 48, _("rows to choose and fit with"), color=PAPER, **MIDDLE)
        ax.text(384, 48, _("held out"), color=PAPER, **MIDDLE)
        arrow_down(ax, [300, 300], [62, 104])
        ax.text(2, 96, _("Inner folds choose."), **BOLD)
        for lane in range(3):
            for part in range(3):
                colour = GOLD if part == lane else GREY
                block(
                    ax, 2 + 109 * part, 108 + 26 * lane, 108 + 109 * part, 130 + 26 * lane, colour
                )
            ax.text(55 + 109 * lane, 124 + 26 * lane, _("validation"), color=PAPER, **MIDDLE)
        arrow_down(ax, [300, 300], [186, 222])
        ax.text(2, 214, _("The winner is refit."), **BOLD)
        block(ax, 2, 226, 326, 256, MUTED)
        ax.text(164, 246, _("all of those rows"), color=PAPER, **MIDDLE)
        ax.plot([384, 384], [62, 222], color=MUTED, ls=":")
        block(ax, 330, 226, 438, 256, RED)
        ax.text(384, 246, _("scored"), color=PAPER, **MIDDLE)

    return Picture(sketch)
