"""Matplotlib artists as small pieces of SVG that can share a page."""

import re
import warnings
from collections.abc import Iterable
from io import StringIO

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG

from .palette import themed

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
TAG = re.compile(r"<[a-z][^>]*>")  # only tags are rewritten, never the text between them
NEEDLESS = re.compile(r'font-family: [^;"]*;? ?| transform="rotate\(-?0 [^"]*"')
COORDINATES = re.compile(r' (?:d|x|y|width|height)="[^"]*"')
EXTRA_DIGITS = re.compile(r"(?<=\.\d)\d+")
ID = re.compile(r'( id="|href="#|url\(#)')
COLOUR = re.compile(r"(?<=: )#[0-9a-f]{6}")


class _Renderer(RendererSVG):
    """Leaves out the named group that matplotlib puts around each artist."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass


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


def with_prefix(svg: str, prefix: str) -> str:
    """The same picture with ids that no other piece on the page has."""
    return TAG.sub(lambda tag: ID.sub(rf"\g<1>{prefix}-", tag[0]), svg)


def for_page(svg: str, prefix: str) -> str:
    """The same picture with its own ids, in colours that follow light and dark mode."""
    svg = TAG.sub(lambda tag: COLOUR.sub(lambda colour: themed(colour[0]), tag[0]), svg)
    return with_prefix(svg, prefix)
