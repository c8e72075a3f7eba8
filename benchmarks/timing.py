"""Shared by the benchmarks, each of which yields the rows of one table."""

from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

ROOT = Path(__file__).parent.parent
Rows = Iterator[list[str]]


def seconds(function: Callable[..., Any], *arguments: Any) -> float:
    """The best of several calls: at least three, or one that takes over a second."""
    times: list[float] = []
    while sum(times) < (1 if len(times) < 3 else 0.15):
        start = perf_counter()
        function(*arguments)
        times.append(perf_counter() - start)
    return min(times)


def ms(time: float) -> str:
    return f"{time * 1000:,.0f} ms" if time >= 0.01 else f"{time * 1000:.2g} ms"


def beside(ours: float, theirs: float) -> str:
    ratio = theirs / ours
    return f"{ratio:,.{0 if ratio >= 20 else 1 if ratio >= 0.1 else 2}f}× ({ms(ours)})"
