"""What the values of two columns show about each other."""

from math import sqrt
from typing import Any

import numpy as np
from numpy import ndarray as Array

import evalcore as ev

from .columns import Column, key

CLEAR = 2.5  # standard errors from chance
SOME, MUCH, MOST = 0.1, 0.3, 0.5  # of `agreement`
YES = {1, "yes", "y", "positive", "pos", "是", "阳性", "正", "正面", "正例"}
NO = {0, -1, "no", "n", "negative", "neg", "否", "阴性", "负", "负面", "负例"}


def usual_positive(classes: list[Any]) -> Any:
    """The class that a score is for unless it says otherwise: 1 beside 0, or yes beside no."""
    keys = [*map(key, classes)]
    pairs = zip(classes, keys, reversed(keys), strict=True)
    return next((label for label, own, other in pairs if own in YES and other in NO), None)


def as_classes_of(truth: Column, column: Column) -> Array:
    """Each row's class, numbered alike for all columns: −2 for no true class, −1 for a gap."""
    place = {each: at for at, each in enumerate(dict.fromkeys(truth.keys))}
    return np.array([*(place.get(each, -2) for each in column.keys), -1])[column.codes]


def both(a: Column, b: Column) -> Array:
    return ~(a.gaps | b.gaps)


def has_classes_of(truth: Column, column: Column) -> bool:
    if not (truth.is_whole and column.is_whole and len(column.known)):
        return False
    if column.is_numeric and truth.n_classes == 2 and column.n_classes > 3:
        return False  # votes or percentages
    return bool(np.mean(as_classes_of(truth, column)[~column.gaps] >= 0) >= 0.5)


def is_score_for(truth: Column, column: Column) -> bool:
    graded = not column.is_whole or column.n_classes > 3
    return truth.n_classes == 2 and truth.is_whole and column.is_numeric and graded


def is_graded(truth: Column, column: Column) -> bool:
    """Of a classifier's columns, whether this one holds scores and not predicted classes."""
    return is_score_for(truth, column) or not column.is_whole


def is_like_an_output(truth: Column, column: Column) -> bool:
    """Any amount could be a score for two classes. Unnamed, only a probability counts as one."""
    return column.top == 1 or not is_score_for(truth, column)


def has_range_of(truth: Column, column: Column) -> bool:
    """The bulk of each reaches into the range of the other."""
    if not all(each.values.dtype.kind in "if" and len(each.known) for each in (truth, column)):
        return False
    (a0, a1, a2, a3), (b0, b1, b2, b3) = truth.spread, column.spread
    return bool(a1 <= b3 and b0 <= a2 and b1 <= a3 and a0 <= b2)


def fits(truth: Column, column: Column) -> bool:
    """Whether a model of the truth could have made this column, however bad the model."""
    if has_classes_of(truth, column) or is_score_for(truth, column):
        return True
    return (truth.n_classes != 2 or not truth.is_whole) and has_range_of(truth, column)


def agreement(truth: Column, column: Column) -> float:
    """From 0 for chance to 1: Cohen's kappa, Somers' D or R², whichever applies and is clear."""
    rows = both(truth, column)
    if rows.sum() < 2 or not fits(truth, column):
        return 0
    found = [0.0]
    if has_classes_of(truth, column):
        found.append(_kappa(as_classes_of(truth, truth)[rows], as_classes_of(truth, column)[rows]))
    if is_score_for(truth, column):
        auc, is_clear = rises(as_classes_of(truth, truth)[rows] == 1, column.values[rows])
        found.append(abs(2 * auc - 1) * is_clear)
    elif truth.n_classes > 2 and has_range_of(truth, column):
        with np.errstate(over="ignore", invalid="ignore"):
            found.append(ev.r2(truth.values[rows], column.values[rows]))
    return float(np.nanmax(found))


def _kappa(truth: Array, predicted: Array) -> float:
    shares = [
        np.bincount(each + 2, minlength=truth.max() + 3) / len(truth)
        for each in (truth, predicted.clip(max=truth.max()))
    ]
    chance, seen = float(shares[0] @ shares[1]), float(np.mean(truth == predicted))
    is_clear = seen - chance > CLEAR * sqrt(max(chance * (1 - chance), 0) / len(truth))
    return (seen - chance) / (1 - chance) if is_clear else 0


def rises(actual: Array, scores: Array) -> tuple[float, bool]:
    """The ROC AUC, and whether Mann-Whitney's test finds it clearly other than a half."""
    m, n = int(actual.sum()), int((~actual).sum())
    if not m * n:
        return 0.5, False
    auc = ev.roc_auc(actual, scores)
    return auc, abs(auc - 0.5) > CLEAR * sqrt((m + n + 1) / (12 * m * n))


def is_cut_from(labels: Column, score: Column) -> bool:
    """Whether some threshold on the score gives exactly these two classes."""
    rows = both(labels, score)
    if not is_score_for(labels, score):
        return False
    return rises(as_classes_of(labels, labels)[rows] == 1, score.values[rows])[0] in (0, 1)


def looks_like_confidence(score: Column) -> bool:
    """Of two classes, the predicted one never gets less than half."""
    return bool(score.top and score.known.min() >= score.top / 2 - 1e-6)


def is_recoding(a: Column, b: Column) -> bool:
    """One class under two names, as its number and its word are."""
    rows = both(a, b)
    if not (a.is_whole and b.is_whole and rows.any()) or len(a.labels) != len(b.labels):
        return False
    pairs = len(np.unique(a.codes[rows] * len(b.labels) + b.codes[rows]))
    if a.is_numeric == b.is_numeric and pairs == rows.sum():  # or any two IDs would pass
        return bool((a.values == b.values)[rows].all())
    return pairs == len(np.unique(a.codes[rows])) == len(np.unique(b.codes[rows]))


def ranks_alike(a: Column, b: Column) -> bool:
    """As a logit and its probability do."""
    rows = both(a, b)
    x, y = a.values[rows].astype(float), b.values[rows].astype(float)
    return any((np.diff(each[np.lexsort((each, x))]) >= 0).all() for each in (y, -y))
