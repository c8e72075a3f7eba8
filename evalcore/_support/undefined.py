"""What a metric gives when its formula comes to 0/0."""

from math import isnan, nan
from numbers import Real
from typing import Any

import numpy as np

from ..text.words import _, translated


class Undefined(float):
    """A `nan` that says why.

    >>> ratio(0, 0, "nothing was predicted positive")
    undefined (nothing was predicted positive)
    """

    reason: str

    def __new__(cls, reason: str) -> "Undefined":
        value = super().__new__(cls, "nan")
        value.reason = translated(reason)
        return value

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Undefined, (self.reason,)

    def __repr__(self) -> str:
        return _("undefined ({reason})", reason=self.reason)

    def __format__(self, spec: str) -> str:
        return repr(self)


def ratio(top: Any, bottom: Any, reason: str, zero_division: float = nan) -> Any:
    """`top / bottom`, or undefined where `bottom` is 0. Takes numbers or arrays."""
    if isinstance(bottom, np.ndarray):
        with np.errstate(invalid="ignore"):
            return top / bottom
    return or_else(top / bottom if bottom else Undefined(reason), zero_division)


def mean(values: Any, reason: str, weights: Any = None) -> float:
    """The mean, which is undefined if any of the values is."""
    value = float(np.average(values, weights=weights))
    return Undefined(reason) if np.isnan(value) else value


def or_else(value: Any, zero_division: float) -> Any:
    """A number or an array, with what the caller wants in place of each 0/0."""
    if not isinstance(zero_division, float | Real):
        raise ValueError(f"zero_division must be a number such as 0.0, not {zero_division!r}.")
    if isnan(zero_division):
        return value
    filled = np.nan_to_num(value, nan=zero_division)
    return filled if np.ndim(value) else float(filled)
