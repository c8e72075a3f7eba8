"""The lab on how folds fit together with a test set."""

import numpy as np

from ..datasets import clinic
from ..metrics import accuracy
from ..models import nearest_neighbours
from ..plots.drawing import BOLD, MIDDLE, Axes, Box, arrow_down, card
from ..plots.palette import FAINT, GOLD, INK, MUTED, PAPER, RED, WASH
from ..plots.things import padlock, patients
from ..splits import holdout, k_fold
from ..text.words import _
from ..validation import cross_validate
from .engine.lab import Lab
from .shared.lanes import lanes
from .shared.wording import two_decimals


def recipe() -> Lab:
    """Step through the whole recipe, and watch the test block stay out of it."""
    X, y = clinic(500)
    rest, test = holdout(len(y))
    means = {
        k: cross_validate(nearest_neighbours(k), X[rest], y[rest], k_fold(len(rest)), accuracy).mean
        for k in (1, 25, 299)
    }
    best = max(means, key=means.__getitem__)
    final = two_decimals(accuracy(y[test], nearest_neighbours(best)(X[rest], y[rest])(X[test])))
    steps = {
        "seal": _("1 seal"),
        "choose": _("2 choose"),
        "refit": _("3 keep"),
        "test": _("4 test"),
    }
    lab = Lab("recipe", _("Folds choose, the test set judges"))
    lab.choice("step", _("Step"), steps, steps.__getitem__)
    lab.on_paper(step="test")
    figure = lab.sketch(_("The people whom each step uses"), 372)
    names = {k: _("model {letter}", letter=letter) for k, letter in zip(means, "ABC", strict=True)}
    middles = dict(zip(means, (56, 172, 288), strict=True))

    @figure.draw
    def everyone(ax: Axes) -> None:
        card(ax, 2, 24, 342, 92, WASH)
        card(ax, 350, 24, 438, 92, RED, alpha=0.15)
        ax.text(2, 16, _("400 people to work with"), **BOLD)
        ax.text(394, 16, _("100 test"), color=RED, **MIDDLE, **BOLD)
        for rows, left, pitch in [(rest[::10], 16, 16.4), (test[::10], 362, 16)]:
            column, row = np.divmod(np.arange(len(rows)), 2)
            patients(ax, left + pitch * column, 43 + 29 * row, y[rows])
        ax.text(2, 118, _("A figure is ten people. A line is one fit."), color=MUTED)

    @lab.draws(figure, travels=True)
    def fits(ax: Axes, step: str) -> None:
        for x in middles.values():
            lanes(ax, Box(x - 52, 166, x + 52, 236), 5, {"seal": 0.5, "choose": 1}.get(step, 0.15))

    @lab.draws(figure)
    def verdicts(ax: Axes, step: str) -> None:
        reached = [*steps].index(step)
        for k, x in middles.items():
            look = BOLD if k == best and reached else dict(color=MUTED)
            ax.text(x, 154, names[k], size=16, **MIDDLE, **look)
            if reached:
                words = _("mean {score}", score=two_decimals(means[k]))
                ax.text(x, 254, words, **MIDDLE, **{"color": GOLD} | look)
        if reached:
            card(ax, middles[best] - 56, 132, middles[best] + 56, 263, "none", ec=INK, lw=2)
        card(ax, 2, 308, 342, 368, INK if reached >= 2 else PAPER, ec=FAINT)
        card(ax, 350, 308, 438, 368, PAPER, ec=RED if step == "test" else FAINT, lw=2)
        if reached >= 2:
            arrow_down(ax, [middles[best]] * 2, [263, 304])
            words = _("{model}, fit on all 400", model=names[best])
            ax.text(172, 343, words, color=PAPER, size=16, **MIDDLE, **BOLD)
        else:
            ax.plot([172, 172], [264 if reached else 242, 304], color=FAINT, ls="--")
            ax.text(172, 343, _("the model to keep"), color=MUTED, **MIDDLE)
        if step == "test":
            arrow_down(ax, [394, 394], [92, 304], RED)
            ax.text(394, 346, final, size=22, **MIDDLE, **BOLD)
        else:
            padlock(ax, 394, 112)
            ax.text(394, 343, _("its score"), color=MUTED, **MIDDLE)

    @lab.sentence
    def meaning(step: str) -> str:
        return {
            "seal": _("Of 500 people, 100 are set aside as the test set before anything is fit."),
            "choose": _(
                "Each model is fit five times on the same folds. The yellow blocks are "
                "validation sets, and the best mean wins."
            ),
            "refit": _(
                "All fifteen fits are thrown away. The winner is fit once more, on all 400 people."
            ),
            "test": _(
                "That one model meets the test set, once. Its accuracy of {score} is the number "
                "to report.",
                score=final,
            ),
        }[step]

    return lab
