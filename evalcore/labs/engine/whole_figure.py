"""A matplotlib panel's layers, played as one image for each state."""

import json
from collections.abc import Sequence
from math import prod
from string import punctuation
from typing import Any, NamedTuple
from urllib.parse import quote

from ...plots.palette import WIDTH
from .parts import Definition, Layer, State, every_state

MOST_FIGURES, MOST_MEGABYTES = 500, 50
UNQUOTED = " " + punctuation.replace("%", "").replace("#", "")  # unlike base64, this compresses


class Shot(NamedTuple):
    """The address that holds a figure, and as JSON the pixels at which each drag stops."""

    href: str
    stops: str
    x_limits: tuple[float, float]


class WholeFigure(Layer):
    """These layers of a panel, drawn in turn on one figure. It depends on all their controls."""

    def __init__(self, lab: Definition, panel: Any, layers: Sequence[Layer]) -> None:
        def draw(ax: Any, /, **state: Any) -> None:
            for layer in layers:
                layer.at(state)(ax)

        controls = {control.name: control for layer in layers for control in layer.controls}
        super().__init__(draw, [*controls.values()], panel, all(each.printed for each in layers))
        self.drags = [drag for drag in lab.drags if drag.panel is panel]

    def make(self, state: State) -> Shot:
        svg, ax = self.panel.drawn(self.at(state))
        stops = {drag.control: _pixels(ax, drag.positions) for drag in self.drags}
        return Shot("data:image/svg+xml," + quote(svg, UNQUOTED), json.dumps(stops), ax.get_xlim())

    def check_drags(self, start: State) -> None:
        """An axis that moved with the drag would slide away under the pointer."""
        for name in (drag.control for drag in self.drags):
            for state in (start | each for each in every_state(self.controls)):
                if self.frame(state).x_limits != self.frame(state | {name: start[name]}).x_limits:
                    raise ValueError(
                        f"The x axis of {self.panel.title!r} moves with {name!r}, so a drag along "
                        "it cannot set that. Fix the axis with xlim=, or leave out lab.drag."
                    )


def _pixels(ax: Any, positions: Sequence[Any]) -> list[float]:
    points = ax.get_xaxis_transform().transform([(x, 0) for x in ax.convert_xunits(positions)])
    return (points[:, 0] / ax.figure.bbox.width * WIDTH).round(1).tolist()


def check_fit_for_a_page(figures: Sequence[WholeFigure], start: State) -> None:
    """A page holds every figure. Their size is judged from those of the starting state."""
    counts = {each: prod(len(control.values) for control in each.controls) for each in figures}
    if sum(counts.values()) > MOST_FIGURES:
        most = max(counts, key=counts.__getitem__)
        stops = " × ".join(f"{len(each.values)} of {each.name}" for each in most.controls)
        raise ValueError(
            f"This lab needs {sum(counts.values()):,} figures, and a page holds at most "
            f"{MOST_FIGURES}. {most.panel.title!r} has one for each combination of stops: {stops}. "
            "Use fewer stops, or a panel for each control. In Jupyter there is no limit."
        )
    megabytes = sum(count * len(each.frame(start).href) for each, count in counts.items()) / 1e6
    if megabytes > MOST_MEGABYTES:
        raise ValueError(
            f"This lab's figures come to about {megabytes:,.0f} MB, and a page holds at most "
            f"{MOST_MEGABYTES}. Use fewer stops, or draw large sets of marks with rasterized=True."
        )
    for each in figures:
        each.check_drags(start)
