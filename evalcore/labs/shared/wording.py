"""Values as the labs write them."""

from ...text.words import plural
from ...text.writing import written


def two_decimals(value: float) -> str:
    """Two decimals, or "undefined"."""
    return written(value, 2)


def neighbours(k: int) -> str:
    return plural("{n} neighbour", "{n} neighbours", k)
