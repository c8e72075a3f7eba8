"""Panels side by side: one image in a notebook, wrapping and themed on the web."""

import os
from collections.abc import Sequence
from itertools import count
from typing import Any

from . import svg
from .palette import INK, PAPER
from .panel import WIDTH, Panel

GAP = 16
_serial = count(1)


def on_the_web() -> bool:
    """Whether this notebook is being run to build the published book."""
    return "EVALCORE_WEB" in os.environ


def new_prefix() -> str:
    """A prefix for SVG ids that nothing else from this process has."""
    return f"p{next(_serial)}"


def still(panels: Sequence[Panel], layers: Sequence[str]) -> str:
    """One SVG image of the panels, each with its layers drawn over it."""
    width = len(panels) * (WIDTH + GAP) + GAP
    height = max((panel.height for panel in panels), default=0) + GAP
    body = "".join(
        f'<g transform="translate({GAP + index * (WIDTH + GAP)} {GAP // 2})">'
        f"{svg.with_prefix(panel.background, f'b{index}')}{over}</g>"
        for index, (panel, over) in enumerate(zip(panels, layers, strict=True))
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" fill="{INK}" '
        f'stroke-linejoin="round"><rect width="100%" height="100%" fill="{PAPER}"/>{body}</svg>'
    )


class Picture:
    """Shows when it is the last line of a cell."""

    def __init__(self, *panels: Panel) -> None:
        self.panels = panels

    def __repr__(self) -> str:
        return "Picture: " + "; ".join(panel.title for panel in self.panels)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if on_the_web():
            panels = "".join(panel.html(new_prefix()) for panel in self.panels)
            return {"text/html": f'<div class="ev-stage ev-picture">{panels}</div>'}
        return {"image/svg+xml": still(self.panels, [""] * len(self.panels))}
