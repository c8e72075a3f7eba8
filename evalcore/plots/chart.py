"""A titled plot whose marks are in the data's units: as a sketch, or on the reader's own axes."""

from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array

from .._support.phrases import heading
from ..text.writing import shortened
from .drawing import BOLD, Axes, Box, InBox, Ticks, limits, room, round_ticks
from .palette import INK, WIDTH
from .sketch import Draw, Sketch

MOST_MARKS = 2000


class Chart(NamedTuple):
    """`marks` is given an `InBox` or matplotlib's axes, where `legend` is the place for one."""

    title: str
    names: tuple[str, str]
    marks: Draw
    legend: str = ""

    def in_box(self, box: Box, x_ticks: Ticks, y_ticks: Ticks) -> Sketch:
        sketch = Sketch(self.title, int(box.bottom) + 44)

        @sketch.draw
        def everything(ax: Axes) -> None:
            ax.text(2, 16, self.title, **BOLD)
            across, up = (shortened(heading(name), 36) for name in self.names)
            box.x_axis(ax, x_ticks, across)
            box.y_axis(ax, y_ticks, up)
            self.marks(InBox(box, ax))

        return sketch

    def around(self, xs: Array, ys: Array, x_ticks: Ticks | None = None, extra: int = 0) -> Sketch:
        """In a box that holds these values, with `extra` pixels left free under the title."""
        xlim, ylim = limits(xs), limits(ys)
        y_ticks = round_ticks(*ylim)
        left = 12 + max(map(room, y_ticks.values()), default=0)
        box = Box(left, 54 + extra, WIDTH - 12, 286 + extra, xlim, ylim)
        return self.in_box(box, x_ticks or round_ticks(*xlim), y_ticks)


def on_own_axes(ax: Any, *charts: Chart, main: int = 0) -> Any:
    """`ax` holds an Axes or None for each chart, or is one Axes for the chart numbered `main`."""
    import matplotlib.axes  # only now, because the page's Python has none

    from .export import chinese_fonts

    is_one = isinstance(ax, matplotlib.axes.Axes)
    axes = [ax] if is_one else list(np.array(ax, object).flat)
    wanted = [charts[main]] if is_one else charts
    places = [(each, chart) for each, chart in zip(axes, wanted, strict=False) if each is not None]
    are_axes = places and all(isinstance(each, matplotlib.axes.Axes) for each, _chart in places)
    if not are_axes or len(axes) != len(wanted):
        pair = ", or a pair of them" * (len(charts) == 2)
        raise ValueError(f"ax must be one matplotlib Axes{pair}, as `plt.subplots` gives.")
    fallbacks = chinese_fonts()
    for each, chart in places:
        chart.marks(each)
        each.set(title=chart.title, xlabel=chart.names[0], ylabel=chart.names[1])
        if chart.legend:
            each.legend(loc=chart.legend)
        for text in each.findobj(matplotlib.text.Text):
            text.set_fontfamily([*dict.fromkeys([*text.get_fontfamily(), *fallbacks])])
    return ax


def few_enough(plot: Axes, *columns: Array) -> Array:
    """Rows to draw: all of them or, in a box, an even sample with each column's extremes."""
    n = len(columns[0])
    if not isinstance(plot, InBox):
        return np.arange(n)
    rows = np.linspace(0, n - 1, min(n, MOST_MARKS)).astype(int)
    return np.union1d(rows, [end for c in columns for end in (c.argmin(), c.argmax())])


def ink(plot: Axes) -> Any:
    """The colour of its text, which on the reader's axes may be white."""
    return INK if isinstance(plot, InBox) else plot.title.get_color()


def dot_size(marks: int) -> float:
    return 7 if marks <= 60 else 4.5 if marks <= 400 else 3
