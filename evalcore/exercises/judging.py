"""Try a reader's function on many inputs, and say what is wrong with it."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from traceback import extract_tb
from typing import Any

import numpy as np
from numpy import ndarray as Array

from .._support.inputs import NUMBER
from .._support.randomness import random_generator
from ..text.words import _

INPUTS = 60
Case = tuple[Any, ...]
Make = Callable[[np.random.Generator, int], Case]


class Fault(Exception):
    """Raised by a judge, with a message for the reader. `case` is the input that it speaks of."""

    def __init__(self, message: str, case: int = 0) -> None:
        super().__init__(message)
        self.case = case


@dataclass(frozen=True)
class Exercise:
    """`make(rng, size)` gives an input. `judge(answers, cases)` raises `Fault` if one is wrong."""

    make: Make
    judge: Callable[[list[Any], list[Case]], None]

    def feedback(self, function: Callable[..., Any]) -> str:
        rng = random_generator(0, "exercise")
        # The inputs grow, so the first to fail is easy to follow.
        cases = [self.make(rng, 4 + index // 2) for index in range(INPUTS)]
        printed = [io.StringIO() for case in cases]
        shown = 0  # a reader's own prints show for one input: the one at fault, or else the first
        try:
            answers = [_answer(function, case, n, printed[n]) for n, case in enumerate(cases)]
            if all(answer is ... for answer in answers):
                return _("Not tried yet. Replace the ... and run again.")
            if all(answer is None for answer in answers):
                if printed[0].getvalue():
                    raise Fault(_("Your function prints, but returns nothing. Use return."))
                raise Fault(_("Your function returns nothing. End it with return."))
            self.judge(answers, cases)
        except Fault as fault:
            shown = fault.case
            return f"✗ {fault}"
        finally:
            print(printed[shown].getvalue(), end="")
        return "✓ " + _("Right on all {n} inputs.", n=INPUTS)


def _answer(function: Callable[..., Any], case: Case, index: int, printed: io.StringIO) -> Any:
    try:
        with np.errstate(all="ignore"), redirect_stdout(printed):
            return function(*deepcopy(case))
    except Exception as error:
        frames = extract_tb(error.__traceback__)[1:]
        found = dict(given=_listed(case), error=f"{type(error).__name__}: {error}")
        if not frames:
            raise Fault(_("Given {given}, the call failed. {error}", **found), index) from None
        line = [frame for frame in frames if frame.filename == frames[0].filename][-1].lineno
        raise Fault(
            _("Given {given}, line {line} failed. {error}", line=line, **found), index
        ) from None


def _listed(case: Case) -> str:
    shown = (
        np.array2string(np.asarray(value), 999, separator=", ", threshold=40) for value in case
    )
    return "; ".join(" ".join(each.split()) for each in shown)


def formula(
    make: Make, right: Callable[..., Any], mistakes: dict[str, Callable[..., Any]]
) -> Exercise:
    """An exercise with one right number. A mistake is named when it explains every answer."""

    def judge(answers: list[Any], cases: list[Case]) -> None:
        answers = [
            each.item() if isinstance(each, Array) and each.size == 1 else each for each in answers
        ]
        for answer in answers:
            if not (isinstance(answer, NUMBER) or hasattr(answer, "as_integer_ratio")):
                raise Fault(_("Return one number, not {kind}.", kind=type(answer).__name__))

        given = np.array([*map(float, answers)])
        places = (n for n in range(9) if np.allclose(given, given.round(n), 0, 1e-12, True))
        rounding = 0.5 / 10 ** next(places, 9)

        def agrees(function: Callable[..., Any], slack: float = 0) -> Array:
            with np.errstate(all="ignore"):
                wanted = [function(*case) for case in cases]
            return np.isclose(given, wanted, 1e-6, 1e-9 + slack, equal_nan=True)

        if agrees(right).all():
            return
        slack = rounding if len(set(given)) > 2 else 0  # a constant guess is no rounding
        if agrees(right, slack).all():
            raise Fault(_("That is right but for rounding. Return the number unrounded."))
        for message, mistake in mistakes.items():
            if agrees(mistake, slack).all():
                raise Fault(message)
        first = int(agrees(right, slack).argmin())
        raise Fault(
            _(
                "Given {given}, your function returns {answer:.6g}, which is wrong. Work that "
                "case by hand.",
                given=_listed(cases[first]),
                answer=given[first],
            ),
            first,
        )

    return Exercise(make, judge)


def splitting(make: Make, judge_one: Callable[..., None]) -> Exercise:
    """An exercise with many right answers. `judge_one(answer, *case)` judges one of them."""

    def judge(answers: list[Any], cases: list[Case]) -> None:
        for index, (answer, case) in enumerate(zip(answers, cases, strict=True)):
            try:
                judge_one(answer, *case)
            except Fault as fault:
                raise Fault(str(fault), index) from None

    return Exercise(make, judge)


def row_numbers(answer: Any, n: int, *names: str) -> list[Array]:
    """The answer as one array of row numbers for each name."""
    parts = [
        list(part) if np.iterable(part) else [] for part in (answer if np.iterable(answer) else [])
    ]
    rows = (row for part in parts for row in part)
    whole = all(
        isinstance(row, int | np.integer) and not isinstance(row, bool) and 0 <= row < n
        for row in rows
    )
    if len(parts) != len(names) or not all(parts) or not whole:
        raise Fault(
            _(
                "Return ({names}): arrays of row numbers from 0 to {last}, none of them empty.",
                names=", ".join(names),
                last=n - 1,
            )
        )
    return [np.array(part) for part in parts]


def overlap(a: Array, b: Array) -> bool:
    return bool(np.isin(a, b).any())
