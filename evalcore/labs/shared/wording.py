"""Values as the labs write them."""

from ...metrics import Outcomes
from ...text.words import _, plural
from ...text.writing import written


def two_decimals(value: float) -> str:
    """Two decimals, or "undefined"."""
    return written(value, 2)


def neighbours(k: int) -> str:
    return plural("{n} neighbour", "{n} neighbours", k)


def counted(c: Outcomes) -> dict[str, str]:
    """The four outcomes in plain words."""
    return {
        "tp": _("{n:,} found", n=c.tp),
        "fn": _("{n:,} missed", n=c.fn),
        "fp": plural("{n} false alarm", "{n} false alarms", c.fp),
        "tn": _("{n:,} left alone", n=c.tn),
    }
