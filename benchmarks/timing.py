"""Shared by the benchmarks, each of which yields the rows of one table."""

from collections.abc import Callable, Iterator
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

ROOT = Path(__file__).parent.parent
MILLION = 1_000_000
Call = Callable[..., Any]
Rows = Iterator[list[str]]


def seconds(*calls: Callable[[], Any]) -> list[float]:
    """Each call's best time. They take turns, so that a slow spell of the machine hits them all."""
    best, rounds, begun = [inf] * len(calls), 0, perf_counter()
    while rounds < 3 or perf_counter() - begun < 0.5:
        rounds += 1
        for index, call in enumerate(calls):
            turn_ends = perf_counter() + 0.01
            while (start := perf_counter()) < turn_ends:
                call()
                best[index] = min(best[index], perf_counter() - start)
    return best


def ms(time: float) -> str:
    return f"{time * 1000:,.0f} ms" if time >= 0.01 else f"{time * 1000:.2g} ms"


def beside(ours: float, theirs: float) -> str:
    ratio = theirs / ours
    return f"{ratio:,.{0 if ratio >= 20 else 1 if ratio >= 0.1 else 2}f}× ({ms(ours)})"
