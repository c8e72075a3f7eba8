"""The row of people, envelopes or dinners above a chapter's title."""

from collections.abc import Callable

import numpy as np

from evalcore.plots.drawing import Axes, card
from evalcore.plots.palette import GREY, OUTCOME, RED, WIDTH, YELLOW, themed_svg
from evalcore.plots.sketch import Sketch
from evalcore.plots.things import dinners, envelopes, patients

HEIGHT = 44
PLACES = 20 + 28.6 * np.arange(15)
ILL = np.array([0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 0, 1])


def _rooms(ax: Axes, colours: list[str], sizes: list[int]) -> None:
    for colour, end, size in zip(colours, np.cumsum(sizes), sizes, strict=True):
        card(ax, PLACES[end - size] - 13, 0, PLACES[end - 1] + 13, HEIGHT, colour, alpha=0.25)
    patients(ax, PLACES, 21, ILL, 18)


def _emails(ax: Axes) -> None:
    for place, name in enumerate(["tp", "tp", "fp", "tn", "tp", "tn", "fn", "tn", "fp", "tn"]):
        envelopes(ax, 24 + 43.5 * place, 19 + 6 * (place % 2), OUTCOME[name], 36)


BANNERS: dict[str, Callable[[Axes], None]] = {
    "1-three-way-split": lambda ax: _rooms(ax, [GREY, YELLOW, RED], [9, 3, 3]),
    "2-four-outcomes": _emails,
    "3-when-accuracy-lies": lambda ax: patients(ax, PLACES, 21, np.arange(15) == 10, 21),
    "4-cross-validation": lambda ax: _rooms(ax, [GREY, YELLOW, GREY, GREY, GREY], [3] * 5),
    "5-regression-metrics": lambda ax: dinners(ax, [24, 70, 116, 162, 208, 254, 416], [24] * 7, 34),
}


def banner(page: str) -> str:
    if page not in BANNERS:
        return ""
    inside = themed_svg(Sketch("", HEIGHT).frame(BANNERS[page]))
    return (
        f'<svg class="ev-banner" viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true" '
        f'stroke-linejoin="round">{inside}</svg>'
    )
