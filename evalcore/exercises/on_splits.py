"""Exercises whose answer is a split. Any split that does what the task says passes."""

from typing import Any

import numpy as np
from numpy import ndarray as Array

from ..text.words import _
from . import inputs
from .judging import Fault, overlap, row_numbers, splitting


def _each_row_once(parts: list[Array], n: int) -> None:
    uses = np.bincount(np.concatenate(parts), minlength=n)
    if uses.max() > 1:
        raise Fault(_("The parts overlap: row {row} of {n} is used twice.", row=uses.argmax(), n=n))
    if uses.min() == 0:
        raise Fault(_("Row {row} of {n} is in no part.", row=uses.argmin(), n=n))


def _three_parts(answer: Any, n: int) -> None:
    parts = row_numbers(answer, n, "train", "validation", "test")
    _each_row_once(parts, n)
    sizes = [len(part) for part in parts]
    if not np.allclose(sizes, np.array([0.6, 0.2, 0.2]) * n, atol=2):
        raise Fault(_("For {n} rows the sizes are {sizes}, which is not 6:2:2.", n=n, sizes=sizes))
    if any(np.ptp(np.diff(np.sort(part))) == 0 for part in parts):  # a run, or every fifth row
        raise Fault(_("The rows are not shuffled: a part follows the order of the file."))


def _oversampled(answer: Any, y: Array) -> None:
    train, test = row_numbers(answer, len(y), "train", "test")
    if overlap(train, test):
        raise Fault(_("Copies of a row are on both sides. Split first, then oversample."))
    if len(set(test)) < len(test):
        raise Fault(_("The test set is oversampled too. Leave it as it came."))
    if not 0.19 < len(test) / len(y) < 0.31:
        raise Fault(
            _("Test on a quarter of the rows, not on {size} of {n}.", size=len(test), n=len(y))
        )
    if np.ptp(y[test]) == 0:
        raise Fault(_("The test set holds only one class. The rows may be sorted, so shuffle."))
    if 2 * y[train].sum() != len(train):
        raise Fault(_("The training rows are not balanced: the classes should be equal."))
    # Drawing the positives at random may pass one by, but no negative should be lost or repeated.
    negatives = np.sort(train[y[train] == 0])
    if not np.array_equal(negatives, np.setdiff1d(np.flatnonzero(y == 0), test)):
        raise Fault(_("Train on each of the other negatives once. Only positives are repeated."))
    if len(set(train[y[train] == 1])) < 0.75 * (y.sum() - y[test].sum()):
        raise Fault(_("Many positives are in neither part. Repeat them all."))


def _folds(answer: Any, n: int, k: int) -> None:
    pairs = list(answer) if np.iterable(answer) else []
    if len(pairs) != k:
        raise Fault(_("Return a list of k pairs (train, test). Here k is {k}.", k=k))
    folds = [row_numbers(pair, n, "train", "test") for pair in pairs]
    turns = np.bincount(np.concatenate([test for train, test in folds]), minlength=n)
    if turns.max() > 1:
        raise Fault(
            _("The folds overlap: row {row} is held out more than once.", row=turns.argmax())
        )
    if turns.min() == 0:
        raise Fault(
            _("With n={n} and k={k}, row {row} is never held out.", n=n, k=k, row=turns.argmin())
        )
    if any(overlap(train, test) for train, test in folds):
        raise Fault(_("A fold trains on its own held-out rows. Leave them out of train."))
    if any(sorted([*train, *test]) != list(range(n)) for train, test in folds):
        raise Fault(_("Each fold should train on every row that it does not hold out, once."))
    if np.ptp([len(test) for train, test in folds]) > 1:
        raise Fault(
            _(
                "With n={n} and k={k}, the held-out parts differ in size by more than one row.",
                n=n,
                k=k,
            )
        )


def _forecast(answer: Any, times: Array) -> None:
    train, test = row_numbers(answer, len(times), "train", "test")
    _each_row_once([train, test], len(times))
    if times[test].max() < times[train].min():
        raise Fault(_("That tests on the earliest rows. Test on the latest."))
    if times[train].max() > times[test].min():
        if train.max() < test.min():
            raise Fault(_("That cuts by position, but the rows may not be in time order."))
        raise Fault(_("The model trains on the future: a training row is later than a test row."))
    if abs(len(test) - len(times) / 4) > 1:
        raise Fault(
            _("Test on a quarter of the rows, not on {size} of {n}.", size=len(test), n=len(times))
        )


EXERCISES = {
    "three_parts": splitting(inputs.row_count, _three_parts),
    "oversample": splitting(inputs.rare, _oversampled),
    "folds": splitting(inputs.rows_and_folds, _folds),
    "forecast": splitting(inputs.times, _forecast),
}
