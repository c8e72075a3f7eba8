"""Numbers with no more digits than their interval supports."""

from decimal import ROUND_HALF_UP, Context, Decimal
from math import floor, isnan, log10, nan

from ..text.words import _
from .t_distribution import LEVEL

FEW_DIGITS = 3  # for a number that has no interval


def places(value: float, low: float, high: float) -> int:
    """Decimal places: to the margin's first digit, or to its second if the first is small.

    That is the Particle Data Group's rule. A negative number of places rounds to tens or hundreds.

    >>> places(0.85, 0.78, 0.89), places(0.85, 0.84, 0.86), places(271.4, 228.6, 327.7)
    (2, 3, -1)
    """
    margin = (high - low) / 2
    if not margin > 0:
        return FEW_DIGITS - 1 - floor(log10(abs(value))) if abs(value) > 0 else 0
    first = floor(log10(margin))
    found = (margin < 3.55 * 10.0**first) - first
    lopsided = low < value and _round(low, found) == _round(value, found)
    return found + lopsided


def plain_places(a: float, b: float) -> int:
    """For two numbers with no interval: the smaller decides, unless it is next to nothing.

    >>> plain_places(0.025, 29.2), plain_places(1e-17, 0.5)
    (4, 3)
    """
    small, large = sorted(0 if isnan(each) else abs(each) for each in (a, b))
    return places(small if small > 1e-6 * large else large, nan, nan)


def _round(value: float, decimals: int) -> Decimal:
    step = Decimal(1).scaleb(-decimals)
    return Decimal(f"{value:.15g}").quantize(step, context=Context(999, ROUND_HALF_UP))


def apart(a: float, b: float, decimals: int) -> int:
    """The fewest places, from `decimals` up, that do not show two unequal numbers as equal."""
    more = range(decimals, decimals + 16)
    return next((each for each in more if _round(a, each) != _round(b, each)), decimals)


def number(value: float, decimals: int) -> str:
    """It keeps its first digit, is not rounded up to 1, and stays whole if it is a small count.

    >>> [number(value, 2) for value in (0.125, 0.9996, -0.0004, 1.0)], number(122_470.6, -4)
    (['0.13', '0.9996', '-0.0004', '1.00'], '120,000')
    """
    if isnan(value):
        return _("undefined")
    if value == 0:
        return f"{0:.{min(max(decimals, 0), 7)}f}"
    decimals = max(decimals, -floor(log10(abs(value))))
    if value < 1:
        decimals = apart(value, 1, decimals)
    if value == round(value) and abs(value) < 10_000:
        decimals = max(decimals, 0)
    rounded = _round(value, decimals)
    return f"{rounded:,f}" if 1e-7 < abs(rounded) < 1e15 else f"{rounded:e}"


def span(low: float, high: float, decimals: int) -> str:
    if isnan(low):
        return _("none")
    return _("{low} to {high}", low=number(low, decimals), high=number(high, decimals))


def with_span(value: float, low: float, high: float) -> str:
    decimals = places(value, low, high)
    if not low < high:
        return number(value, decimals)
    return _(
        "{value} ({interval})", value=number(value, decimals), interval=span(low, high, decimals)
    )


def p_text(p: float) -> str:
    """Never rounded onto the 0.05 that decides a verdict.

    >>> [p_text(p) for p in (0.00001, 0.0123, 0.0496, 0.82)]
    ['p < 0.001', 'p = 0.012', 'p = 0.0496', 'p = 0.82']
    """
    return "p < 0.001" if p < 0.001 else f"p = {_round(p, apart(p, LEVEL, 2 + (p < 0.1)))}"
