"""The lab on how flexible a model should be."""

import numpy as np

from ..datasets import two_moons
from ..metrics import error_rate
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, Axes, Box, Ticks, apart, block
from ..plots.palette import BLUE, CLASSES, GREEN, INK, MUTED, ORANGE, mark
from ..splits import three_way_split
from ..text.words import _
from ..text.writing import percent
from .engine.lab import Lab
from .shared.wording import neighbours


def complexity() -> Lab:
    """Make a model more flexible, and watch training and validation error part."""
    X, y = two_moons(2000)
    parts = three_way_split(len(y), (1, 4.5, 4.5), stratify=y)._asdict()
    known, labels = X[parts["train"]], y[parts["train"]]
    ks = [199, 151, 101, 61, 35, 21, 13, 7, 5, 3, 1]
    models = {k: nearest_neighbours(k)(known, labels) for k in ks}
    errors = {
        part: [error_rate(y[rows], models[k](X[rows])) for k in ks] for part, rows in parts.items()
    }

    lab = Lab("complexity", _("From too stiff to too flexible"))
    lab.slider("k", _("Flexibility"), ks, ks[0], neighbours)
    seals = {"sealed": _("sealed"), "opened": _("opened")}
    lab.choice("test", _("Test set"), seals, seals.__getitem__)
    figure = lab.sketch(_("The model's two answers, and its error rates"), 384)
    plane = Box(2, 2, 438, 194, (-2.7, 2.7), (-1.9, 1.9))
    curves = Box(46, 230, 340, 340, (-0.4, len(ks) - 1), (0, 0.4))
    lab.drag(figure, "k", curves.x(range(len(ks))), (plane.bottom, figure.height))
    lab.on_paper(k=1)
    edges = np.linspace(*plane.xlim, 147), np.linspace(*plane.ylim, 65)
    grid = np.meshgrid(*((each[1:] + each[:-1]) / 2 for each in edges))
    maps = {k: models[k](np.reshape(grid, (2, -1)).T).reshape(grid[0].shape) for k in ks}

    @lab.draws(figure)
    def answers(ax: Axes, k: int) -> None:
        """Orange all over, then each row's runs of blue."""
        row, column = np.nonzero(np.diff(maps[k], prepend=0, append=0))
        x, top = plane.x(edges[0][column]), plane.y(edges[1])
        block(ax, plane.left, plane.top, plane.right, plane.bottom, ORANGE, alpha=0.08)
        block(ax, x[::2], top[row[::2]], x[1::2], top[row[::2] + 1], BLUE, alpha=0.22)

    @lab.draws(figure)
    def fixed(ax: Axes) -> None:
        for label, look in enumerate(CLASSES[:2]):
            plane.plot(ax, *known[labels == label].T, **mark(*look, size=4))
        ticks: Ticks = {place: str(k) for place, k in list(enumerate(ks))[::2]}
        curves.x_axis(ax, ticks, _("neighbours that vote"))
        curves.y_axis(ax, {0: "0%", 0.2: "20%", 0.4: "40%"}, _("error rate"))

    @lab.draws(figure)
    def so_far(ax: Axes, k: int, test: str) -> None:
        here = ks.index(k)
        lines = {"train": (_("training"), MUTED), "validation": (_("validation"), INK)}
        lines |= {"test": (_("test"), GREEN)} if test == "opened" else {}
        heights = apart(
            [curves.y(errors[part][here]) for part in lines], curves.top + 4, curves.bottom - 3
        )
        for (part, (name, colour)), height in zip(lines.items(), heights, strict=True):
            if part != "test":
                line = dict(color=colour, ls="--" if part == "train" else "-", lw=2.5)
                curves.plot(ax, range(here + 1), errors[part][: here + 1], **line)
            curves.plot(ax, here, errors[part][here], **mark(colour))
            ax.text(curves.x(here) + 10, height, name, color=colour, **BOLD)

    @lab.sentence
    def meaning(k: int, test: str) -> str:
        rates = {part: percent(each[ks.index(k)], 1) for part, each in errors.items()}
        if test == "opened":
            return _(
                "It is wrong on {train} of the training cases, {validation} of the validation "
                "cases and {test} of the test cases.",
                **rates,
            )
        return _(
            "It is wrong on {train} of the training cases, shown here, and on {validation} of the "
            "validation cases.",
            **rates,
        )

    return lab
