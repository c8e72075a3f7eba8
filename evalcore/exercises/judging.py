"""Try a reader's function on several inputs, and say what is wrong with it."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import ndarray as Array

from .._support.inputs import NUMBER

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    """`fault(answers)` gives what is wrong with the answers to `cases`, or None."""

    cases: Sequence[Case]
    fault: Callable[[list[Any]], str | None]

    def feedback(self, function: Callable[..., Any]) -> str:
        answers = []
        for case in self.cases:
            try:
                with np.errstate(all="ignore"):
                    answers.append(function(*deepcopy(case)))
            except Exception as error:
                return f"✗ Given {_listed(case)}, your function raised {error!r}."
        if all(answer is None or answer is ... for answer in answers):
            return "Not tried yet: the function returns no answer. Replace the ... and run again."
        fault = self.fault(answers)
        return f"✗ {fault}" if fault else f"✓ Right on all {len(self.cases)} inputs."


def _listed(case: Case) -> str:
    return ", ".join(str(np.asarray(value).tolist()) for value in case)


def formula(
    cases: Sequence[Case], right: Callable[..., Any], mistakes: dict[str, Callable[..., Any]]
) -> Exercise:
    """An exercise with one right number. A mistake is named when it explains every answer."""
    cases = [tuple(np.array(v) if isinstance(v, list) else v for v in case) for case in cases]

    def agrees(function: Callable[..., Any], answers: list[Any]) -> Array:
        return np.isclose(answers, [function(*case) for case in cases], rtol=1e-6, atol=1e-9)

    def fault(answers: list[Any]) -> str | None:
        for answer in answers:
            if not isinstance(answer, NUMBER):
                return f"Return one number. Your function returned {type(answer).__name__}."
        numbers = [float(answer) for answer in answers]
        if agrees(right, numbers).all():
            return None
        for message, mistake in mistakes.items():
            if agrees(mistake, numbers).all():
                return message
        first = agrees(right, numbers).argmin()
        return (
            f"Given {_listed(cases[first])}, the answer is {right(*cases[first]):.6g}, "
            f"but yours is {numbers[first]:.6g}."
        )

    return Exercise(cases, fault)


class Fault(Exception):
    """Raised by a judge, with a message for the reader."""


def splitting(cases: Sequence[Case], judge: Callable[..., None]) -> Exercise:
    """An exercise with many right answers. `judge(answer, *case)` raises `Fault` at a wrong one."""

    def fault(answers: list[Any]) -> str | None:
        try:
            for answer, case in zip(answers, cases, strict=True):
                judge(answer, *case)
        except Fault as found:
            return str(found)
        return None

    return Exercise(cases, fault)


def items(answer: Any, count: int, what: str) -> list[Any]:
    found = list(answer) if np.iterable(answer) else []
    if len(found) != count:
        raise Fault(f"Return {what}.")
    return found


def row_numbers(answer: Any, n: int, *names: str) -> list[Array]:
    """The answer as one array of row numbers for each name."""
    what = f"({', '.join(names)}): arrays of row numbers from 0 to {n - 1}, none of them empty"
    parts = [list(part) if np.iterable(part) else [] for part in items(answer, len(names), what)]
    for part in parts:
        if not part or not all(isinstance(row, int | np.integer) and 0 <= row < n for row in part):
            raise Fault(f"Return {what}.")
    return [np.array(part) for part in parts]


def overlap(a: Array, b: Array) -> bool:
    return bool(np.isin(a, b).any())
