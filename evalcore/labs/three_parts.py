"""The lab on the three parts of a split."""

import numpy as np

from ..datasets import clinic
from ..metrics import accuracy
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, MIDDLE, Axes, block, card
from ..plots.palette import FAINT, GOLD, GREY, INK, MUTED, PAPER, RED, WASH, YELLOW, mark
from ..plots.things import padlock, patients
from ..splits import three_way_split
from ..text.words import _
from ..text.writing import written
from .engine.lab import Lab
from .shared.wording import neighbours

EACH = 40  # people for each one drawn
# For the step that uses a room: its left and right walls, and its colours for words and for areas.
ROOMS = {
    "fit": (2, 216, MUTED, GREY),
    "choose": (224, 327, GOLD, YELLOW),
    "test": (335, 438, RED, RED),
}
EAVES, FLOOR = 196, 330


def three_parts() -> Lab:
    """Deal the clinic's people into three rooms, and see which room each step uses."""
    X, y = clinic(2000)
    parts = three_way_split(len(y))
    models = {k: nearest_neighbours(k)(X[parts.train], y[parts.train]) for k in (1, 25, 999)}
    scores = {k: accuracy(y[parts.validation], models[k](X[parts.validation])) for k in models}
    best = max(scores, key=scores.__getitem__)
    final = written(accuracy(y[parts.test], models[best](X[parts.test])), 3)
    drawn = [np.sort(rows[np.argsort(y[rows], kind="stable")][EACH // 2 :: EACH]) for rows in parts]
    everyone = np.concatenate(drawn)

    steps = {
        "arrive": _("arrive"),
        "split": _("split"),
        "fit": _("fit"),
        "choose": _("choose"),
        "test": _("judge"),
    }
    lab = Lab("three_parts", _("Three rooms, three jobs"))
    lab.choice("step", _("Step"), steps, steps.__getitem__)
    lab.on_paper(step="test")
    figure = lab.sketch(_("The clinic's people in three rooms, and three candidate models"), 374)
    cards = dict(zip(models, (72, 220, 368), strict=True))

    @figure.draw
    def rooms(ax: Axes) -> None:
        names = (_("training"), _("validation"), _("test"))
        for (left, right, words, area), name, rows in zip(
            ROOMS.values(), names, parts, strict=True
        ):
            middle = (left + right) / 2
            walls = left + 5, EAVES, right - 5, FLOOR + 2
            block(ax, *walls, area, alpha=0.1)
            block(ax, *walls, "none", ec=area, lw=2)
            block(ax, right - 30, EAVES - 27, right - 20, EAVES, area)  # the chimney
            ax.fill(
                [left + 1, middle, right - 1], [EAVES, EAVES - 28, EAVES], fc=area, ec=area, lw=4
            )
            ax.plot(middle, EAVES - 10, **mark(PAPER, size=8))
            ax.text(middle, FLOOR + 22, name, color=words, size=16, **MIDDLE, **BOLD)
            ax.text(middle, FLOOR + 40, _("{n:,} people", n=len(rows)), color=MUTED, **MIDDLE)

    @lab.draws(figure, travels=True)
    def crowd(ax: Axes, step: str) -> None:
        for (job, (left, right, *_colours)), rows in zip(ROOMS.items(), drawn, strict=True):
            if step == "arrive":
                row, column = np.divmod(np.searchsorted(np.sort(everyone), rows), 17)
                x, down = 14 + 25 * column + 12 * (row % 2), 52 + 38 * row
            else:
                across = 8 if job == "fit" else 4
                row, column = np.divmod(np.arange(len(rows)), across)
                x = (left + right) / 2 + 21 * (column - (across - 1) / 2)
                down = FLOOR - 20 - 31 * row
            busy = step in (job, "arrive", "split")
            patients(ax, x, down, y[rows], 17, alpha=1 if busy else 0.3)

    @lab.draws(figure)
    def candidates(ax: Axes, step: str) -> None:
        if step == "arrive":
            for x, ill, name in [(12, True, _("ill")), (82, False, _("healthy"))]:
                patients(ax, x, 11, ill, 12)
                ax.text(x + 12, 17, name)
            ax.text(438, 17, _("each stands for {n} people", n=EACH), color=MUTED, ha="right")
            return
        if step != "test":
            padlock(ax, 386, EAVES + 22)
        for k, x in cards.items():
            won = k == best and step in ("choose", "test")
            out = step == "test" and not won
            if step in ROOMS and not out:
                left, right, colour, _area = ROOMS[step]
                ax.plot(
                    [(left + right) / 2] * 2 + [x, x], [162, 142, 142, 118], color=colour, lw=2.5
                )
                ax.plot(x, 114, **mark(colour, "^", size=9))
            card(ax, x - 69, 4, x + 69, 106, PAPER if won else WASH, ec=INK if won else FAINT, lw=2)
            ax.text(x, 28, neighbours(k), color=MUTED if out else INK, **MIDDLE, **BOLD)
            if step in ("split", "fit"):
                ax.text(
                    x,
                    66,
                    _("fitted") if step == "fit" else _("not fitted yet"),
                    color=MUTED,
                    **MIDDLE,
                )
            else:
                words = _("validation {score}", score=written(scores[k], 3))
                ax.text(x, 58, words, color=MUTED if out else GOLD, **MIDDLE)
            if won:
                words = _("test {score}", score=final) if step == "test" else _("chosen")
                ax.text(x, 90, words, size=20, **MIDDLE, **BOLD)

    @lab.sentence
    def meaning(step: str) -> str:
        return {
            "arrive": _("Two thousand people wait, and we know who is ill. Press “split”."),
            "split": _("They are shuffled and dealt into three rooms. The test room is locked."),
            "fit": _("Each candidate learns from the training room, and from nobody else."),
            "choose": _("Each is scored on the validation set. The highest accuracy wins."),
            "test": _(
                "Only the winner meets the test set, once. Its {score} is the score to report.",
                score=final,
            ),
        }[step]

    return lab
