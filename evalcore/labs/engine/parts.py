"""What a lab is made of: controls, and layers that depend on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import isclose
from numbers import Real
from typing import Any, NamedTuple

from ..._support.tables import ShownAsTable
from ...plots.palette import themed_svg
from ...text.words import _

State = dict[str, Any]
Surface = Any  # a Sketch, or a Panel, which cannot be named without loading matplotlib


def label_of(value: Any) -> str:
    """`str`, without the noise at the end of 0.1 + 0.2."""
    return str(float(f"{value:.12g}") if isinstance(value, float) else value)


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    values: Sequence[Any]
    show: Callable[[Any], str]
    is_slider: bool

    def stop(self, value: Any) -> int:
        """Which stop has this value, give or take rounding."""
        if value in self.values:
            return self.values.index(value)
        for index, each in enumerate(self.values):
            numbers = isinstance(value, Real) and isinstance(each, Real)
            if numbers and isclose(value, each, abs_tol=1e-15):
                return index
        raise ValueError(f"{self.name} has no stop at {value!r}: {list(self.values)}.")


def every_state(controls: Sequence[Control]) -> Iterator[State]:
    """Each combination of the controls' values, with the last control changing fastest."""
    for values in product(*(control.values for control in controls)):
        yield {control.name: value for control, value in zip(controls, values, strict=True)}


@dataclass(eq=False)
class Layer:
    """A function of some controls, which draws on `panel` or, with no panel, gives a readout."""

    function: Callable[..., Any]
    controls: list[Control]
    panel: Surface
    printed: bool = True
    effect: str = ""  # the CSS class of a sketch's layer that travels, or that is a veil
    _frames: dict[tuple[int, ...], Any] = field(default_factory=dict)

    def at(self, state: State) -> Callable[..., Any]:
        return partial(self.function, **{each.name: state[each.name] for each in self.controls})

    def frame(self, state: State) -> Any:
        """The layer at this state, made once."""
        key = tuple(control.stop(state[control.name]) for control in self.controls)
        if key not in self._frames:
            self._frames[key] = self.make(state)
        return self._frames[key]

    def make(self, state: State) -> Any:
        """SVG, plain text, or what has `.html` and `.text`."""
        if self.panel:
            return themed_svg(self.panel.frame(self.at(state)))
        made = self.at(state)()
        made = made.shown() if isinstance(made, ShownAsTable) else made
        return made if hasattr(made, "html") else str(made)

    def text(self, state: State) -> str:
        frame = self.frame(state)
        return frame if isinstance(frame, str) else frame.text()


class Drag(NamedTuple):
    """A part of a panel that moves a slider. `band` is its top and bottom, in pixels."""

    panel: Surface
    control: str
    positions: list[Any]
    band: tuple[float, float]


@dataclass(eq=False, repr=False)
class Definition:
    """All that has been declared on a lab."""

    name: str
    title: str
    controls: dict[str, Control] = field(default_factory=dict)
    start: State = field(default_factory=dict)
    panels: list[Surface] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    readouts: list[Layer] = field(default_factory=list)
    caption: Layer | None = None
    drags: list[Drag] = field(default_factory=list)
    paper: State = field(default_factory=dict)

    def control(self, name: str) -> Control:
        if name not in self.controls:
            raise ValueError(f"No control is named {name!r}. This lab has {list(self.controls)}.")
        return self.controls[name]

    @property
    def movable(self) -> list[Control]:
        """The controls that are shown: those with more than one value."""
        return [control for control in self.controls.values() if len(control.values) > 1]

    def state(self, **moved: Any) -> State:
        """Every control's value: its starting one, unless given here."""
        controls = map(self.control, moved)
        return self.start | {c.name: c.values[c.stop(moved[c.name])] for c in controls}

    def settings(self, state: State) -> str:
        return _("; ").join(
            _("{control}: {value}", control=each.label, value=each.show(state[each.name]))
            for each in self.movable
        )

    def layers_on(self, panel: Surface) -> list[Layer]:
        return [layer for layer in self.layers if layer.panel is panel]
