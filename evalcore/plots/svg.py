"""Matplotlib artists as small pieces of SVG that can share a page."""

import re
import warnings
from collections.abc import Iterable
from io import StringIO
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex, to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Transform

from .markup import TAG

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
COMMANDS = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE3: "q", Path.CURVE4: "c"}
NEEDLESS = re.compile(r'font-family: [^;"]*;? ?| transform="rotate\(-?0 [^"]*"')
COORDINATES = re.compile(r' (?:d|x|y|width|height)="[^"]*"')
EXTRA_DIGITS = re.compile(r"(?<=\.\d)\d+")


class _Renderer(RendererSVG):
    """Makes few elements, because a browser's time goes by their number."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        """All the marks of one `plot` call as one path, with the same outline from each point."""
        points = trans.transform(path.vertices)
        shown, clip = np.isfinite(points).all(axis=1), gc.get_clip_rectangle()
        if clip is not None:
            shown &= ((points >= clip.min - 0.5) & (points <= clip.max + 0.5)).all(axis=1)
        outline = _relative_outline(marker_path, marker_trans.frozen().scale(1, -1))
        marks = "".join(
            f"M{x:.1f} {self.height - y:.1f}{outline}" for x, y in points[shown].tolist()
        )
        if marks and outline:
            style = [_paint("fill", rgbFace), _paint("stroke", gc.get_rgb())]
            style.append(f"stroke-width: {gc.get_linewidth():.2g}")
            self.writer.element("path", d=marks, style="; ".join(style))


def _relative_outline(shape: Path, transform: Transform) -> str:
    commands, pen, start = [], np.zeros(2), np.zeros(2)
    for numbers, code in shape.iter_segments(transform, simplify=False):
        if code == Path.CLOSEPOLY:
            commands.append("z")
            pen = start
            continue
        points = numbers.reshape(-1, 2).round(1)
        commands.append(
            COMMANDS[code] + " ".join(f"{step:zg}" for step in (points - pen).round(1).flat)
        )
        pen = points[-1]
        start = pen if code == Path.MOVETO else start
    return "".join(commands)


def _paint(part: str, colour: Any) -> str:
    if colour is None:
        return f"{part}: none"
    opacity = to_rgba(colour)[3]
    return f"{part}: {to_hex(colour)}" + (f"; {part}-opacity: {opacity:.2g}" if opacity < 1 else "")


def render(artists: Iterable[Artist], width: float, height: float) -> str:
    """The artists' SVG elements, in the page's font, to a tenth of a pixel."""
    file = StringIO()
    renderer = _Renderer(width, height, file, metadata=NO_METADATA)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser supplies the glyphs
        for artist in sorted(artists, key=Artist.get_zorder):
            artist.draw(renderer)
    renderer.finalize()
    body = file.getvalue().split("</defs>", 1)[1].rsplit("</svg>", 1)[0]
    return re.sub(r">\s*\n\s*<", "><", TAG.sub(_shortened, body)).strip()


def _shortened(tag: re.Match[str]) -> str:
    short = NEEDLESS.sub("", tag[0].replace("\n", "")).replace("xlink:href", "href")
    return COORDINATES.sub(lambda found: EXTRA_DIGITS.sub("", found[0]), short)
