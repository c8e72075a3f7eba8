"""A lab in Jupyter, made of standard ipywidgets that versions 7 and 8 both have.

The picture, its numbers and the settings that they belong to are one piece of HTML. So while the
kernel is busy the picture is late, but never wrong.
"""

from base64 import b64encode
from html import escape
from typing import Any
from uuid import uuid4

from IPython import get_ipython
from IPython.display import display
from ipywidgets import HTML, SelectionSlider, ToggleButtons, VBox

from ...text.words import _
from .parts import Control, Definition, State
from .view import View, stylesheet

# What JupyterLab shows for a widget whose kernel has gone
DEAD = ".jp-OutputArea-child:has(.ev-still) + .jp-OutputArea-child:not(:has(.ev-lab, pre))"
_by_cell: dict[tuple[Any, str], tuple[Any, list["LiveLab"]]] = {}


def input_for(control: Control, value: Any) -> SelectionSlider | ToggleButtons:
    options = [(control.show(each), index) for index, each in enumerate(control.values)]
    common = dict(options=options, index=control.stop(value), description=control.label)
    style, layout = {"description_width": "16em"}, {"width": "auto"}
    if control.is_slider:
        return SelectionSlider(**common, readout=False, style=style, layout=layout)
    return ToggleButtons(**common, style=style | {"button_width": "auto"}, layout=layout)


class LiveLab:
    """`box` is the widget to show."""

    def __init__(self, lab: Definition) -> None:
        self.lab, self.view = lab, View(lab)
        self.prefix = f"w{uuid4().hex[:8]}"  # several notebooks share one JupyterLab page
        self.inputs = {each.name: input_for(each, lab.start[each.name]) for each in lab.movable}
        self.shown: State | None = None
        self.moved = False
        self.picture = HTML(self._drawn())
        css = f"{stylesheet()} .{self.prefix}-still {{ display: none }}"
        head = HTML(f"<style>{css}</style><strong>{escape(lab.title)}</strong>")
        self.box = VBox([head, *self.inputs.values(), self.picture]).add_class("ev-lab")
        for each in self.inputs.values():
            each.observe(lambda change: setattr(self.picture, "value", self._drawn()), "index")

    def _drawn(self) -> str:
        moved = {name: self.lab.controls[name].values[w.index] for name, w in self.inputs.items()}
        state = self.lab.start | moved
        self.moved |= state != self.lab.start
        settings = f'<p class="ev-controls">{escape(self.lab.settings(state))}</p>'
        before, self.shown = self.shown, None
        try:
            body = self.view.html(state, before=before)
        except Exception as error:  # Jupyter would hide it, and leave the last picture showing
            return f'{settings}<pre role="alert">{escape(f"The lab raised {error!r}")}</pre>'
        self.shown = state
        return f'<div class="ev-layout{" ev-touched" * self.moved}">{settings}{body}</div>'

    def close(self) -> None:
        for widget in (*self.box.children, self.box):
            for part in (getattr(widget, "style", None), widget.layout, widget):
                if part is not None:
                    part.close()


def show(lab: Definition, text: str) -> None:
    """Display a still, which a saved notebook keeps, and then the widget, which hides it."""
    live = LiveLab(lab)
    image = b64encode(live.view.still(lab.start).encode()).decode()
    lines = "<br>".join(map(escape, text.splitlines()))
    hint = _("This is a still. Run the cells from the top to bring the lab to life.")
    html = (
        f'<div class="ev-still {live.prefix}-still"><style>{DEAD} {{ display: none }}</style>'
        f'<img src="data:image/svg+xml;base64,{image}" alt="{escape(lab.title)}">'
        f'<p class="tex2jax_ignore">{lines}</p><p><em>{hint}</em></p></div>'
    )
    display({"text/html": html, "text/plain": text}, raw=True)
    view = {"version_major": 2, "version_minor": 0, "model_id": live.box.model_id}
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    _close_last_run(live)


def _close_last_run(live: LiveLab) -> None:
    """Running a cell again replaces its labs, so free their widgets."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    run, key = request.get("msg_id"), (cell, live.lab.name)
    last_run, shown = _by_cell.get(key, (run, []))
    if last_run != run:
        while shown:
            shown.pop().close()
    _by_cell[key] = run, [*shown, live]
