"""The lab on the sizes of the parts."""

from functools import cache

import numpy as np
from numpy import ndarray as Array

from ..datasets import two_clouds
from ..metrics import accuracy
from ..models import least_squares_classifier
from ..plots.drawing import BOLD, UNIT, Axes, Box, strokes
from ..plots.palette import CLASSES, GREEN, INK, mark
from ..splits import holdout
from ..text.words import _
from .engine.lab import Lab
from .shared.wording import two_decimals


def split_sizes() -> Lab:
    """Change how much of the data trains, and which part."""
    n, shares = 300, [10, 20, 30, 40, 50, 60, 70, 80, 90]
    X, y = two_clouds(n, features=20)
    X, y = X[np.argsort(y, kind="stable")], np.sort(y)  # as in a file sorted by its label

    def training_rows(share: int, rows: str, seed: int = 0) -> Array:
        size = n * share // 100
        if rows == "shuffled":
            return holdout(n, n - size, seed=seed).train
        return np.arange(size) if rows == "first part" else np.arange(n - size, n)

    @cache
    def score(share: int, rows: str, seed: int = 0) -> float:
        train = training_rows(share, rows, seed)
        rest = np.setdiff1d(np.arange(n), train)
        return accuracy(y[rest], least_squares_classifier(X[train], y[train])(X[rest]))

    shuffles = {share: [score(share, "shuffled", seed) for seed in range(40)] for share in shares}
    lab = Lab("split_sizes", _("One model, many verdicts"))
    lab.slider("share", _("Training share"), shares, 10, "{}%".format)
    ways = {"shuffled": _("shuffled"), "first part": _("first part"), "last part": _("last part")}
    lab.choice("rows", _("Training rows"), ways, ways.__getitem__)
    figure = lab.sketch(_("The rows that train, and the accuracy of each split"), 372)
    box = Box(36, 124, 432, 328, (4, 96), (-0.04, 1))
    lab.drag(figure, "share", box.x(shares), (box.top - 24, figure.height))
    lab.on_paper(share=90)

    @figure.draw
    def axes(ax: Axes) -> None:
        ax.text(2, 16, _("{n} rows, sorted. Faded ones are held out.", n=n), **BOLD)
        box.x_axis(ax, {share: f"{share}%" for share in shares[::2]}, _("training share"))
        box.y_axis(ax, UNIT, _("accuracy on the other rows: a dot for each shuffle"))

    @lab.draws(figure)
    def cells(ax: Axes, share: int, rows: str) -> None:
        trains = np.isin(np.arange(n), training_rows(share, rows))
        for label, look in enumerate(CLASSES[:2]):
            for dark in (True, False):
                at = np.flatnonzero((y == label) & (trains == dark))
                ax.plot(
                    5 + 8.8 * (at // 6),
                    31 + 9 * (at % 6),
                    **mark(*look, size=6, alpha=1 if dark else 0.18),
                )

    @lab.draws(figure)
    def dots(ax: Axes, share: int) -> None:
        for each in shares[: shares.index(share) + 1]:
            look = mark(INK, size=3.5, alpha=1 if each == share else 0.25)
            box.plot(ax, each + np.linspace(-3.2, 3.2, 40), shuffles[each], **look)

    @lab.draws(figure)
    def in_order(ax: Axes, share: int, rows: str) -> None:
        if rows != "shuffled":
            x, y = box.x(share), box.y(score(share, rows))
            strokes(ax, x, y, x, box.bottom, GREEN, ls=":", lw=1)
            ax.plot(x, y, **mark(GREEN, "D", size=10))
            side = (x + 12, "left") if share <= 50 else (x - 12, "right")
            below_the_dots = max(y, box.y(0.4))
            ax.text(side[0], below_the_dots + 2, ways[rows], color=GREEN, ha=side[1], **BOLD)

    @lab.sentence
    def meaning(share: int, rows: str) -> str:
        ends = dict(low=two_decimals(min(shuffles[share])), high=two_decimals(max(shuffles[share])))
        if rows == "shuffled":
            mean = two_decimals(float(np.mean(shuffles[share])))
            return _(
                "Forty shuffles, each scored on {n} rows, get from {low} to {high}. Their mean is "
                "{mean}.",
                n=n - n * share // 100,
                mean=mean,
                **ends,
            )
        ends["score"] = two_decimals(score(share, rows))
        if share <= 50:
            return _(
                "Cut in order, it scores {score}: it trained on one class only. Shuffles score "
                "{low} to {high}.",
                **ends,
            )
        return _(
            "Cut in order, it scores {score}: it is scored on one class only. Shuffles score "
            "{low} to {high}.",
            **ends,
        )

    return lab
