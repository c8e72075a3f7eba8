"""The object that a lab is declared on."""

import re
from collections.abc import Callable, Iterable
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

from ...plots import svg
from ...plots.panel import Panel
from ...plots.picture import on_the_web, still
from . import page, widget
from .parts import Control, Layer, State

Function = TypeVar("Function", bound=Callable[..., Any])


class Lab:
    """Controls, panels, and functions of the controls. Shows when it ends a notebook cell."""

    def __init__(self, name: str, title: str) -> None:
        if not re.fullmatch(r"[\w-]+", name):
            raise ValueError(f"A lab's name may hold letters, digits, - and _, unlike {name!r}.")
        self.name, self.title = name, title
        self.controls: dict[str, Control] = {}
        self.layers: list[Layer] = []
        self.stage: list[Panel | Layer] = []  # panels and readouts, in the order declared
        self.caption: Layer | None = None
        self.drags: dict[Panel, tuple[str, list[float]]] = {}

    def slider(
        self,
        name: str,
        label: str,
        values: Iterable[Any],
        start: Any,
        show: Callable[..., str] = str,
    ) -> None:
        """A slider with a stop at each value. `show(value)` is the text beside it."""
        self._add(Control(name, label, list(values), start, show, is_slider=True))

    def choice(self, name: str, label: str, values: Iterable[Any]) -> None:
        """A row of buttons, starting on the first."""
        options = list(values)
        self._add(Control(name, label, options, next(iter(options), None), str, is_slider=False))

    def _add(self, control: Control) -> None:
        if control.start not in control.values:
            raise ValueError(f"{control.name} starts at {control.start!r}, not one of its values.")
        self.controls[control.name] = control

    def panel(self, title: str | Panel, **settings: Any) -> Panel:
        """Add fixed axes. Keywords such as `xlim` and `xlabel` go to matplotlib's `ax.set`."""
        panel = title if isinstance(title, Panel) else Panel(title, **settings)
        self.stage.append(panel)
        return panel

    def drag(self, panel: Panel, control: str, positions: Iterable[float]) -> None:
        """On the web, dragging across `panel` moves `control`, whose stops are at these x."""
        self.drags[panel] = control, list(positions)

    def draws(self, panel: Panel) -> Callable[[Function], Function]:
        """Decorate `function(ax, control, ...)`, which draws what changes on `panel`."""

        def add(function: Function) -> Function:
            self._layer(function, panel)
            return function

        return add

    def readout(self, function: Function) -> Function:
        """Decorate `function(control, ...)`, which returns a `Table`."""
        self.stage.append(self._layer(function, None))
        return function

    def sentence(self, function: Function) -> Function:
        """Decorate `function(control, ...)`, which says what the present state means."""
        self.caption = self._layer(function, None)
        return function

    def _layer(self, function: Callable[..., Any], panel: Panel | None) -> Layer:
        names = list(signature(function).parameters)[1 if panel else 0 :]
        self.layers.append(Layer(function, [self._control(name) for name in names], panel))
        return self.layers[-1]

    def _control(self, name: str) -> Control:
        if name not in self.controls:
            raise ValueError(f"No control is named {name!r}. This lab has {list(self.controls)}.")
        return self.controls[name]

    @property
    def movable(self) -> list[Control]:
        """The controls that are shown: those with more than one value."""
        return [control for control in self.controls.values() if len(control.values) > 1]

    def state(self, **moved: Any) -> State:
        """Every control's value: its starting one, unless given here."""
        for name, value in moved.items():
            if value not in self._control(name).values:
                raise ValueError(f"{name} has no stop at {value!r}: {self.controls[name].values}.")
        return {name: control.start for name, control in self.controls.items()} | moved

    def text(self, **moved: Any) -> str:
        """The settings, sentence and readouts at one state, as plain text."""
        state = self.state(**moved)
        settings = [f"{c.label}: {c.show(state[c.name])}" for c in self.movable]
        caption = [self.caption.frame(state)] if self.caption else []
        readouts = [part.frame(state).text() for part in self.stage if isinstance(part, Layer)]
        return "\n".join([self.title, "; ".join(settings), *caption, *readouts])

    def save(self, path: str | Path) -> None:
        """Write the lab as one web page that works with no Python and no network."""
        target = Path(path)
        if target.suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"A lab is saved as a web page: end {target.name!r} with .html.")
        target.write_text(page.standalone(self), encoding="utf-8")

    def __repr__(self) -> str:
        return self.text()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if on_the_web():
            return {"text/html": page.baked(self)}
        panels = [part for part in self.stage if isinstance(part, Panel)]
        layers = [
            "".join(
                svg.with_prefix(layer.frame(self.state()), f"l{index}")
                for index, layer in enumerate(self.layers)
                if layer.panel is panel
            )
            for panel in panels
        ]
        live = widget.LiveLab(self).box._repr_mimebundle_()
        return live | {"image/svg+xml": still(panels, layers), "text/plain": self.text()}
