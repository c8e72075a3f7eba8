"""A stand-in for matplotlib's `ax` that knows `plot`, `fill` and `text`, and writes SVG.

The book's figures need no more than these three. So they draw in the page's Python, which has no
matplotlib, and a frame takes well under a millisecond. `export.py` replays them on real axes.
"""

from collections.abc import Callable
from html import escape
from typing import Any

import numpy as np

from ..text.writing import visible
from .palette import INK, TEXT

Draw = Callable[[Any], Any]
CORNERS = {
    "s": [(-1, -1), (1, -1), (1, 1), (-1, 1)],
    "D": [(0, -1.4), (1.4, 0), (0, 1.4), (-1.4, 0)],
    "^": [(0, 1), (1, -1), (-1, -1)],
    "v": [(0, -1), (1, 1), (-1, 1)],
}
DASHES = {"-": "", "--": "; stroke-dasharray: 6 4", ":": "; stroke-dasharray: 2 3"}


def _points(x: Any, y: Any) -> list[str]:
    """Each as "x y", or "" where it is undefined."""
    pairs = zip(np.ravel(x).tolist(), np.ravel(y).tolist(), strict=True)
    return ["" if a != a or b != b else f"{round(a, 1):g} {round(b, 1):g}" for a, b in pairs]


def _lines(x: Any, y: Any) -> str:
    return "".join(
        f"M{run.strip()}"
        for run in " ".join(p or "|" for p in _points(x, y)).split("|")
        if run.strip()
    )


def _outline(marker: Any, r: float) -> str:
    if marker == "o":
        return f"m{-r:g} 0a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0"
    corners = (np.array(CORNERS[marker] if isinstance(marker, str) else marker) * [r, -r]).round(1)
    return "m" + " ".join(_points(*np.diff(corners, axis=0, prepend=0).T)) + "z"


class _Pen:
    """Takes matplotlib's own keywords. Coordinates are pixels from the top left."""

    def __init__(self) -> None:
        self.svg = ""

    def _path(
        self, d: str, fill: str, stroke: str, width: float, alpha: float, more: str = ""
    ) -> None:
        more += f"; stroke: {stroke}; stroke-width: {width:.2g}" if stroke != "none" else ""
        more += f"; opacity: {alpha}" if alpha < 1 else ""
        self.svg += f'<path d="{d}" style="fill: {fill}{more}"/>' if d else ""

    def plot(
        self,
        x: Any,
        y: Any,
        *,
        color: str,
        lw: float = 2,
        ls: str = "-",
        alpha: float = 1,
        **mark: Any,
    ) -> None:
        if ls:
            self._path(_lines(x, y), "none", color, lw, alpha, DASHES[ls])
        if mark:
            outline = _outline(mark["marker"], mark["ms"] / 2)
            marks = "".join(f"M{point}{outline}" for point in _points(x, y) if point)
            self._path(marks, mark["mfc"], mark["mec"], mark["mew"], alpha)

    def fill(
        self, x: Any, y: Any, *, fc: str, ec: str = "none", lw: float = 1.5, alpha: float = 1
    ) -> None:
        self._path(_lines(x, y).replace("M", "zM")[1:] + "z" * bool(np.size(x)), fc, ec, lw, alpha)

    def text(
        self,
        x: float,
        y: float,
        s: str,
        *,
        color: str = INK,
        ha: str = "left",
        size: float = TEXT,
        weight: str = "normal",
    ) -> None:
        style = {"left": "", "center": "text-anchor: middle; ", "right": "text-anchor: end; "}[ha]
        style += "font-weight: 700; " * (weight == "bold") + f"fill: {color}; font-size: {size}px"
        if s:
            self.svg += (
                f'<text x="{x:.0f}" y="{y:.0f}" style="{style}">{escape(visible(s), False)}</text>'
            )


class Sketch:
    """A figure of this height in pixels. `title` is for those who cannot see it."""

    def __init__(self, title: str, height: int) -> None:
        self.title, self.height, self.background = title, height, ""
        self.fixed: list[Draw] = []

    def draw(self, draw: Draw) -> None:
        """Add what never changes. Works as a decorator."""
        self.fixed.append(draw)
        self.background += self.frame(draw)

    def frame(self, draw: Draw) -> str:
        draw(pen := _Pen())
        return pen.svg
