"""Replay sketches on matplotlib, which writes PNG, PDF and SVG files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names

from .palette import WIDTH
from .sketch import Draw, Sketch
from .style import style

CHINESE = [
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
]
MARGIN = 10


def chinese_fonts() -> list[str]:
    """Those that are installed. Matplotlib's own font has no Chinese."""
    installed = get_font_names()
    return [name for name in CHINESE if name in installed]


def replay(draws: Iterable[Draw], ax: Axes) -> None:
    """As in SVG, what is drawn later lies on top. Left alone, matplotlib puts fills under lines."""
    for draw in draws:
        draw(ax)
    for artist in (*ax.lines, *ax.patches, *ax.texts):
        artist.set_zorder(1)


def save(sketches: Sequence[Sketch], path: Path) -> None:
    """The sketches side by side."""
    fonts = ["DejaVu Sans", *chinese_fonts()]
    height = max(each.height for each in sketches)
    with style({"font.family": fonts, "text.parse_math": False}):
        figure = Figure(((WIDTH + 2 * MARGIN) * len(sketches) / 72, (height + 2 * MARGIN) / 72))
        for index, sketch in enumerate(sketches):
            ax = figure.add_axes((index / len(sketches), 0, 1 / len(sketches), 1))
            ax.set(xlim=(-MARGIN, WIDTH + MARGIN), ylim=(height + MARGIN, -MARGIN))
            ax.set_axis_off()
            replay(sketch.fixed, ax)
        figure.savefig(path, dpi=200)
