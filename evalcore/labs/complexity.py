"""The lab on how flexible a model should be."""

import numpy as np

from ..datasets import clinic
from ..metrics import accuracy
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, Axes, Box, Ticks, apart, block, limits, strokes
from ..plots.palette import BLUE, FAINT, GOLD, INK, MUTED, PAPER, RED, YELLOW, mark
from ..plots.things import patients
from ..splits import three_way_split
from ..text.words import _
from .engine.lab import Lab
from .shared.wording import neighbours, two_decimals


def complexity() -> Lab:
    """Make a model more flexible, and watch training and validation accuracy part."""
    X, y = clinic(2000)
    parts = three_way_split(len(y), (1, 4.5, 4.5), stratify=y)._asdict()
    known, labels = X[parts["train"]], y[parts["train"]]
    ks = [199, 151, 101, 61, 35, 21, 13, 7, 5, 3, 1]
    models = {k: nearest_neighbours(k)(known, labels) for k in ks}
    scores = {
        part: [accuracy(y[rows], models[k](X[rows])) for k in ks] for part, rows in parts.items()
    }

    lines = {
        "train": (_("training"), MUTED),
        "validation": (_("validation"), GOLD),
        "test": (_("test"), RED),
    }

    lab = Lab("complexity", _("From too stiff to too flexible"))
    lab.slider("k", _("Flexibility"), ks, 35, neighbours)
    seals = {"sealed": _("sealed"), "opened": _("opened")}
    lab.choice("test", _("Test set"), seals, seals.__getitem__)
    figure = lab.sketch(_("The model's two answers, and its accuracy"), 442)
    plane = Box(2, 24, 438, 246, limits(known[:, 0]), limits(known[:, 1]))
    curves = Box(36, 288, 346, 398, (-0.4, len(ks) - 1), (0.55, 1.02))
    lab.drag(figure, "k", curves.x(range(len(ks))), (plane.bottom, figure.height))
    lab.on_paper(k=1)
    edges = np.linspace(*plane.xlim, 219), np.linspace(*plane.ylim, 112)
    grid = np.meshgrid(*((each[1:] + each[:-1]) / 2 for each in edges))
    maps = {k: models[k](np.reshape(grid, (2, -1)).T).reshape(grid[0].shape) for k in ks}

    @lab.draws(figure)
    def answers(ax: Axes, k: int) -> None:
        """Each row's runs of blue, then the border wherever two cells differ."""
        row, column = np.nonzero(np.diff(maps[k], prepend=0, append=0))
        x, top = plane.x(edges[0][column]), plane.y(edges[1])
        block(ax, plane.left, plane.top, plane.right, plane.bottom, "none", ec=FAINT, lw=1)
        block(ax, x[::2], top[row[::2]], x[1::2], top[row[::2] + 1], BLUE, alpha=0.1)
        across = plane.x(edges[0])
        row, column = np.nonzero(np.diff(maps[k], axis=1))
        strokes(ax, across[column + 1], top[row], across[column + 1], top[row + 1], INK, lw=1.3)
        row, column = np.nonzero(np.diff(maps[k], axis=0))
        strokes(ax, across[column], top[row + 1], across[column + 1], top[row + 1], INK, lw=1.3)

    @lab.draws(figure)
    def fixed(ax: Axes) -> None:
        patients(ax, plane.x(known[:, 0]), plane.y(known[:, 1]), labels, 6.5)
        ax.text(2, 17, _("↑ blood sugar"), color=MUTED)
        ax.text(438, 17, _("in the blue area it says “ill”"), color=BLUE, ha="right")
        ax.text(438, 262, _("pulse →"), color=MUTED, ha="right")
        ticks: Ticks = {place: str(k) for place, k in list(enumerate(ks))[::2]}
        curves.x_axis(ax, ticks, _("neighbours that vote: fewer to the right"))
        ax.text(curves.x(0.9), curves.bottom - 8, _("underfits"), color=MUTED)
        ax.text(curves.right - 6, curves.bottom - 8, _("overfits"), color=MUTED, ha="right")
        curves.y_axis(ax, {0.6: "0.6", 0.8: "0.8", 1: "1"}, _("accuracy"))
        curves.plot(ax, range(len(ks)), scores["train"], color=MUTED, lw=2.5, ls="--")
        for colour, width in [(GOLD, 5), (YELLOW, 3)]:
            curves.plot(ax, range(len(ks)), scores["validation"], color=colour, lw=width)

    lab.veil(
        figure, curves.x(ks.index(35)) + 1, curves.top - 3, curves.right + 5, curves.bottom - 1
    )

    @lab.draws(figure)
    def here(ax: Axes, k: int, test: str) -> None:
        place, shown = ks.index(k), [*lines][: 3 if test == "opened" else 2]
        curves.plot(ax, [place] * 2, curves.ylim, color=INK, lw=1.5)
        heights = [curves.y(scores[part][place]) for part in shown]
        for part, y in zip(shown, apart(heights, curves.top + 4, curves.bottom - 3), strict=True):
            name, colour = lines[part]
            curves.plot(ax, place, scores[part][place], **mark(colour, size=11, mec=PAPER))
            ax.text(curves.right + 9, y, name, color=colour, **BOLD)

    @lab.sentence
    def meaning(k: int, test: str) -> str:
        rates = {part: two_decimals(each[ks.index(k)]) for part, each in scores.items()}
        if test == "opened":
            return _(
                "It scores {train} on the training set, {validation} on the validation set and "
                "{test} on the test set.",
                **rates,
            )
        return _(
            "It scores {train} on these training people, and {validation} on the validation set.",
            **rates,
        )

    return lab
