"""One set of fixed axes, as wide as a phone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from html import escape
from threading import RLock
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler

from . import svg
from .palette import BLUE, FAINT, GREEN, INK, MUTED, ORANGE, PINK, themed

WIDTH = 340
STYLE: dict[Any, Any] = {
    "font.size": 12,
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
    "grid.color": FAINT,
    "xtick.major.pad": 6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 11.5,
    "ytick.labelsize": 11.5,
    "lines.linewidth": 2,
    "legend.frameon": False,
}
# The style is global, and JupyterLab moves labs on one thread while it runs cells on another.
_drawing = RLock()


@contextmanager
def style() -> Iterator[None]:
    """A context in which matplotlib draws in the book's style."""
    with _drawing, mpl.rc_context(STYLE):
        yield


class Panel:
    """`panel.ax` is ordinary matplotlib axes. Keywords go to `ax.set`; margins are in pixels."""

    def __init__(
        self,
        title: str,
        *,
        height: int = 240,
        left: int = 44,
        right: int = 16,
        top: int = 32,
        bottom: int = 45,
        **settings: Any,
    ) -> None:
        self.title, self.height = title, height
        with style():
            figure = Figure(figsize=(WIDTH / 72, height / 72), dpi=72, frameon=False)
            figure.text(2 / WIDTH, 1 - 15 / height, title, weight="bold", size=12)
            inner = (WIDTH - left - right) / WIDTH, (height - top - bottom) / height
            self.ax = figure.add_axes((left / WIDTH, bottom / height, *inner))
            self.ax.set(**settings)
            self.ax.spines["left"].set_visible(len(self.ax.get_yticks()) > 0)
            self.ax.spines["bottom"].set_visible(len(self.ax.get_xticks()) > 0)

    def key(self, entries: dict[str, dict[str, Any]]) -> None:
        """Name each style of line or mark, in a row under the title. Needs `top=50`."""
        with style():
            self.ax.figure.legend(
                [Line2D([], [], **look) for look in entries.values()],
                list(entries),
                loc="upper left",
                bbox_to_anchor=(0, 1 - 20 / self.height),
                ncols=len(entries),
                fontsize=11.5,
                borderaxespad=0,
                columnspacing=0.9,
                handlelength=1.5,
                handletextpad=0.4,
            )

    @cached_property
    def background(self) -> str:
        """Everything on the axes so far. From here on the limits are fixed."""
        with style():
            self.ax.set(xlim=self.ax.get_xlim(), ylim=self.ax.get_ylim())
            return svg.render([self.ax.figure], WIDTH, self.height)

    def frame(self, draw: Callable[..., Any]) -> str:
        """Only what `draw(ax)` adds. The axes are left as they were."""
        _ = self.background
        with style():
            before = set(self.ax.get_children())
            try:
                self.ax.set_prop_cycle(None)
                draw(self.ax)
                added = [artist for artist in self.ax.get_children() if artist not in before]
                return svg.render(added, WIDTH, self.height)
            finally:
                for artist in set(self.ax.get_children()) - before:
                    artist.remove()
                self.ax.containers.clear()

    def html(self, prefix: str, layers: str = "", attributes: str = "") -> str:
        return (
            f'<svg class="ev-panel" viewBox="0 0 {WIDTH} {self.height}" role="img" '
            f'aria-label="{escape(self.title)}" style="fill:{themed(INK)}" '
            f'stroke-linejoin="round" {attributes}>'
            f"{svg.for_page(self.background, prefix)}{layers}</svg>"
        )
