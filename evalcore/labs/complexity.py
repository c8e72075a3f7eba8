"""The lab on how flexible a model should be."""

import numpy as np

from ..datasets import clinic
from ..metrics import error_rate
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, Axes, Box, Ticks, apart, block, limits
from ..plots.palette import BLUE, GOLD, INK, MUTED, PAPER, RED, WASH, mark
from ..plots.things import patients
from ..splits import three_way_split
from ..text.words import _
from ..text.writing import percent
from .engine.lab import Lab
from .shared.wording import neighbours


def complexity() -> Lab:
    """Make a model more flexible, and watch training and validation error part."""
    X, y = clinic(2000)
    parts = three_way_split(len(y), (1, 4.5, 4.5), stratify=y)._asdict()
    known, labels = X[parts["train"]], y[parts["train"]]
    ks = [199, 151, 101, 61, 35, 21, 13, 7, 5, 3, 1]
    models = {k: nearest_neighbours(k)(known, labels) for k in ks}
    errors = {
        part: [error_rate(y[rows], models[k](X[rows])) for k in ks] for part, rows in parts.items()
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
    figure = lab.sketch(_("The model's two answers, and its error rates"), 430)
    plane = Box(2, 24, 438, 238, limits(known[:, 0]), limits(known[:, 1]))
    curves = Box(46, 284, 346, 386, (-0.4, len(ks) - 1), (-0.02, 0.44))
    lab.drag(figure, "k", curves.x(range(len(ks))), (plane.bottom, figure.height))
    lab.on_paper(k=1)
    edges = np.linspace(*plane.xlim, 147), np.linspace(*plane.ylim, 65)
    grid = np.meshgrid(*((each[1:] + each[:-1]) / 2 for each in edges))
    maps = {k: models[k](np.reshape(grid, (2, -1)).T).reshape(grid[0].shape) for k in ks}

    @lab.draws(figure)
    def answers(ax: Axes, k: int) -> None:
        """Plain all over, then each row's runs of blue."""
        row, column = np.nonzero(np.diff(maps[k], prepend=0, append=0))
        x, top = plane.x(edges[0][column]), plane.y(edges[1])
        block(ax, plane.left, plane.top, plane.right, plane.bottom, WASH)
        block(ax, x[::2], top[row[::2]], x[1::2], top[row[::2] + 1], BLUE, alpha=0.16)

    @lab.draws(figure)
    def fixed(ax: Axes) -> None:
        patients(ax, plane.x(known[:, 0]), plane.y(known[:, 1]), labels, 7.5)
        ax.text(2, 17, _("↑ blood sugar"), color=MUTED)
        ax.text(438, 17, _("in the blue area it says “ill”"), color=BLUE, ha="right")
        ax.text(438, 254, _("pulse →"), color=MUTED, ha="right")
        ticks: Ticks = {place: str(k) for place, k in list(enumerate(ks))[::2]}
        curves.x_axis(ax, ticks, _("neighbours that vote"))
        curves.y_axis(ax, {0: "0%", 0.2: "20%", 0.4: "40%"}, _("wrong answers"))
        for part, dashes in [("train", "--"), ("validation", "-")]:
            curves.plot(ax, range(len(ks)), errors[part], color=lines[part][1], lw=3, ls=dashes)

    lab.veil(figure, curves.x(ks.index(35)) + 1, curves.top, curves.right + 5, curves.bottom - 1)

    @lab.draws(figure)
    def here(ax: Axes, k: int, test: str) -> None:
        place, shown = ks.index(k), [*lines][: 3 if test == "opened" else 2]
        curves.plot(ax, [place] * 2, curves.ylim, color=INK, lw=1.5)
        heights = [curves.y(errors[part][place]) for part in shown]
        for part, y in zip(shown, apart(heights, curves.top + 4, curves.bottom - 3), strict=True):
            name, colour = lines[part]
            curves.plot(ax, place, errors[part][place], **mark(colour, size=11, mec=PAPER))
            ax.text(curves.right + 9, y, name, color=colour, **BOLD)

    @lab.sentence
    def meaning(k: int, test: str) -> str:
        rates = {part: percent(each[ks.index(k)], 1) for part, each in errors.items()}
        if test == "opened":
            return _(
                "It is wrong on {train} of the training people, {validation} of the validation "
                "people and {test} of the test people.",
                **rates,
            )
        return _(
            "It is wrong on {train} of the training people, shown here, and on {validation} of the "
            "validation people.",
            **rates,
        )

    return lab
