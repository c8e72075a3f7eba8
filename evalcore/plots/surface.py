"""What a lab or a picture needs of a figure: a `Sketch`, or a matplotlib `Panel`."""

from collections.abc import Iterable
from typing import Protocol

from .sketch import Draw


class Surface(Protocol):
    title: str
    height: int

    @property
    def background(self) -> str: ...

    def frame(self, draw: Draw) -> str: ...

    def make_room(self, first: Iterable[Draw], everything: Iterable[Draw]) -> None: ...

    def pixels(self, xs: Iterable[float]) -> list[float]: ...
