"""Diagrams that need no data."""

from ..text.words import _
from .drawing import BOLD, MIDDLE, Axes, arrow_down, block
from .palette import BLUE, GREEN, MUTED, ORANGE, PAPER
from .picture import Picture
from .sketch import Sketch


def nested() -> Picture:
    """One outer fold of nested cross-validation."""
    sketch = Sketch(_("Nested cross-validation"), 280)

    @sketch.draw
    def diagram(ax: Axes) -> None:
        ax.text(2, 16, _("Outer folds judge. Here is one of them."), **BOLD)
        block(ax, 2, 28, 326, 58, BLUE)
        block(ax, 330, 28, 438, 58, GREEN)
        ax.text(164, 48, _("rows to choose and fit with"), color=PAPER, **MIDDLE)
        ax.text(384, 48, _("held out"), color=PAPER, **MIDDLE)
        arrow_down(ax, [300, 300], [62, 104])
        ax.text(2, 96, _("Inner folds choose."), **BOLD)
        for lane in range(3):
            for part in range(3):
                colour = ORANGE if part == lane else BLUE
                block(
                    ax, 2 + 109 * part, 108 + 26 * lane, 108 + 109 * part, 130 + 26 * lane, colour
                )
            ax.text(55 + 109 * lane, 124 + 26 * lane, _("validation"), color=PAPER, **MIDDLE)
        arrow_down(ax, [300, 300], [186, 222])
        ax.text(2, 214, _("The winner is refit."), **BOLD)
        block(ax, 2, 226, 326, 256, BLUE)
        ax.text(164, 246, _("all of those rows"), color=PAPER, **MIDDLE)
        ax.plot([384, 384], [62, 222], color=MUTED, ls=":")
        block(ax, 330, 226, 438, 256, GREEN)
        ax.text(384, 246, _("scored"), color=PAPER, **MIDDLE)

    return Picture(sketch)
