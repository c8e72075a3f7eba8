"""The book's look, as matplotlib settings."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import RLock
from typing import Any

import matplotlib as mpl

from .palette import INK, PAPER, TEXT

STYLE: dict[Any, Any] = {
    "font.size": TEXT,
    "text.color": INK,
    "text.usetex": False,
    "figure.facecolor": PAPER,
    "lines.linewidth": 2,
    "savefig.bbox": "standard",
    "savefig.facecolor": "auto",
    "savefig.transparent": False,
    "svg.fonttype": "path",
    "svg.hashsalt": "evalcore",
}
# The settings are global, and JupyterLab moves labs on one thread while it runs cells on another.
_drawing = RLock()


@contextmanager
def style(changes: Mapping[Any, Any]) -> Iterator[None]:
    """A context in which matplotlib draws in the book's style."""
    with _drawing, mpl.rc_context({**STYLE, **changes}):
        yield
