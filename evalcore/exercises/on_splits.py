"""Exercises whose answer is a split. Any split with the right properties passes."""

from typing import Any

import numpy as np
from numpy import ndarray as Array

from ..datasets import rare_labels
from .judging import Fault, items, overlap, row_numbers, splitting


def _three_parts(answer: Any, n: int) -> None:
    parts = row_numbers(answer, n, "train", "validation", "test")
    uses = np.bincount(np.concatenate(parts), minlength=n)
    if uses.max() > 1:
        raise Fault("The parts overlap: a row is used twice. Shuffle once, then cut.")
    if uses.min() == 0:
        raise Fault(f"Row {uses.argmin()} of {n} is in no part.")
    sizes = [len(part) for part in parts]
    if not np.allclose(sizes, np.array([0.6, 0.2, 0.2]) * n, atol=1.5):
        raise Fault(f"For {n} rows the sizes are {sizes}, which is not 6:2:2.")
    if any(np.ptp(part) == len(part) - 1 for part in parts):
        raise Fault("The rows are not shuffled, so a sorted file would give unlike parts.")


def _oversampled(answer: Any, y: Array) -> None:
    train, test = row_numbers(answer, len(y), "train", "test")
    if overlap(train, test):
        raise Fault("Copies of a row are on both sides. Split first, then oversample.")
    if len(set(test)) < len(test):
        raise Fault("The test set is oversampled too. Leave it as it came.")
    if 2 * y[train].sum() != len(train):
        raise Fault("The training rows are not balanced. Try train[ev.oversample(y[train])].")
    if len({*train, *test}) < len(y):
        raise Fault("Some rows are in neither part. Oversampling keeps every training row.")


def _folds(answer: Any, n: int, k: int) -> None:
    pairs = items(answer, k, f"a list of k pairs (train, test); here k is {k}")
    folds = [row_numbers(pair, n, "train", "test") for pair in pairs]
    turns = np.bincount(np.concatenate([test for _, test in folds]), minlength=n)
    if turns.max() > 1:
        raise Fault(f"The folds overlap: row {turns.argmax()} is tested {turns.max()} times.")
    if turns.min() == 0:
        raise Fault(f"With n={n} and k={k}, row {turns.argmin()} is never tested.")
    if any(overlap(train, test) for train, test in folds):
        raise Fault("A fold trains on its own test rows. Leave them out of train.")
    if any(sorted([*train, *test]) != list(range(n)) for train, test in folds):
        raise Fault("Each fold should train on every row that it does not test, once.")
    if np.ptp([len(test) for _, test in folds]) > 1:
        raise Fault(f"With n={n} and k={k}, the test parts differ in size by more than one row.")


def _forecast(answer: Any, times: Array) -> None:
    train, test = row_numbers(answer, len(times), "train", "test")
    if times[train].max() >= times[test].min():
        if train.max() < test.min():
            raise Fault("That cuts by position, but the rows may not be in time order.")
        raise Fault("The time series is shuffled: the model trains on the future of a test row.")
    if sorted([*train, *test]) != list(range(len(times))):
        raise Fault("Put every row in exactly one part.")
    if abs(len(test) - len(times) / 4) > 1:
        raise Fault(f"Test on a quarter of the rows, not on {len(test)} of {len(times)}.")


EXERCISES = {
    "three_parts": splitting([(100,), (250,), (73,)], _three_parts),
    "oversample": splitting(
        [(rare_labels(60, 0.25),), (rare_labels(80, 0.2)[::-1],)], _oversampled
    ),
    "folds": splitting([(12, 3), (10, 4), (5, 5)], _folds),
    "forecast": splitting([(np.arange(2000, 2024),), (np.arange(20) * 7 % 20,)], _forecast),
}
