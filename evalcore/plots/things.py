"""What the cases are drawn as: people, envelopes and dinners. `size` is a width in pixels."""

from typing import Any

import numpy as np

from .drawing import Axes, block, card
from .palette import BLUE, GREY, INK, PAPER, RED, Look, mark

BODY = [(-0.8, -1), (0.8, -1), (0.8, 0.25), (0.45, 0.7), (-0.45, 0.7), (-0.8, 0.25)]
CROSS = [(-1, 0), (1, 0), (0, 0), (0, 1), (0, -1), (0, 0)]
ENVELOPE = [(-1, 0.7), (1, 0.7), (1, -0.7), (-1, -0.7), (-1, 0.7), (1, 0.7), (0, -0.1)]
BOWL = [(-1, 0.1), (1, 0.1), (0.85, -0.4), (0.45, -0.8), (-0.45, -0.8), (-0.85, -0.4)]
RICE = [(-0.8, 0.25), (-0.6, 0.6), (-0.2, 0.8), (0.2, 0.8), (0.6, 0.6), (0.65, 0.5), (1, 1)]
RICE += [(0.72, 0.42), (0.8, 0.25)]


def people(ax: Axes, x: Any, y: Any, colour: str, size: float = 14, **look: Any) -> None:
    ax.plot(x, np.add(y, 0.32 * size), **mark(colour, BODY, size=size, **look))
    ax.plot(x, np.subtract(y, 0.4 * size), **mark(colour, size=size / 2, **look))


def patients(ax: Axes, x: Any, y: Any, ill: Any, size: float = 14, **look: Any) -> None:
    """The ill are blue and wear a cross. The healthy are grey."""
    x, y, ill = np.broadcast_arrays(*np.atleast_1d(x, y, np.asarray(ill, bool)))
    people(ax, x[~ill], y[~ill], GREY, size, **look)
    people(ax, x[ill], y[ill], BLUE, size, **look)
    if size >= 10:  # or the cross would hollow them out
        ax.plot(
            x[ill], y[ill] + 0.4 * size, **mark(PAPER, CROSS, size=size / 2, mew=size / 8, **look)
        )


def envelopes(ax: Axes, x: Any, y: Any, look: Look, size: float) -> None:
    edge = PAPER if look.filled else look.colour
    style = mark(look.colour, ENVELOPE, size=size, filled=look.filled, mec=edge, mew=size**0.5 / 3)
    ax.plot(x, y, **style)


def dinners(ax: Axes, x: Any, y: Any, size: float) -> None:
    ax.plot(x, y, **mark(INK, RICE, size=size, filled=False, mew=size / 18))
    ax.plot(x, y, **mark(BLUE, BOWL, size=size, mew=size / 12))


def padlock(ax: Axes, x: float, y: float) -> None:
    ax.plot(x, y - 7, **mark(RED, size=13, mfc="none", mew=3))
    card(ax, x - 11, y - 6, x + 11, y + 12, RED)
    block(ax, x - 1.2, y - 1, x + 1.2, y + 7, PAPER)
