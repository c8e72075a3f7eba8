"""The lab on how much a score owes to the split."""

from functools import cache

import numpy as np
from numpy import ndarray as Array

from ..datasets import clinic
from ..metrics import accuracy
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, limits, round_ticks
from ..plots.palette import GREY, INK, MUTED, PAPER, RED, mark
from ..plots.things import patients
from ..splits import holdout
from ..text.words import _, plural
from .engine.lab import Lab
from .shared.wording import two_decimals

N, SHUFFLES = 300, 20


def split_sizes() -> Lab:
    """Split the same people again and again, and score one method on each split."""
    X, y = clinic(N)

    def training_rows(share: int, rows: str, shuffle: int) -> Array:
        size = N * share // 100
        if rows == "shuffled":
            return holdout(N, N - size, seed=shuffle).train
        return np.arange(size) if rows == "first part" else np.arange(N - size, N)

    @cache
    def score(share: int, rows: str, shuffle: int = 0) -> float:
        train = training_rows(share, rows, shuffle)
        rest = np.setdiff1d(np.arange(N), train)
        return accuracy(y[rest], nearest_neighbours(5)(X[train], y[train])(X[rest]))

    def so_far(share: int, shuffles: int) -> Array:
        return np.array([score(share, "shuffled", each) for each in range(1, shuffles + 1)])

    shares = range(10, 100, 10)
    ways = {"shuffled": _("shuffled"), "first part": _("first part"), "last part": _("last part")}
    lab = Lab("split_sizes", _("One method, many verdicts"))
    lab.slider("shuffles", _("Shuffles"), range(1, SHUFFLES + 1), 8)
    lab.slider("share", _("Training share"), shares, 90, "{}%".format)
    lab.choice("rows", _("Training rows"), ways, ways.__getitem__)
    lab.on_paper(shuffles=SHUFFLES)
    figure = lab.sketch(_("Who is tested in the latest split, and the accuracy of each split"), 330)
    every = [[*so_far(share, SHUFFLES), *(score(share, way) for way in ways)] for share in shares]
    box = Box(14, 150, 426, 284, limits(every))
    row, column = np.divmod(np.arange(N // 5), 20)
    x, down = 16 + 21.5 * column, 44 + 29 * row

    @figure.draw
    def axis(ax: Axes) -> None:
        ax.text(2, 16, _("One in five of the {n} people", n=N), **BOLD)
        ax.text(438, 16, _("■ tested"), color=RED, ha="right", **BOLD)
        box.x_axis(ax, round_ticks(*box.xlim), _("test accuracy: a dot for each shuffle"))

    @lab.draws(figure)
    def tested(ax: Axes, shuffles: int, share: int, rows: str) -> None:
        out = ~np.isin(np.arange(0, N, 5), training_rows(share, rows, shuffles))
        tile = [(-0.75, -1), (0.75, -1), (0.75, 1), (-0.75, 1)]
        ax.plot(x[out], down[out], **mark(RED, tile, size=27, mec="none", alpha=0.3))

    lab.draws(figure)(lambda ax: patients(ax, x, down, y[::5], 14))

    @lab.draws(figure, travels=True)
    def dots(ax: Axes, shuffles: int, share: int) -> None:
        """Those still to come wait, unseen, at the top. So each drops into its place."""
        across, heights = box.x(so_far(share, SHUFFLES)), np.full(SHUFFLES, box.top - 14.0)
        for each in range(shuffles):
            under = heights[:each][abs(across[:each] - across[each]) < 11]
            heights[each] = max(set(range(int(box.bottom) - 8, 0, -12)) - set(under))
        for each in range(SHUFFLES):
            colour = RED if each == shuffles - 1 else GREY
            ax.plot(
                across[each],
                heights[each],
                **mark(colour, size=12, mec=PAPER, mew=1, alpha=int(each < shuffles)),
            )

    @lab.draws(figure)
    def in_order(ax: Axes, share: int, rows: str) -> None:
        if rows != "shuffled":
            box.plot(ax, [score(share, rows)] * 2, [0, 1], color=INK, ls="--")
            middle = np.clip(box.x(score(share, rows)), 50, 390)
            ax.text(middle, box.top - 6, ways[rows], color=MUTED, **MIDDLE, **BOLD)

    @lab.sentence
    def meaning(shuffles: int, share: int, rows: str) -> str:
        scores = so_far(share, shuffles)
        found = dict(
            tested=N - N * share // 100,
            low=two_decimals(scores.min()),
            high=two_decimals(scores.max()),
        )
        if rows != "shuffled":
            return _(
                "Cut in the order of the file, it scores {score} on {tested} people.",
                score=two_decimals(score(share, rows)),
                **found,
            )
        return plural(
            "The first shuffle scores {low} on {tested} people.",
            "{n} shuffles score from {low} to {high}, each on {tested} people.",
            shuffles,
            **found,
        )

    return lab
