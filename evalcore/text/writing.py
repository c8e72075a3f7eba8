"""Numbers and text as the book prints them."""

import re
import sys
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal, localcontext
from math import floor, log10
from typing import Any
from unicodedata import combining, east_asian_width

import numpy as np

from .words import _

UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
PLAIN_SIGNS = {"²": "2", "−": "-", "×": "x", "√": "sqrt ", "✓": "[right]", "✗": "[wrong]"}


def written(value: Any, decimals: int = 4) -> str:
    """A value as a table shows it.

    >>> [written(value) for value in (0.78125, 12000, 2e-7, float("nan"), "spam")]
    ['0.7813', '12,000', '2.000e-07', 'undefined', 'spam']
    """
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return f"{value:,}"
    if not isinstance(value, float | np.floating):
        return str(value)
    if np.isnan(value):
        return _("undefined")
    size = abs(float(value))
    if size >= 1e12 or (decimals >= 4 and 0 < size < 1e-6):
        return f"{value:.3e}"
    if decimals >= 4 and 0 < size < 1e-3:
        decimals = 2 - floor(log10(size))
    with localcontext(Context()):  # not the caller's, which would be heeded and changed
        step = Decimal(1).scaleb(-(min(decimals, 1) if size >= 1000 else decimals))
        rounded = Decimal(f"{value:.14g}").quantize(step, ROUND_HALF_UP)  # not a half to even
        return f"{rounded or abs(rounded):,f}"


def percent(share: float, decimals: int = 0) -> str:
    return written(100.0 * share, decimals) + "%"


def exactly(value: float) -> str:
    """Every digit that is needed to get the number back, and no more."""
    return repr(value + 0.0).removesuffix(".0")


def shortest_threshold(score: Any, next_lower: Any) -> float:
    """A threshold with few digits that `score` reaches and `next_lower` does not.

    >>> [shortest_threshold(*pair) for pair in [(0.1734567, 0.17), (0.1734567, 0.1734), (0.85, 0)]]
    [0.173, 0.17345, 0.85]
    """
    digits = Decimal(str(score)).normalize()
    fewest = 6 if len(digits.as_tuple().digits) <= 6 else 3  # a short score stays as it is
    cuts = (float(Context(n, ROUND_FLOOR).create_decimal(digits)) for n in range(fewest, 18))
    return next((cut for cut in cuts if next_lower < cut <= score), float(score))


def visible(text: str) -> str:
    r"""Control characters, which would break a table's row or an SVG file, as Python types them.

    >>> print(visible("bell\a"))
    bell\x07
    """
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def printable(text: str) -> str:
    """For `print`, which raises at a sign that its output's encoding lacks, as Windows' may."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for sign, plain in PLAIN_SIGNS.items():
        text = text if sign.encode(encoding, "ignore") else text.replace(sign, plain)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def width(text: str) -> int:
    """How many letters wide: a Chinese character takes two.

    >>> width("猫 cat")
    6
    """
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def shortened(text: str, room: int) -> str:
    """At most `room` letters wide, with the middle cut out: names often differ at their ends.

    >>> shortened("a rather long name, part 2", 15)
    'a rathe… part 2'
    """
    if width(text := visible(text)) <= room:
        return text
    half = (room - 1) // 2
    start = max((text[:n] for n in range(half + 1) if width(text[:n]) <= half), key=len)
    end = max(
        (text[len(text) - n :] for n in range(half + 1) if width(text[len(text) - n :]) <= half),
        key=len,
    )
    return f"{start}…{end}"
