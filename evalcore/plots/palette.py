"""The book's colours and markers. Draw with these, and the page swaps them in dark mode."""

from typing import Any, NamedTuple

INK, MUTED, FAINT, PAPER = "#1f2430", "#5d6675", "#d9dde3", "#ffffff"
BLUE, ORANGE, PINK, GREEN = "#0068a8", "#ad4f00", "#b02a78", "#00755a"

DARK = {
    INK: "#e6e9ef",
    MUTED: "#a3acba",
    FAINT: "#3a414d",
    PAPER: "#14181e",
    BLUE: "#62b8f0",
    ORANGE: "#f5a54a",
    PINK: "#f08cc4",
    GREEN: "#4fd1a5",
    "#000000": "#e6e9ef",
}


def themed(colour: str) -> str:
    """A CSS colour that follows the page's light or dark scheme."""
    return f"light-dark({colour},{DARK[colour]})" if colour in DARK else colour


def mark(
    colour: str, marker: str = "o", *, size: float = 8, filled: bool = True, **more: Any
) -> dict[str, Any]:
    """Keywords that make `ax.plot` draw separate marks."""
    face = colour if filled else PAPER
    look = dict(ls="", marker=marker, ms=size, mec=colour, mfc=face, mew=size / 6, clip_on=False)
    return look | dict(color=colour) | more


class Look(NamedTuple):
    """Circles are actual positives and squares actual negatives. Filled means flagged."""

    words: str
    colour: str
    marker: str
    filled: bool
    glyph: str

    def mark(self, size: float = 8) -> dict[str, Any]:
        return mark(self.colour, self.marker, size=size, filled=self.filled)


OUTCOME = {
    "TP": Look("found", BLUE, "o", True, "●"),
    "FN": Look("missed", PINK, "o", False, "○"),
    "FP": Look("false alarms", ORANGE, "s", True, "■"),
    "TN": Look("left alone", MUTED, "s", False, "□"),
}
CLASSES = [(ORANGE, "s"), (BLUE, "o"), (GREEN, "^"), (PINK, "D"), (MUTED, "v")]
