"""The peer for labs in Jupyter: on each move, make a pyplot figure and draw everything on it."""

from typing import Any

import ipywidgets
import matplotlib.pyplot as plt

from evalcore.labs import Lab
from evalcore.labs.engine.widget import input_for
from evalcore.plots.export import replay
from evalcore.plots.palette import TEXT, WIDTH


def with_interact(lab: Lab) -> ipywidgets.Widget:
    sketch: Any = lab.panels[0]

    def redraw(**stops: int) -> None:
        state = lab.state(**{name: lab.controls[name].values[at] for name, at in stops.items()})
        with plt.rc_context({"font.size": TEXT}):
            ax = plt.figure(figsize=(WIDTH / 72, sketch.height / 72)).add_axes((0, 0, 1, 1))
            ax.set(xlim=(0, WIDTH), ylim=(sketch.height, 0), xticks=[], yticks=[])
            replay([*sketch.fixed, *(layer.at(state) for layer in lab.layers_on(sketch))], ax)
            plt.show()
        print(lab.text(**state))

    inputs = {each.name: input_for(each, lab.start[each.name]) for each in lab.movable}
    return ipywidgets.interactive(redraw, **inputs).add_class("peer")
