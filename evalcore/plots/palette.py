"""The book's colours and markers. Draw with these, and the page swaps them in dark mode."""

import re
from typing import Any, NamedTuple

WIDTH, TEXT = 440, 14  # of a figure, and of its smallest letters
COLOURS = {  # light, dark. In the chapters' pictures, each hue has one meaning.
    "ink": ("#1f2430", "#e6e9ef"),
    "muted": ("#5d6675", "#a3acba"),  # a baseline, and the training part
    "grey": ("#a9b1bd", "#636d7c"),  # a negative
    "faint": ("#e0dcd3", "#3a414d"),
    "wash": ("#f5f2ec", "#222832"),
    "paper": ("#ffffff", "#1a1f27"),
    "page": ("#fcfaf6", "#14181e"),
    "blue": ("#0068b5", "#62b8f0"),  # a positive, or a true value
    "orange": ("#b24c00", "#f5a54a"),  # a false alarm
    "pink": ("#bd1f7a", "#f08cc4"),  # a miss, or the amount by which a number was missed
    "green": ("#00755a", "#4fd1a5"),  # precision
    "violet": ("#6b43c8", "#b7a2fa"),  # recall
    "gold": ("#826200", "#e8cb5c"),  # the validation part, or a held-out fold: its words
    "yellow": ("#f7cb45", "#c9a227"),  # and its area
    "red": ("#c0232c", "#ff8a80"),  # the test part
}
INK, MUTED, GREY, FAINT, WASH, PAPER, PAGE, BLUE, ORANGE, PINK, GREEN, VIOLET, GOLD, YELLOW, RED = (
    light for light, _ in COLOURS.values()
)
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
CLASSES = [(MUTED, "s"), (BLUE, "o"), (GREEN, "^"), (PINK, "D"), (ORANGE, "v")]
