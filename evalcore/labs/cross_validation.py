"""Labs on folds, and on how they fit together with a test set."""

from functools import cache

import numpy as np

from ..datasets import two_clouds, two_moons
from ..metrics import accuracy
from ..models import least_squares_classifier, nearest_neighbours
from ..plots.drawing import BOLD, MIDDLE, UNIT, Axes, Box, arrow_down, block, strokes
from ..plots.palette import BLUE, FAINT, GREEN, INK, MUTED, ORANGE, PAPER, mark
from ..splits import holdout, k_fold
from ..text.words import _
from ..text.writing import written
from ..validation import CrossValidation, cross_validate
from .engine.lab import Lab
from .readouts import two_decimals
from .three_way_split import neighbours


def _lanes(ax: Axes, box: Box, k: int) -> None:
    """`k` lanes of `k` blocks. In each lane, another block is held out."""
    x, y = box.x(np.linspace(0, 1, k + 1)), box.y(np.linspace(1, 0, k + 1))
    gap = 0.14 * (y[1] - y[0]) * (k <= 30)
    block(ax, box.left, y[:-1], box.right, y[1:] - gap, BLUE, alpha=0.25)
    block(ax, x[:-1], y[:-1], x[1:], y[1:] - gap, ORANGE)
    if k <= 10:
        strokes(ax, x[1:-1], box.top, x[1:-1], box.bottom, PAPER)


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

    lab.draws(figure)(lambda ax, k: _lanes(ax, rows, k))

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


def recipe() -> Lab:
    """Step through the whole recipe, and watch the test block stay out of it."""
    X, y = two_moons(500)
    rest, test = holdout(len(y))
    means = {
        k: cross_validate(nearest_neighbours(k), X[rest], y[rest], k_fold(len(rest)), accuracy).mean
        for k in (1, 25, 299)
    }
    best = max(means, key=means.__getitem__)
    final = two_decimals(accuracy(y[test], nearest_neighbours(best)(X[rest], y[rest])(X[test])))
    steps = ["seal", "choose", "refit", "test"]
    lab = Lab("recipe", _("Folds choose, the test set judges"))
    lab.choice("step", _("Step"), steps, lambda step: str(steps.index(step) + 1))
    lab.on_paper(step="test")
    figure = lab.sketch(_("The rows that each step uses"), 350)

    @lab.draws(figure)
    def blocks(ax: Axes, step: str) -> None:
        reached = steps.index(step)
        block(ax, 2, 4, 346, 40, BLUE)
        ax.text(174, 27, _("400 rows to work with"), color=PAPER, **MIDDLE, **BOLD)
        block(ax, 352, 4, 438, 40, GREEN if step == "test" else FAINT)
        ax.text(395, 27, _("100 test"), color=PAPER if step == "test" else INK, **MIDDLE, **BOLD)
        if step != "test":
            ax.text(395, 60, _("sealed"), color=MUTED, **MIDDLE)
        for place, (k, mean) in enumerate(means.items() if reached else ()):
            top, look = 72 + 70 * place, dict(color=INK, **BOLD) if k == best else dict(color=MUTED)
            ax.text(2, top - 6, neighbours(k), **look)
            ax.text(346, top - 6, _("mean {score}", score=two_decimals(mean)), ha="right", **look)
            _lanes(ax, Box(2, top, 346, top + 44), 5)
        if reached >= 2:
            arrow_down(ax, [174, 174], [262, 292])
            block(ax, 2, 298, 346, 334, BLUE)
            ax.text(
                174,
                321,
                _("{model}, fit on all 400", model=neighbours(best)),
                color=PAPER,
                **MIDDLE,
                **BOLD,
            )
        if step == "test":
            arrow_down(ax, [395, 395], [44, 292], GREEN)
            block(ax, 352, 298, 438, 334, GREEN)
            ax.text(395, 323, final, color=PAPER, size=20, **MIDDLE, **BOLD)

    @lab.sentence
    def meaning(step: str) -> str:
        return {
            "seal": _("Of 500 rows, 100 are set aside as the test set before anything is fit."),
            "choose": _(
                "Each candidate is fit five times on the same folds. The orange blocks are "
                "validation sets, and the best mean wins."
            ),
            "refit": _(
                "All fifteen fits are thrown away. The winner is fit once more, on all 400 rows."
            ),
            "test": _(
                "That one model meets the test rows, once. Its accuracy of {score} is the number "
                "to report.",
                score=final,
            ),
        }[step]

    return lab
