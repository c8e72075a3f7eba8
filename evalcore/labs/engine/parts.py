"""What a lab is made of: controls, and layers that depend on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product
from typing import Any

from ...plots.panel import Panel

State = dict[str, Any]


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str]
    is_slider: bool


def every_state(controls: Sequence[Control]) -> Iterator[State]:
    """Each combination of the controls' values, with the last control changing fastest."""
    for values in product(*(control.values for control in controls)):
        yield {control.name: value for control, value in zip(controls, values, strict=True)}


@dataclass(eq=False)
class Layer:
    """A function of some controls, which draws on `panel` or, with no panel, gives a readout."""

    function: Callable[..., Any]
    controls: list[Control]
    panel: Panel | None
    _frames: dict[tuple[Any, ...], Any] = field(default_factory=dict)

    def frame(self, state: State) -> Any:
        """The layer's SVG or readout at this state, made once."""
        own = {control.name: state[control.name] for control in self.controls}
        key = tuple(own.values())
        if key not in self._frames:
            call = partial(self.function, **own)
            self._frames[key] = self.panel.frame(call) if self.panel else call()
        return self._frames[key]

    @cached_property
    def longest(self) -> str:
        """The longest frame of a layer that gives sentences."""
        return max(map(self.frame, every_state(self.controls)), key=len)
