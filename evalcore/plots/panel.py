"""One set of fixed axes, as wide as a phone."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from html import escape
from threading import RLock
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler
from matplotlib.transforms import IdentityTransform

from .._support.writing import shortened, width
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
    "date.converter": "concise",
}
# The style is global, and JupyterLab moves labs on one thread while it runs cells on another.
_drawing = RLock()


@contextmanager
def style() -> Iterator[None]:
    """A context in which matplotlib draws in the book's style."""
    with _drawing, mpl.rc_context(STYLE):
        yield


def key_places(names: Iterable[str]) -> list[tuple[str, float, int]]:
    """Each name of a key, cut to fit, with its x and its row."""
    places, x, row = [], 2.0, 0
    for name in (shortened(name, 38) for name in names):
        room = 28 + 6.6 * width(name)
        if x + room > WIDTH + 8:
            x, row = 2, row + 1
        places.append((name, x, row))
        x += room
    return places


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
        """Name each style of line or mark under the title. Each row needs 18 more of `top`."""
        figure = self.ax.figure
        with style():
            for (name, x, row), look in zip(key_places(entries), entries.values(), strict=True):
                y = self.height - 30 - 18 * row
                xs = [x + 8] if "marker" in look else [x, x + 16]
                figure.add_artist(Line2D(xs, [y] * len(xs), transform=IdentityTransform(), **look))
                figure.text(x + 20, y - 4, name, size=11.5, transform=IdentityTransform())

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
