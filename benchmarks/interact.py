"""The peer for labs in Jupyter: on each move, make a pyplot figure and draw everything on it."""

from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
from matplotlib.patches import Rectangle

from evalcore.labs import Lab
from evalcore.labs.engine.widget import input_for
from evalcore.plots.panel import Panel


def with_interact(lab: Lab) -> ipywidgets.Widget:
    panels = [part for part in lab.stage if isinstance(part, Panel)]

    def redraw(**moved: Any) -> None:
        state = lab.state(**moved)
        _, axes = plt.subplots(1, len(panels), figsize=(4.7 * len(panels), 3.3), squeeze=False)
        for ax, panel in zip(axes.flat, panels, strict=True):
            _copy_background(panel.ax, ax)
            ax.set_title(panel.title)
            for layer in (layer for layer in lab.layers if layer.panel is panel):
                layer.function(ax, **{each.name: state[each.name] for each in layer.controls})
        plt.show()
        print(lab.text(**moved))

    inputs = {control.name: input_for(control) for control in lab.movable}
    return ipywidgets.interactive(redraw, **inputs).add_class("peer")


def _copy_background(source: Any, ax: Any) -> None:
    ticks = ["xticks", "yticks", "xticklabels", "yticklabels"]
    for name in ["xscale", *ticks, "xlim", "ylim", "xlabel", "ylabel"]:
        ax.set(**{name: getattr(source, f"get_{name}")()})
    for line in source.lines:
        look = dict(ls=line.get_linestyle(), marker=line.get_marker(), ms=line.get_markersize())
        ax.plot(*line.get_data(), **look)
    for bar in source.patches:
        ax.add_patch(Rectangle(bar.get_xy(), bar.get_width(), bar.get_height()))
    for text in source.texts:
        ax.text(0, text.get_position()[1], text.get_text())
    for key in source.figure.legends:
        ax.legend(key.legend_handles, [text.get_text() for text in key.texts], loc="upper left")
