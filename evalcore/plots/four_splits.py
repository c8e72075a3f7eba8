"""The picture of one method on four kinds of split."""

import numpy as np
from numpy import ndarray as Array

from ..datasets import clinic
from ..metrics import accuracy
from ..models import nearest_neighbours
from ..splits import holdout
from ..text.words import _
from ..text.writing import written
from .drawing import BOLD, Axes, Box, key, strokes
from .palette import FAINT, GREY, INK, RED, mark
from .picture import Picture
from .sketch import Sketch
from .things import people


def four_splits() -> Picture:
    """Four hundred people in order of arrival, of whom the later half are noisier."""
    halves = clinic(200, noise=4, seed=2), clinic(200, noise=16, seed=3)
    X, y = map(np.concatenate, zip(*halves, strict=True))
    rows = np.arange(len(y))
    splits: dict[str, list] = {
        _("Shuffle, and train on 90%"): [holdout(len(y), 0.1, seed=seed) for seed in range(20)],
        _("Shuffle, and train on 10%"): [holdout(len(y), 0.9, seed=seed) for seed in range(20)],
        _("Train on the first 90%"): [(rows[:360], rows[360:])],
        _("Train on the last 90%"): [(rows[40:], rows[:40])],
    }

    def score(train: Array, test: Array) -> float:
        return accuracy(y[test], nearest_neighbours(25)(X[train], y[train])(X[test]))

    sketch = Sketch(_("One method, four ways to split"), 318)
    line = Box(224, 0, 428, 274, (0.45, 1))

    @sketch.draw
    def diagram(ax: Axes) -> None:
        key(ax, 2, 16, _("training"), GREY)
        key(ax, 108, 16, _("test"), RED)
        line.x_axis(ax, {0.5: "0.5", 0.75: "0.75", 1: "1"}, _("test accuracy"))
        for top, (name, each) in zip(range(48, 260, 58), splits.items(), strict=True):
            scores, train = [score(*split) for split in each], each[0][0]
            shuffled = len(each) > 1
            ax.text(2, top, name, **BOLD)
            if shuffled:  # a shuffle of ten stands for one of them all
                trains = np.isin(range(10), holdout(10, 10 - len(train) // 40).train)
            else:
                trains = np.isin(rows[::40], train)
            for these, colour in [(trains, GREY), (~trains, RED)]:
                people(ax, 10 + 19 * np.flatnonzero(these), np.full(these.sum(), top + 21), colour)
            strokes(ax, line.left, top + 19, line.right, top + 19, FAINT)
            heights = top + 19 + np.linspace(-7, 7, len(each)) * shuffled
            ax.plot(line.x(scores), heights, **mark(INK, size=6 if shuffled else 11))
            low, high = written(min(scores), 2), written(max(scores), 2)
            ax.text(
                438, top, _("{low} to {high}", low=low, high=high) if shuffled else low, ha="right"
            )

    return Picture(sketch)
