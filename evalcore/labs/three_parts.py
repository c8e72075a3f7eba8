"""The lab on the three parts of a split."""

import numpy as np
from numpy import ndarray as Array

from ..datasets import two_moons
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, MIDDLE, Axes, arrow_down, block
from ..plots.palette import CLASSES, FAINT, GREEN, INK, MUTED, WASH, mark
from ..splits import three_way_split
from ..text.words import _
from .engine.lab import Lab
from .shared.wording import neighbours


def _cases(
    ax: Axes, y: Array, x0: float, y0: float, columns: int, pitch: float, **look: object
) -> None:
    for label, (colour, marker) in enumerate(CLASSES[:2]):
        at = np.flatnonzero(y == label)
        style = mark(colour, marker, size=0.62 * pitch) | look
        ax.plot(x0 + pitch * (at % columns), y0 + pitch * (at // columns), **style)


def three_parts() -> Lab:
    """Deal fifty cases into three parts, and see which part each step touches."""
    X, y = two_moons(50)
    parts = three_way_split(len(y), stratify=y)
    models = {k: nearest_neighbours(k)(X[parts.train], y[parts.train]) for k in (25, 5, 1)}

    def right(k: int, rows: Array) -> int:
        return int((models[k](X[rows]) == y[rows]).sum())

    best = max(models, key=lambda k: right(k, parts.validation))
    steps = {"split": _("1 split"), "fit": _("2 fit"), "choose": _("3 choose"), "test": _("4 test")}
    lab = Lab("three_parts", _("Three parts, three jobs"))
    lab.choice("step", _("Step"), steps, steps.__getitem__)
    lab.on_paper(step="test")
    figure = lab.sketch(_("Fifty cases in three parts, and three candidate models"), 344)
    trays = {
        "fit": (2, 196, 10),
        "choose": (204, 318, 5),
        "test": (326, 438, 5),
    }  # left, right, columns
    cards = dict(zip(models, (72, 220, 368), strict=True))

    @figure.draw
    def dealt(ax: Axes) -> None:
        _cases(ax, y, 24, 12, 25, 16.3)
        for (left, right, _columns), name in zip(
            trays.values(), (_("training"), _("validation"), _("test")), strict=True
        ):
            arrow_down(ax, [(left + right) / 2] * 2, [42, 68], MUTED)
            block(ax, left, 72, right, 168, WASH)
            ax.text((left + right) / 2, 92, name, **MIDDLE, **BOLD)

    @lab.draws(figure)
    def action(ax: Axes, step: str) -> None:
        for (used_in, (left, edge, columns)), rows in zip(trays.items(), parts, strict=True):
            x0 = (left + edge) / 2 - 9 * (columns - 1)
            if used_in == "test" and step != "test":
                _cases(ax, y[rows], x0, 112, columns, 18, mec=FAINT, mfc=FAINT, marker="s")
                ax.text((left + edge) / 2, 158, _("sealed"), color=MUTED, **MIDDLE)
            else:
                _cases(
                    ax,
                    y[rows],
                    x0,
                    112,
                    columns,
                    18,
                    alpha=1 if step in (used_in, "split") else 0.3,
                )
        if step == "split":
            return
        left, edge, _columns = trays[step]
        block(ax, left, 72, edge, 168, "none", ec=INK, lw=2.5)
        for k, x in cards.items():
            won = step != "fit" and k == best
            if step != "test" or won:
                arrow_down(ax, [(left + edge) / 2] * 2 + [x, x], [168, 200, 200, 236])
            block(ax, x - 69, 240, x + 69, 340, WASH, ec=GREEN if won else FAINT, lw=2.5)
            ax.text(
                x,
                262,
                neighbours(k),
                color=INK if won or step != "test" else MUTED,
                **MIDDLE,
                **BOLD,
            )
            score = _("validation {n}/10", n=right(k, parts.validation))
            ax.text(
                x,
                290,
                _("fitted") if step == "fit" else score,
                color=MUTED if step == "test" else INK,
                **MIDDLE,
            )
            if won:
                words = _("test {n}/10", n=right(k, parts.test)) if step == "test" else _("chosen")
                ax.text(x, 322, words, color=GREEN, size=18, **MIDDLE, **BOLD)

    @lab.sentence
    def meaning(step: str) -> str:
        return {
            "split": _(
                "Fifty cases are shuffled and dealt out: 30, 10 and 10. The test cases are sealed."
            ),
            "fit": _(
                "Each of three candidates learns from the training cases, and from no others."
            ),
            "choose": _(
                "The validation cases score the candidates. The highest score wins; of equals, "
                "the first."
            ),
            "test": _(
                "Only the winner meets the test cases, once. Its {n} out of 10 is the score to "
                "report.",
                n=right(best, parts.test),
            ),
        }[step]

    return lab
