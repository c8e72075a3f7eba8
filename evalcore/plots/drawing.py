"""The few shapes that the book's figures share. Coordinates are pixels from the top left."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any

import numpy as np

from ..text.writing import width
from .palette import FAINT, INK, MUTED, TEXT, WIDTH, mark

Axes = Any  # matplotlib's, or the stand-in for it
Ticks = Mapping[float, str]
UNIT: Ticks = {0: "0", 0.5: "0.5", 1: "1"}
BOLD: dict[str, Any] = {"weight": "bold"}
MIDDLE: dict[str, Any] = {"ha": "center"}


def room(text: str) -> float:
    """About the most pixels that this text takes."""
    return 0.62 * TEXT * width(text)


def block(ax: Axes, x0: Any, y0: Any, x1: Any, y1: Any, fc: str, **more: Any) -> None:
    """One rectangle, or one for each item of the arrays."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(*np.atleast_1d(x0, y0, x1, y1), np.nan)
    xs, ys = np.column_stack([x0, x1, x1, x0, x0, gap]), np.column_stack([y0, y0, y1, y1, y0, gap])
    ax.fill(xs.ravel()[:-1], ys.ravel()[:-1], fc=fc, **more)


def card(ax: Axes, x0: Any, y0: Any, x1: Any, y1: Any, fc: str, **more: Any) -> None:
    """A rectangle with round corners."""
    r = min(8, (x1 - x0) / 2, (y1 - y0) / 2)
    turn = np.linspace(0, np.pi / 2, 4) + np.arange(4)[:, None] * np.pi / 2
    xs = np.array([x1 - r, x0 + r, x0 + r, x1 - r])[:, None] + r * np.cos(turn)
    ys = np.array([y1 - r, y1 - r, y0 + r, y0 + r])[:, None] + r * np.sin(turn)
    ax.fill(xs.ravel(), ys.ravel(), fc=fc, **more)


def strokes(ax: Axes, x0: Any, y0: Any, x1: Any, y1: Any, color: str, **more: Any) -> None:
    """One straight line, or one for each item of the arrays."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(*np.atleast_1d(x0, y0, x1, y1), np.nan)
    xs, ys = np.column_stack([x0, x1, gap]), np.column_stack([y0, y1, gap])
    ax.plot(xs.ravel(), ys.ravel(), color=color, **more)


def key(ax: Axes, x: float, y: float, name: str, colour: str, alpha: float = 1) -> None:
    """A patch of an area's colour, and its name."""
    block(ax, x, y - 12, x + 14, y + 2, colour, alpha=alpha)
    ax.text(x + 19, y, name)


def arrow_down(ax: Axes, xs: Sequence[float], ys: Sequence[float], color: str = INK) -> None:
    ax.plot(xs, ys, color=color)
    ax.plot(xs[-1], ys[-1] - 3, **mark(color, "v", size=8))


def apart(ys: Iterable[float], top: float, bottom: float) -> list[float]:
    """Baselines for labels that want to be at these heights, moved so that none overlap."""
    wanted, line = np.nan_to_num(list(ys), nan=top) + 5, TEXT + 3
    order = np.argsort(wanted, kind="stable")
    below = line * np.arange(len(order))
    packed = np.maximum.accumulate(np.maximum(wanted[order], top) - below)
    return (np.minimum(packed, bottom - below[-1]) + below)[np.argsort(order)].tolist()


def round_step(span: float, steps: int) -> float:
    """1, 2 or 5 times a power of ten, of which at most `steps` cover the span."""
    unit = 10.0 ** floor(log10(span / steps))
    return next(unit * times for times in (1, 2, 5, 10) if span / (unit * times) <= steps + 1e-9)


def limits(*columns: Any) -> tuple[float, float]:
    low, high = min(float(np.min(c)) for c in columns), max(float(np.max(c)) for c in columns)
    pad = 0.04 * (high - low or abs(high) or 1)
    return low - pad, high + pad


def round_ticks(low: float, high: float, steps: int = 5) -> Ticks:
    step, commas = round_step(high - low, steps), "," * (max(-low, high) >= 10_000)  # not in years
    ticks = {
        n * step: f"{n * step:z{commas}.12g}"
        for n in range(ceil(low / step), floor(high / step) + 1)
    }
    crowded = steps > 2 and sum(room(text) + 10 for text in ticks.values()) > 300
    return round_ticks(low, high, steps - 1) if crowded else ticks


@dataclass(frozen=True)
class Box:
    """A plot's place in a figure, and the values at its edges."""

    left: float
    top: float
    right: float
    bottom: float
    xlim: tuple[float, float] = (0, 1)
    ylim: tuple[float, float] = (0, 1)

    def x(self, value: Any) -> Any:
        share = (np.asarray(value, float) - self.xlim[0]) / (self.xlim[1] - self.xlim[0])
        return self.left + share * (self.right - self.left)

    def y(self, value: Any) -> Any:
        share = (np.asarray(value, float) - self.ylim[0]) / (self.ylim[1] - self.ylim[0])
        return self.bottom + share * (self.top - self.bottom)

    def plot(self, ax: Axes, x: Any, y: Any, **look: Any) -> None:
        ax.plot(self.x(x), self.y(y), **look)

    def grid(self, ax: Axes, levels: Sequence[float]) -> None:
        strokes(ax, self.left, self.y(levels), self.right, self.y(levels), FAINT, lw=1)

    def x_axis(self, ax: Axes, ticks: Ticks, name: str = "") -> None:
        at = self.x(list(ticks))
        strokes(ax, self.left, self.bottom, self.right, self.bottom, MUTED, lw=1)
        strokes(ax, at, self.bottom, at, self.bottom + 4, MUTED, lw=1)
        for x, text in zip(at, ticks.values(), strict=True):
            x = min(x, WIDTH - room(text) / 2)
            ax.text(x, self.bottom + 20, text, color=MUTED, **MIDDLE)
        ax.text((self.left + self.right) / 2, self.bottom + 38, name, color=MUTED, **MIDDLE)

    def y_axis(self, ax: Axes, ticks: Ticks, name: str = "") -> None:
        """The name stands level, above the axis."""
        at = self.y(list(ticks))
        strokes(ax, self.left, self.top, self.left, self.bottom, MUTED, lw=1)
        strokes(ax, self.left - 4, at, self.left, at, MUTED, lw=1)
        for y, text in zip(at, ticks.values(), strict=True):
            ax.text(self.left - 7, y + 5, text, color=MUTED, ha="right")
        start = self.left - 7 - max(map(room, ticks.values()), default=0)
        ax.text(max(start, 2), self.top - 13, name, color=MUTED)


@dataclass(frozen=True)
class InBox:
    """Takes marks in the data's units, as matplotlib's axes do, and draws them in a box."""

    box: Box
    ax: Axes

    def plot(self, x: Any, y: Any, label: str = "", **look: Any) -> None:
        self.box.plot(self.ax, x, y, **look)

    def axhline(self, y: float, **look: Any) -> None:
        self.plot(self.box.xlim, [y, y], **look)

    def fill(self, x: Any, y: Any, **look: Any) -> None:
        self.ax.fill(self.box.x(x), self.box.y(y), **look)

    def text(self, x: float, y: float, text: str, *, va: str, clip_on: bool, **look: Any) -> None:
        self.ax.text(self.box.x(x), self.box.y(y) + (5 if va == "center" else 0), text, **look)
