"""What a metric gives when its formula comes to 0/0."""

from math import isnan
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


def ratio(top: Any, bottom: Any, reason: str) -> Any:
    """`top / bottom`, or undefined where `bottom` is 0. Takes numbers or arrays."""
    if isinstance(bottom, np.ndarray):
        with np.errstate(invalid="ignore"):
            return top / bottom
    return top / bottom if bottom else Undefined(reason)


def average(values: Any, reason: str, weights: Any = None) -> float:
    """The mean, which is undefined if any of the values is."""
    mean = float(np.average(values, weights=weights))
    return Undefined(reason) if np.isnan(mean) else mean


def or_else(value: float, zero_division: float) -> float:
    """`value`, or what the caller wants in place of 0/0."""
    if not isinstance(zero_division, Real):
        raise ValueError(f"zero_division must be a number such as 0.0, not {zero_division!r}.")
    return float(zero_division) if isnan(value) and not isnan(zero_division) else value
