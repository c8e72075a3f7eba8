"""The lab on the folds of cross-validation."""

from functools import cache

import numpy as np

from ..datasets import clinic
from ..metrics import accuracy
from ..models import least_squares_classifier
from ..plots.drawing import BOLD, MIDDLE, UNIT, Axes, Box, block, key
from ..plots.palette import GOLD, GREY, INK, MUTED, YELLOW, mark
from ..plots.things import patients
from ..splits import k_fold
from ..text.words import _
from ..text.writing import written
from ..validation import CrossValidation, cross_validate
from .engine.lab import Lab
from .shared.lanes import lanes
from .shared.wording import two_decimals


def folds() -> Lab:
    """Change the number of folds, and shuffle again."""
    n = 120
    X, y = clinic(n)

    @cache
    def run(k: int, shuffle: int) -> CrossValidation:
        return cross_validate(least_squares_classifier, X, y, k_fold(n, k, seed=shuffle), accuracy)

    lab = Lab("folds", _("Every fold gets one turn"))
    ks = [2, 3, 4, 5, 6, 10, 20, 30, n]
    lab.slider("k", _("Folds, k"), ks, 5, lambda k: _("120, one person each") if k == n else str(k))
    lab.slider("shuffle", _("Shuffle number"), range(1, 7), 1)
    figure = lab.sketch(_("The people whom each fit learns from and holds out, and its score"), 416)
    rows, scores = Box(2, 136, 398, 298), Box(14, 330, 426, 372)

    @figure.draw
    def headings(ax: Axes) -> None:
        ax.text(2, 16, _("120 shuffled people. The first fold is yellow."), **BOLD)
        ax.text(2, 128, _("In each turn:"), color=MUTED)
        key(ax, 150, 128, _("held out"), YELLOW)
        key(ax, 256, 128, _("training"), GREY, 0.35)
        scores.x_axis(ax, UNIT, _("held-out accuracy"))

    @lab.draws(figure)
    def blocks(ax: Axes, k: int) -> None:
        lanes(ax, rows, k)
        column, row = np.divmod(np.arange(n // k), 4)  # the first fold
        block(
            ax,
            rows.x(column / 30),
            24 + 21 * row,
            rows.x((column + 1) / 30),
            45 + 21 * row,
            YELLOW,
            alpha=0.6,
        )

    @lab.draws(figure, travels=True)
    def crowd(ax: Axes, shuffle: int) -> None:
        """For any k, a seed cuts the same shuffled line of people."""
        line = [fold[0] for _train, fold in k_fold(n, n, seed=shuffle)]
        column, row = np.divmod(np.argsort(line), 4)
        patients(ax, rows.x((column + 0.5) / 30), 34 + 21 * row, y, 10.5)

    @lab.draws(figure)
    def dots(ax: Axes, k: int, shuffle: int) -> None:
        result = run(k, shuffle)
        for fold, score in enumerate(result.scores if k <= 10 else []):
            ax.text(
                438, rows.y(1 - (fold + 0.43) / k) + 5, two_decimals(score), color=GOLD, ha="right"
            )
        low, high = scores.x(np.clip(result.mean + np.array([-1, 1]) * result.std, 0, 1.02))
        block(ax, low, scores.top, high, scores.bottom, YELLOW, alpha=0.25)
        scores.plot(ax, [result.mean] * 2, [0, 1.1], color=INK)
        ax.text(scores.x(result.mean), scores.top - 10, _("mean ± spread"), **MIDDLE, **BOLD)
        heights = 0.9 - 0.75 * np.arange(k) / (k - 1)
        scores.plot(
            ax, result.scores, heights, **mark(YELLOW, size=11 if k <= 10 else 7, mec=GOLD, mew=1)
        )

    @lab.sentence
    def meaning(k: int, shuffle: int) -> str:
        found = dict(
            k=k, mean=written(run(k, shuffle).mean, 3), spread=written(run(k, shuffle).std, 3)
        )
        if k == n:
            return _(
                "{k} fits, each scored on one person: simply right or wrong. Mean {mean}, spread "
                "{spread}.",
                **found,
            )
        return _(
            "{k} fits, each scored on {rows} people. Mean {mean}, spread {spread}.",
            rows=n // k,
            **found,
        )

    return lab
