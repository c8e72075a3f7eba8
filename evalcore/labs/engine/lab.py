"""The object that a lab is declared on."""

import re
from collections.abc import Callable, Iterable
from inspect import signature
from pathlib import Path
from typing import Any

from ..._support.inputs import plain
from ...plots.drawing import BOLD, MIDDLE, Axes, card
from ...plots.palette import MUTED, WASH
from ...plots.picture import on_the_web
from ...plots.sketch import Sketch
from ...text.writing import printable
from . import page
from .parts import Control, Definition, Drag, Layer, Surface, label_of

type Function = Callable[..., Any]
Show = Callable[..., str]


class Lab(Definition):
    """Controls, panels, and functions of the controls. Shows when it ends a notebook cell."""

    def __init__(self, name: str, title: str) -> None:
        if not re.fullmatch(r"[\w-]+", name):
            raise ValueError(f"A lab's name may hold letters, digits, - and _, unlike {name!r}.")
        super().__init__(name, title)

    def slider(
        self, name: str, label: str, values: Iterable[Any], start: Any, show: Show = label_of
    ) -> None:
        """A slider with a stop at each value. `show(value)` is the text beside it."""
        self._add(Control(name, label, [*map(plain, values)], show, is_slider=True), start)

    def choice(self, name: str, label: str, values: Iterable[Any], show: Show = label_of) -> None:
        """A row of buttons, starting on the first. `show(value)` is a button's text."""
        options = [*map(plain, values)]
        self._add(Control(name, label, options, show, is_slider=False), next(iter(options), None))

    def _add(self, control: Control, start: Any) -> None:
        self.start[control.name] = control.values[control.stop(start)]
        self.controls[control.name] = control

    def panel(self, title: str, **settings: Any) -> Any:
        """Add a matplotlib figure. Keywords such as `xlim` and `xlabel` go to `ax.set`."""
        from .panel import Panel  # which loads matplotlib

        self.panels.append(Panel(title, **settings))
        return self.panels[-1]

    def sketch(self, title: str, height: int) -> Sketch:
        """Add a figure that is drawn in pixels, as the book's own are."""
        self.panels.append(sketch := Sketch(title, height))
        return sketch

    def drag(
        self,
        panel: Surface,
        control: str,
        positions: Iterable[Any],
        band: tuple[float, float] | None = None,
    ) -> None:
        """On the web, dragging across `panel` moves `control`, whose stops are at these x.

        `band` keeps that to the part between two heights, in pixels from the top.
        """
        self.drags.append(Drag(panel, control, list(positions), band or (0, panel.height)))

    def on_paper(self, **moved: Any) -> None:
        """The state at which a web page prints the lab, unless the reader has moved it."""
        self.paper = self.state(**moved)

    def draws[F: Function](
        self, panel: Surface, *, printed: bool = True, travels: bool = False
    ) -> Callable[[F], F]:
        """Decorate `function(ax, control, ...)`, which draws what changes on `panel`.

        `printed=False` is for a layer that hides an answer until the reader finds it.
        With `travels`, a sketch's marks glide from one state to the next on the web.
        For that, each state must draw the same marks in the same order.
        """

        def add(function: F) -> F:
            self._layer(function, panel, printed).effect = "ev-travels" * travels
            return function

        return add

    def veil(self, sketch: Sketch, left: float, top: float, right: float, bottom: float) -> None:
        """Hide this part of a sketch's layers so far, until the reader guesses or moves the lab."""

        def draw(ax: Axes) -> None:
            x, y = (left + right) / 2, (top + bottom) / 2
            card(ax, left, top, right, bottom, WASH)
            ax.text(x, y + 14, "?", color=MUTED, size=40, **MIDDLE, **BOLD)

        self._layer(draw, sketch).effect = "ev-veil"

    def readout[F: Function](self, function: F) -> F:
        """Decorate `function(control, ...)`, which returns a table or any result of evalcore."""
        self.readouts.append(self._layer(function))
        return function

    def sentence[F: Function](self, function: F) -> F:
        """Decorate `function(control, ...)`, which says what the present state means."""
        self.caption = self._layer(function)
        return function

    def _layer(self, function: Function, panel: Surface = None, printed: bool = True) -> Layer:
        names = list(signature(function).parameters)[1 if panel else 0 :]
        self.layers.append(Layer(function, [*map(self.control, names)], panel, printed))
        return self.layers[-1]

    def text(self, **moved: Any) -> str:
        """The settings, sentence and readouts at one state, as plain text."""
        state = self.state(**moved)
        words = [layer.text(state) for layer in (self.caption, *self.readouts) if layer]
        return "\n".join([self.title, self.settings(state), *words])

    def html(self) -> str:
        return page.baked(self)

    def save(self, path: str | Path) -> None:
        """Write the lab as one web page that works with no Python and no network."""
        target = Path(path)
        if target.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"A lab is saved as a web page: end {target.name!r} with .html.")
        target.write_text(page.standalone(self.title, self.html()), encoding="utf-8")

    def __repr__(self) -> str:
        return self.text()

    def __str__(self) -> str:
        return printable(self.text())

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from . import widget  # saving a lab needs neither of these

        if on_the_web():
            display({"text/html": self.html()}, raw=True)
        else:
            widget.show(self, self.text())
