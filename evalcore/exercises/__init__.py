"""Checks for the chapters' exercises."""

from collections.abc import Callable
from typing import Any

from ..text.writing import printable
from . import on_metrics, on_splits

EXERCISES = on_metrics.EXERCISES | on_splits.EXERCISES


def check(name: str, function: Callable[..., Any]) -> None:
    """Try `function` on many inputs, and print what is right or wrong with it.

    >>> check("rmse", lambda y_true, y_pred: ((y_true - y_pred) ** 2).mean())
    ✗ That is MSE. Take its square root.
    """
    if name not in EXERCISES:
        raise ValueError(f"No exercise is named {name!r}. The names are {sorted(EXERCISES)}.")
    if not callable(function):
        raise ValueError("Pass the function itself, with no brackets after its name.")
    print(printable(EXERCISES[name].feedback(function)))
