"""The lab on how folds fit together with a test set."""

from ..datasets import two_moons
from ..metrics import accuracy
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, arrow_down, block
from ..plots.palette import BLUE, FAINT, GREEN, INK, MUTED, PAPER
from ..splits import holdout, k_fold
from ..text.words import _
from ..validation import cross_validate
from .engine.lab import Lab
from .shared.lanes import lanes
from .shared.wording import neighbours, two_decimals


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
            lanes(ax, Box(2, top, 346, top + 44), 5)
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
