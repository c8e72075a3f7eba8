"""Panels side by side: one image in a notebook, wrapping on the web."""

import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from ..text.writing import visible
from .palette import INK, PAPER, WIDTH, stylesheet, themed, themed_svg
from .sketch import Sketch

GAP = 16
FONT = 'font-family="system-ui, sans-serif" stroke-linejoin="round"'


def on_the_web() -> bool:
    """Whether this notebook is being run for the published book."""
    return "EVALCORE_WEB" in os.environ


def panel_html(panel: Any, *, inside: str = "") -> str:
    """`inside` is SVG to show in place of the panel's own."""
    return (
        f'<svg class="ev-panel" viewBox="0 0 {WIDTH} {panel.height}" role="img" '
        f'aria-label="{escape(visible(panel.title))}" {FONT} '
        f'style="--shape:{WIDTH / panel.height:.2f}">'
        f"{inside or themed_svg(panel.background)}</svg>"
    )


def still(panels: Sequence[Any], insides: Sequence[str]) -> str:
    """One SVG image of the panels, each with this SVG inside it."""
    width = len(panels) * (WIDTH + GAP) + GAP
    height = max((panel.height for panel in panels), default=0) + GAP
    body = "".join(
        f'<g transform="translate({GAP + index * (WIDTH + GAP)} {GAP // 2})">{inside}</g>'
        for index, inside in enumerate(insides)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="fill:{themed(INK)}" {FONT}>'
        f'<style>{stylesheet()}</style><rect width="100%" height="100%" '
        f'style="fill:{themed(PAPER)}"/>{body}</svg>'
    )


class Picture:
    """Shows when it is the last line of a cell."""

    def __init__(self, *panels: Sketch) -> None:
        self.panels = panels

    def __repr__(self) -> str:
        return "Picture: " + "; ".join(panel.title for panel in self.panels)

    def html(self) -> str:
        panels = "".join(map(panel_html, self.panels))
        return f'<div class="ev-figures ev-picture">{panels}</div>'

    def svg(self) -> str:
        return still(self.panels, [themed_svg(panel.background) for panel in self.panels])

    def save(self, path: str | Path) -> None:
        """Write the picture as SVG, PNG or PDF, by the ending of `path`."""
        from . import export  # which loads matplotlib

        target = Path(path)
        if target.suffix.lower() not in (".svg", ".png", ".pdf"):
            raise ValueError(f"End {target.name!r} with .svg, .png or .pdf.")
        export.save(self.panels, target)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if on_the_web():
            return {"text/html": self.html()}
        return {"image/svg+xml": self.svg()}
