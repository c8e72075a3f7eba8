"""A lab in Jupyter, made of standard ipywidgets.

Python draws each state that the reader moves to. Its answer cannot arrive before the browser's
next frame, so between moves it also draws the states that are one step away. Those wait in a
`Stack` that is linked to the control, and the browser shows them without asking the kernel.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from ipywidgets import HTML, SelectionSlider, Stack, ToggleButtons, VBox, Widget, jsdlink

from .parts import Control, State
from .view import STYLESHEET, state_html

if TYPE_CHECKING:
    from .lab import Lab

PAUSE = 0.04  # seconds of rest before drawing ahead, so that a drag is not held up


def input_for(control: Control) -> SelectionSlider | ToggleButtons:
    kind = SelectionSlider if control.is_slider else ToggleButtons
    return kind(
        options=[(control.show(value), value) for value in control.values],
        value=control.start,
        description=control.label,
        style={"description_width": "16em"}
        | ({} if control.is_slider else {"button_width": "auto"}),
        layout={"width": "auto"},
    )


class _Switch:
    """A control's widget, and a stack that shows `inner` until other stops are drawn ahead."""

    def __init__(self, control: Control, inner: Widget) -> None:
        self.control, self.inner, self.input = control, inner, input_for(control)
        self.stack = Stack([inner] * len(control.values), selected_index=self.input.index)
        self.pictures: dict[int, HTML] = defaultdict(HTML)  # by distance from the present stop
        jsdlink((self.input, "index"), (self.stack, "selected_index"))

    def forget(self) -> None:
        self.stack.children = [self.inner] * len(self.control.values)

    def draw_ahead(self, state: State, draw: Callable[[State], str]) -> None:
        """Draw every other button, or a slider's next stops, which stand in for those beyond."""
        values, at = self.control.values, self.input.index
        reach = 1 if self.control.is_slider else len(values)
        steps = [max(-reach, min(stop - at, reach)) for stop in range(len(values))]
        for step in set(steps) - {0}:
            self.pictures[step].value = draw(state | {self.control.name: values[at + step]})
        self.stack.children = [self.pictures[step] if step else self.inner for step in steps]


class LiveLab:
    """`box` is the widget to show."""

    def __init__(self, lab: "Lab") -> None:
        self.lab, self.state = lab, lab.state()
        self.prefix = f"w{uuid4().hex[:8]}"  # several notebooks share one JupyterLab page
        self.picture = shown = HTML(state_html(lab, self.state, self.prefix))
        self.switches: list[_Switch] = []
        for control in lab.movable:
            self.switches.append(switch := _Switch(control, shown))
            switch.input.observe(self._moved, "value")
            shown = switch.stack
        css = STYLESHEET.read_text(encoding="utf-8")
        head = HTML(f"<style>{css}</style><strong>{escape(lab.title)}</strong>")
        self.box = VBox([head, *(each.input for each in self.switches), shown]).add_class("ev-lab")
        self._draw_ahead(self.state)

    def _draw(self, state: State) -> str:
        try:
            return state_html(self.lab, state, self.prefix)
        except Exception as error:  # Jupyter would hide it, and leave the last picture showing
            return f'<pre role="alert">{escape(f"At {state}, the lab raised {error!r}")}</pre>'

    def _moved(self, _: Any) -> None:
        self.state = self.state | {each.control.name: each.input.value for each in self.switches}
        self.picture.value = self._draw(self.state)
        for switch in self.switches:
            switch.forget()
        with suppress(RuntimeError):  # with no event loop, nothing is drawn ahead
            asyncio.get_running_loop().call_later(PAUSE, self._draw_ahead, self.state)

    def _draw_ahead(self, state: State) -> None:
        if state is self.state:
            for switch in self.switches:
                switch.draw_ahead(state, self._draw)
