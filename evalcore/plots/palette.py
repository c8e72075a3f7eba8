"""The book's colours and markers. Draw with these, and the page swaps them in dark mode."""

import re
from typing import Any, NamedTuple

WIDTH, TEXT = 440, 14  # of a figure, and of its smallest letters
COLOURS = {  # light, dark
    "ink": ("#1f2430", "#e6e9ef"),
    "muted": ("#5d6675", "#a3acba"),
    "faint": ("#d9dde3", "#3a414d"),
    "wash": ("#f5f7f9", "#1d222b"),
    "paper": ("#ffffff", "#14181e"),
    "blue": ("#0068a8", "#62b8f0"),
    "orange": ("#ad4f00", "#f5a54a"),
    "pink": ("#b02a78", "#f08cc4"),
    "green": ("#00755a", "#4fd1a5"),
}
INK, MUTED, FAINT, WASH, PAPER, BLUE, ORANGE, PINK, GREEN = (both[0] for both in COLOURS.values())
_NAMES = {light: name for name, (light, _) in COLOURS.items()}
_COLOUR_IN_A_TAG = re.compile(r"(?<=: )#[0-9a-f]{6}(?=[^<>]*>)")


def themed(colour: str) -> str:
    """A CSS colour that follows the page's light or dark scheme."""
    return f"var(--ev-{_NAMES[colour]})" if colour in _NAMES else colour


def themed_svg(svg: str) -> str:
    return _COLOUR_IN_A_TAG.sub(lambda found: themed(found[0]), svg)


def stylesheet() -> str:
    """The colours as CSS variables, for the book, a saved page, JupyterLab and VS Code."""
    light, dark = (
        "{" + "".join(f"--ev-{name}:{both[side]};" for name, both in COLOURS.items()) + "}"
        for side in (0, 1)
    )
    return (
        f":root,[data-jp-theme-light=true],.vscode-light{light}"
        f"@media screen{{:root[data-theme=dark],[data-jp-theme-light=false],.vscode-dark{dark}}}"
        f"@media screen and (prefers-color-scheme:dark){{:root:not([data-theme=light]){dark}}}"
    )


def mark(
    colour: str, marker: Any = "o", *, size: float = 8, filled: bool = True, **more: Any
) -> dict[str, Any]:
    """Keywords that make `ax.plot` draw separate marks."""
    face = colour if filled else PAPER
    look = dict(ls="", marker=marker, ms=size, mec=colour, mfc=face, mew=size / 6)
    return look | dict(color=colour) | more


class Look(NamedTuple):
    """Circles are actual positives and squares actual negatives. Filled means flagged."""

    colour: str
    marker: str
    filled: bool
    glyph: str

    def mark(self, size: float = 8) -> dict[str, Any]:
        return mark(self.colour, self.marker, size=size, filled=self.filled)


OUTCOME = {
    "tp": Look(BLUE, "o", True, "●"),
    "fn": Look(PINK, "o", False, "○"),
    "fp": Look(ORANGE, "s", True, "■"),
    "tn": Look(MUTED, "s", False, "□"),
}
CLASSES = [(ORANGE, "s"), (BLUE, "o"), (GREEN, "^"), (PINK, "D"), (MUTED, "v")]
