"""A lab in Jupyter: standard ipywidgets controls over HTML that Python redraws."""

from html import escape
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import ipywidgets

from . import page
from .parts import Control

if TYPE_CHECKING:
    from .lab import Lab


def _input(control: Control) -> ipywidgets.ValueWidget:
    kind = ipywidgets.SelectionSlider if control.is_slider else ipywidgets.ToggleButtons
    return kind(
        options=[(control.show(value), value) for value in control.values],
        value=control.start,
        description=control.label,
        style={"description_width": "16em"}
        | ({} if control.is_slider else {"button_width": "auto"}),
        layout={"width": "auto"},
    )


def inputs(lab: "Lab") -> dict[str, ipywidgets.ValueWidget]:
    return {control.name: _input(control) for control in page.movable(lab)}


def build(lab: "Lab") -> ipywidgets.VBox:
    prefix = f"w{uuid4().hex[:8]}"  # several notebooks share one JupyterLab page
    controls = inputs(lab)
    css = page.STYLESHEET.read_text(encoding="utf-8")
    head = ipywidgets.HTML(f"<style>{css}</style><strong>{escape(lab.title)}</strong>")
    view = ipywidgets.HTML()  # one widget, so that a move sends one message

    def redraw(_: Any = None) -> None:
        state = lab.state(**{name: widget.value for name, widget in controls.items()})
        parts = "".join(page.part_html(lab, part, state, prefix) for part in lab.stage)
        view.value = f'{page.sentence_html(lab, state)}<div class="ev-stage">{parts}</div>'

    for widget in controls.values():
        widget.observe(redraw, "value")
    redraw()
    return ipywidgets.VBox([head, *controls.values(), view]).add_class("ev-lab")
