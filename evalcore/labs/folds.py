"""The lab on the folds of cross-validation."""

from functools import cache

import numpy as np

from ..datasets import two_clouds
from ..metrics import accuracy
from ..models import least_squares_classifier
from ..plots.drawing import BOLD, MIDDLE, UNIT, Axes, Box
from ..plots.palette import BLUE, INK, ORANGE, mark
from ..splits import k_fold
from ..text.words import _
from ..text.writing import written
from ..validation import CrossValidation, cross_validate
from .engine.lab import Lab
from .shared.lanes import lanes


def folds() -> Lab:
    """Change the number of folds, and shuffle again."""
    n = 120
    X, y = two_clouds(n, distance=1.5)

    @cache
    def run(k: int, shuffle: int) -> CrossValidation:
        return cross_validate(least_squares_classifier, X, y, k_fold(n, k, seed=shuffle), accuracy)

    lab = Lab("folds", _("Every block gets one turn"))
    ks = [2, 3, 4, 5, 6, 10, 20, 30, n]
    lab.slider("k", _("Folds, k"), ks, 5, lambda k: _("120, one row each") if k == n else str(k))
    lab.slider("shuffle", _("Shuffle number"), range(1, 7), 1)
    figure = lab.sketch(_("The blocks that each fit trains on and holds out, and its score"), 336)
    rows, scores = Box(2, 50, 262, 290), Box(284, 50, 430, 290)

    @figure.draw
    def headings(ax: Axes) -> None:
        ax.text(2, 16, _("120 shuffled rows. Each line is one fit."), **BOLD)
        ax.text(2, 42, _("held out"), color=ORANGE, **BOLD)
        ax.text(rows.right, 42, _("training"), color=BLUE, ha="right", **BOLD)
        scores.x_axis(ax, UNIT, _("held-out accuracy"))

    lab.draws(figure)(lambda ax, k: lanes(ax, rows, k))

    @lab.draws(figure)
    def dots(ax: Axes, k: int, shuffle: int) -> None:
        result = run(k, shuffle)
        scores.plot(ax, [result.mean] * 2, [0, 1], color=INK, lw=1.5)
        ax.text(scores.x(result.mean), 42, _("mean"), **MIDDLE, **BOLD)
        heights = 1 - (np.arange(k) + 0.43) / k
        scores.plot(ax, result.scores, heights, **mark(ORANGE, size=10 if k <= 10 else 5))

    @lab.sentence
    def meaning(k: int, shuffle: int) -> str:
        found = dict(
            k=k, mean=written(run(k, shuffle).mean, 3), spread=written(run(k, shuffle).std, 3)
        )
        if k == n:
            return _(
                "{k} fits, each scored on one row, which is right or wrong. Mean {mean}, spread "
                "{spread}.",
                **found,
            )
        return _(
            "{k} fits, each scored on {rows} rows. Mean {mean}, spread {spread}.",
            rows=n // k,
            **found,
        )

    return lab
