"""Fixed matplotlib axes, for a lab of your own."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import RLock
from typing import Any

import matplotlib as mpl
from matplotlib.category import StrCategoryFormatter
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogFormatter, NullFormatter

from ..text.writing import width
from . import svg
from .palette import BLUE, FAINT, GREEN, INK, MUTED, ORANGE, PINK, TEXT, WIDTH
from .sketch import Draw

STYLE: dict[Any, Any] = {
    "font.size": TEXT,
    "text.color": INK,
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "evalcore",
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PINK]),
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.limits": (-5, 9),
    "axes.formatter.useoffset": False,
    "grid.color": FAINT,
    "xtick.major.pad": 6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "date.converter": "concise",
}
# The style is global, and JupyterLab moves labs on one thread while it runs cells on another.
_drawing = RLock()


@contextmanager
def style() -> Iterator[None]:
    """A context in which matplotlib draws in the book's style."""
    with _drawing, mpl.rc_context(STYLE):
        yield


class Panel:
    """`panel.ax` is ordinary matplotlib axes. Keywords go to `ax.set`; margins are in pixels.

    The left margin grows to fit the tick labels.
    """

    def __init__(
        self,
        title: str,
        *,
        height: int = 290,
        left: int = 0,
        right: int = 20,
        top: int = 34,
        bottom: int = 50,
        **settings: Any,
    ) -> None:
        self.title, self.height, self._margins = title, height, (left, right, top, bottom)
        with style():
            figure = Figure(figsize=(WIDTH / 72, height / 72), dpi=72, frameon=False)
            figure.text(2 / WIDTH, 1 - 16 / height, title, weight="bold")
            self.ax = figure.add_axes((0, 0, 1, 1))
            self.ax.set(**settings)

    @contextmanager
    def _trying(self, draw: Draw) -> Iterator[list[Any]]:
        """The artists that `draw(ax)` adds, which are then taken away."""
        with style():
            before = set(self.ax.get_children())
            try:
                self.ax.set_prop_cycle(None)
                draw(self.ax)
                yield [artist for artist in self.ax.get_children() if artist not in before]
            finally:
                for artist in set(self.ax.get_children()) - before:
                    artist.remove()
                self.ax.containers.clear()

    def make_room(self, first: Iterable[Draw], everything: Iterable[Draw]) -> None:
        """Where limits were not set, or an axis has names, the axes must see every frame first."""
        for draw in first:
            with self._trying(draw):
                pass
        axes = self.ax.xaxis, self.ax.yaxis
        named = any(isinstance(axis.get_major_formatter(), StrCategoryFormatter) for axis in axes)
        if named or self.ax.get_autoscalex_on() or self.ax.get_autoscaley_on():
            for draw in everything:
                with self._trying(draw):
                    pass

    @cached_property
    def background(self) -> str:
        """Everything on the axes so far. From here on the limits and margins are fixed."""
        ax, (left, right, top, bottom) = self.ax, self._margins
        with style():
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
            for axis, side in [(ax.xaxis, "bottom"), (ax.yaxis, "left")]:
                ax.spines[side].set_visible(len(axis.get_ticklocs()) > 0)
                if isinstance(axis.get_major_formatter(), LogFormatter):  # which writes TeX
                    axis.set_major_formatter("{x:,g}")
                    axis.set_minor_formatter(NullFormatter())
            names = [label.get_text() for label in ax.get_yticklabels()]
            needed = 0.64 * TEXT * max(map(width, names)) + 10 if names else 0
            left = max(left, round(needed) + 24 * bool(ax.get_ylabel()))
            inner = (WIDTH - left - right) / WIDTH, (self.height - top - bottom) / self.height
            ax.set_position((left / WIDTH, bottom / self.height, *inner))
            return svg.render([ax.figure], WIDTH, self.height)

    def frame(self, draw: Draw) -> str:
        """Only what `draw(ax)` adds. The axes are left as they were."""
        _ = self.background
        with self._trying(draw) as added:
            return svg.render(added, WIDTH, self.height)

    def pixels(self, xs: Iterable[float]) -> list[float]:
        _ = self.background
        return self.ax.transData.transform([(x, 1) for x in xs])[:, 0].round(1).tolist()
