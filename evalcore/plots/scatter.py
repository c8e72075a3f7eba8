"""A titled plot with round ticks, for any two columns of numbers."""

import numpy as np
from numpy import ndarray as Array

from ..text.writing import shortened
from .drawing import BOLD, Axes, Box, Ticks, limits, room, round_ticks
from .palette import WIDTH
from .sketch import Sketch

MOST_MARKS = 2000


def plot_area(
    title: str,
    xs: Array,
    ys: Array,
    names: tuple[str, str],
    *,
    extra: int = 0,
    x_ticks: Ticks | None = None,
) -> tuple[Sketch, Box]:
    """`extra` pixels are left free under the title."""
    xlim, ylim = limits(xs), limits(ys)
    y_ticks = round_ticks(*ylim)
    left = 12 + max(map(room, y_ticks.values()), default=0)
    sketch = Sketch(title, 330 + extra)
    box = Box(left, 54 + extra, WIDTH - 12, 286 + extra, xlim, ylim)

    @sketch.draw
    def axes(ax: Axes) -> None:
        ax.text(2, 16, title, **BOLD)
        box.x_axis(ax, x_ticks or round_ticks(*xlim), shortened(names[0], 36))
        box.y_axis(ax, y_ticks, shortened(names[1], 36))

    return sketch, box


def few_enough(*columns: Array) -> Array:
    """Rows to draw: all of them, or an even sample with each column's extremes."""
    n = len(columns[0])
    rows = np.linspace(0, n - 1, min(n, MOST_MARKS)).astype(int)
    return np.union1d(rows, [end for c in columns for end in (c.argmin(), c.argmax())])


def dot_size(marks: int) -> float:
    return 7 if marks <= 60 else 4.5 if marks <= 400 else 3
