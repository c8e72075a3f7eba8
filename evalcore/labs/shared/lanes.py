"""The picture of k folds."""

import numpy as np

from ...plots.drawing import Axes, Box, block, strokes
from ...plots.palette import GREY, PAPER, YELLOW


def lanes(ax: Axes, box: Box, k: int, alpha: float = 1) -> None:
    """`k` lanes of `k` blocks. In each lane, another block is held out."""
    x, y = box.x(np.linspace(0, 1, k + 1)), box.y(np.linspace(1, 0, k + 1))
    gap = 0.14 * (y[1] - y[0]) * (k <= 30)
    block(ax, box.left, y[:-1], box.right, y[1:] - gap, GREY, alpha=0.35 * alpha)
    block(ax, x[:-1], y[:-1], x[1:], y[1:] - gap, YELLOW, alpha=alpha)
    if k <= 10:
        strokes(ax, x[1:-1], box.top, x[1:-1], box.bottom, PAPER)
