"""A matplotlib figure in a lab of your own. Each state is drawn on a fresh copy of it."""

import copyreg
import warnings
from ast import literal_eval
from copy import deepcopy
from io import StringIO
from itertools import count
from typing import Any

from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from ...plots.palette import BLUE, FAINT, GREEN, MUTED, ORANGE, PAPER, PINK, TEXT, WIDTH
from ...plots.sketch import Draw
from ...plots.style import style

AXES = {
    "axes.facecolor": PAPER,
    "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PINK]),
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.titlesize": TEXT,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "date.converter": "concise",
}
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
MISSING_LETTER = "Glyph .* missing"

# An axis of categories holds a count, which Python 3.14 and later must be told how to copy.
copyreg.pickle(count, lambda each: (count, literal_eval(f"({repr(each)[len('count(') : -1]},)")))


class Panel:
    """`panel.ax` is ordinary matplotlib axes. `height` is in pixels; the rest go to `ax.set`."""

    def __init__(self, title: str, *, height: int = 290, **settings: Any) -> None:
        self.title, self.height = title, height
        with style(AXES):
            self.ax: Any = Figure((WIDTH / 72, height / 72), 72, layout="constrained").subplots()
            self.ax.set_title(title, wrap=True)
            self.ax.set(**settings)

    def drawn(self, draw: Draw) -> tuple[str, Any]:
        """The SVG of a copy of the figure after `draw(ax)`, and that copy's axes."""
        with style(AXES):
            self.ax.get_xlim()  # which settles the limits, or reading them would count as a change
            self.ax.figure.stale = False
            draw(ax := deepcopy(self.ax))
            if self.ax.figure.stale:
                raise ValueError(
                    f"A function that draws on {self.title!r} changed panel.ax, which every state "
                    "shares. Draw on the ax that the function is given."
                )
            if ax.figure.get_facecolor()[3] < 1:  # what lies behind must not show through
                ax.figure.patch.set(facecolor=PAPER, alpha=1)
            return _svg(ax.figure), ax


def _svg(figure: Figure) -> str:
    """If matplotlib's font lacks a letter, as with Chinese, the browser's fonts set the text."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", MISSING_LETTER)
        try:
            return _saved(figure, letters="path")
        except UserWarning:
            warnings.filterwarnings("ignore", MISSING_LETTER)
            return _saved(figure, letters="none")


def _saved(figure: Figure, letters: str) -> str:
    with style({"svg.fonttype": letters}):
        figure.savefig(file := StringIO(), format="svg", dpi=144, metadata=NO_METADATA)
    return file.getvalue()
